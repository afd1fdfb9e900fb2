"""The panel of a step that deals with several holders, one after another."""

import re

import pytest

from tests.support.pages import client_of
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def panel(table):
    html = client_of(table.gm).get(table.url()).text
    hero = re.search(r'<section class="hero" id="hero".*?</section>', html, re.DOTALL)[0]
    return " ".join(re.sub(r"<[^>]+>", " ", hero).split())


def upkeep(name, figure, change):
    return {"name": name, "perks": [{"perk": "upkeep", "figure": figure, "change": change}]}


def test_an_upkeep_perks_change_stands_under_its_own_allys_name():
    table = Table(allies=[upkeep("Rexus", "notoriety", -1), upkeep("Hetamon", "supporters", "1d6")])
    assert "Upkeep perk Hetamon Earlier in this step Upkeep perk Rexus Notoriety" in panel(table)


@pytest.mark.parametrize(
    ("roster", "title", "more"), [("teams", "Missing team", {"kind": "sneaks"}), ("allies", "Missing ally", {})]
)
def test_a_search_stands_under_the_name_of_who_was_searched_for(roster, title, more):
    table = Table(**{roster: [{"name": name, "status": "missing", **more} for name in ("First", "Second")]})
    table.type(20)
    assert re.search(f"{title} Second .*{title} First .*20", panel(table))
