"""A secret Event phase is secret again when it is played again."""

import pytest

from campaigns.core import delegation
from campaigns.resolution import catch_up, table_settings
from campaigns.rewind.services import rewind_to, rewind_token
from tests.support.archives import exported, imported
from tests.support.table import middling

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["every week", "this week"], autouse=True)
def _drawing(table, request):
    """The chance is rolled behind the screen, and the draw is next."""
    if request.param == "every week":
        table.do(table_settings.set_table_settings, players_roll=True, always_screen=True)
    else:
        table.do(table_settings.screen_this_week, wanted=True)
    table.reach("chance")
    table.type(1)


def reveal(table):
    table.do(table_settings.reveal_event)


def public(table):
    return list(table.campaign.log.filter(audience="all").values_list("pk", flat=True)), table.state().players_sheet


def assert_played_in_secret(table):
    was = public(table)
    while table.now.step.id != "end":
        assert delegation.public_question(table.state(), table.now) is None
        table.type(middling(table.now))
        assert public(table) == was
    reveal(table)
    assert len(public(table)[0]) > len(was[0])
    table.assert_adds_up()


@pytest.mark.parametrize("undos", [1, 2, 3], ids=["event", "draw", "chance"])
def test_after_reveal_and_undo(table, undos):
    table.reach("end")
    reveal(table)
    for _ in range(undos):
        table.undo()
    assert_played_in_secret(imported(exported(table)))
    assert_played_in_secret(table)


def test_after_a_secret_draw_is_undone_again(table):
    table.reach("event")
    reveal(table)
    table.undo()
    table.reach("event")
    table.undo()
    assert_played_in_secret(table)


def test_an_event_that_the_gm_chooses_in_its_place(table):
    table.reach("event")
    reveal(table)
    table.undo()
    was = public(table)
    table.choose_event("sickness")
    assert public(table) == was


@pytest.mark.parametrize("way", ["undo", "rewind"])
def test_after_the_next_weeks_choice(table, way):
    table.reach("end")
    reveal(table)
    table.type(None)
    table.do(table_settings.screen_this_week, wanted=False)
    if way == "undo":
        table.undo()
        assert not table.state().campaign.screened
        table.undo()
    else:
        table.rewind(5)
        table.reach("chance")
    assert_played_in_secret(table)


def test_after_a_catch_up_is_rewound(table):
    table.do(catch_up.start, 1, "", defaults=True)
    table.reach("end")
    reveal(table)
    table.do(rewind_to, catch_up.latest(table.state()), "Again", rewind_token(table.state()))
    assert_played_in_secret(table)


def test_after_a_rewind_is_taken_back(table):
    table.reach("event")
    reveal(table)
    table.undo()
    table.rewind(5)
    table.take_back()
    assert_played_in_secret(table)


def test_the_gm_can_still_play_the_rest_in_the_open(table):
    table.reach("event")
    reveal(table)
    table.undo()
    reveal(table)
    table.reach("end")
    assert not table.campaign.log.filter(audience="screen").exists()
