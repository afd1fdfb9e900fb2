"""What is asked when an ally is added on the Roster page."""

import pytest

from tests.support.pages import submit
from tests.support.table import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize(
    ("path", "typed"), [("published/?entry=rexus_victocora", {}), ("allies/new/", {"name": "rexus victocora"})]
)
def test_a_published_ally_whose_level_is_not_known_waits_for_it_and_for_whether_players_know(table, gm, path, typed):
    url = table.url(f"roster/{path}")
    assert set(submit(gm, url, **typed).context["form"].errors) == {"level", "hidden"}
    assert not table.sheet.allies
    submit(gm, url, **typed, level="4", hidden="True")
    rexus = table.ally("Rexus Victocora")
    assert (rexus.level, rexus.peril_dc, rexus.hidden) == (4, 16, True)


@pytest.mark.parametrize(
    ("path", "typed", "level"),
    [
        ("published/?entry=octavio_sabinus", {}, 8),
        ("published/?entry=octavio_sabinus", {"level": "9"}, 9),
        ("allies/new/", {"name": "octavio sabinus"}, 8),
        ("allies/new/", {"name": "Octavio Sabinus", "level": "0"}, 0),
        ("allies/new/", {"name": "The baker"}, 1),
    ],
)
def test_a_level_that_is_not_typed_comes_from_the_books(table, gm, path, typed, level):
    submit(gm, table.url(f"roster/{path}"), **typed, hidden="False")
    assert [ally.level for ally in table.sheet.allies] == [level]
