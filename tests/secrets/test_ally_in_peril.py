"""Ally in Peril passes over a hidden ally, unless the pick was already made."""

import pytest
from django.apps import apps

from campaigns.models import Ally
from campaigns.secrets.services import set_hidden
from campaigns.upgrades.ally_in_peril import store_implied_picks
from rebellion.engine.log import Checked
from rebellion.engine.questions import Check, Choice
from rebellion.errors import IllegalError
from tests.support.pages import client_of
from tests.support.table import Table

pytestmark = pytest.mark.django_db
REROLL = [{"perk": "reroll", "check": "security"}]


def at_the_event(*allies):
    table = Table(allies=list(allies))
    table.reach("chance")
    table.choose_event("ally_in_peril")
    return table


def statuses(table):
    return {ally.name: ally.status for ally in table.sheet.allies}


def test_a_hidden_ally_is_not_among_those_who_can_be_picked():
    table = at_the_event({"name": "Zqally", "hidden": True}, {"name": "Wren"}, {"name": "Pell"})
    assert [option.label for option in table.now.pause.question.options] == ["Wren", "Pell"]


def test_with_one_known_ally_nothing_is_picked():
    table = at_the_event({"name": "Zqally", "hidden": True}, {"name": "Wren", "level": 4})
    assert (type(question := table.now.pause.question), question.dc) == (Check, 16)


def test_with_only_hidden_allies_it_is_drawn_again_just_as_with_none():
    draws = []
    for allies in ([{"name": "Zqally", "hidden": True}], []):
        table = Table(allies=allies)
        table.reach("chance")
        with pytest.raises(IllegalError, match="no ally is present"):
            table.choose_event("ally_in_peril")
        table.type(1, 85)
        draws.append(table.log()[-1].lines[-1].text)
    assert draws == ["Ally in Peril is drawn again, because no ally is present."] * 2


def test_the_rules_page_gives_the_ruling():
    table = Table()
    assert "hidden from the players is never picked" in client_of(table.player()).get(table.url("rules/")).text


def test_the_ally_who_was_picked_can_be_hidden_and_is_still_the_one():
    table = at_the_event({"name": "Wren"}, {"name": "Pell"})
    table.type(str(table.id("Wren")))
    table.do(set_hidden, table.ally("Wren"), hidden=True)
    table.type(1)
    assert statuses(table) == {"Wren": "captured", "Pell": "present"}


@pytest.mark.parametrize(
    ("present", "hidden"),
    [
        (["Wren"], ["Wren"]),
        (["Wren", "Pell"], ["Wren"]),
        (["Wren", "Pell"], ["Pell"]),
        (["Wren", "Pell"], ["Wren", "Pell"]),
    ],
)
def test_a_step_that_an_older_release_paused_goes_on_with_its_ally_and_its_die(present, hidden):
    table = at_the_event(*({"name": name, "perks": REROLL * (name == "Wren")} for name in present))
    if len(present) > 1:
        table.type(str(table.id("Wren")))
    table.type(2)
    # The answers are now what an older release stored, which took no notice of who was hidden.
    Ally.objects.filter(name__in=hidden).update(hidden=True)
    store_implied_picks(apps, table.campaign)
    assert isinstance(table.now.pause.question, Choice)
    table.type("no")
    assert [line.face for line in table.log(kind="event")[0].lines if isinstance(line, Checked)] == [2]
    assert statuses(table) == dict.fromkeys(present, "present") | {"Wren": "captured"}
