import pytest
from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from campaigns.resolution import rulings
from campaigns.roster.services import (
    assign_manager,
    claim_officer,
    hand_over_officer,
    save_officer,
    save_roster_entry,
    set_focus,
)
from rebellion.errors import IllegalError
from rebellion.sheet.roster import Ally, Officer
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def resolve_an_order(table):
    table.order("lie_low")
    table.upkeep()
    table.type(None)


def test_roles_and_the_focus_are_free_until_the_first_order_resolves():
    table = Table(week=1)
    player = table.player("Isolde")
    table.do(save_officer, replace(table.member("Isolde"), role="sentinel"), user=player)
    table.do(set_focus, "loyalty", user=player)
    resolve_an_order(table)
    with pytest.raises(IllegalError, match="takes the Change Officer Role action"):
        table.do(save_officer, replace(table.member("Isolde"), role="partisan"), user=player)
    with pytest.raises(IllegalError, match="only the GM"):
        table.do(set_focus, "security", user=player)
    assert (table.member("Isolde").role, table.sheet.focus) == ("sentinel", "loyalty")
    table.do(save_officer, replace(table.member("Isolde"), role="partisan"))
    assert table.member("Isolde").role == "partisan"


def test_a_first_role_is_always_free():
    table = Table()
    player = table.player()
    resolve_an_order(table)
    oda = table.do(save_officer, Officer(0, "Oda"), user=player)
    table.do(save_officer, replace(oda, role="recruiter"), user=player)
    assert table.reader(player).own_officers == [replace(oda, role="recruiter")]


def test_an_officer_is_claimed_once_and_the_gm_hands_them_over():
    table = Table()
    one, other, isolde = table.player(), table.player(), table.member("Isolde")
    table.do(claim_officer, isolde, user=one)
    with pytest.raises(IllegalError, match="cannot be claimed"):
        table.do(claim_officer, isolde, user=other)
    with pytest.raises(PermissionDenied):
        table.do(save_officer, replace(isolde, level=9), user=other)
    table.do(hand_over_officer, isolde, other.pk)
    assert (table.reader(one).own_officers, table.reader(other).own_officers) == ([], [isolde])


def test_managers_stay_within_their_limit_and_are_fixed_once_activity_begins():
    table = Table()
    table.do(assign_manager, table.member("Traders"), table.id("Corvin"))
    with pytest.raises(IllegalError, match="Corvin can manage 1 team"):
        table.do(assign_manager, table.member("Herons"), table.id("Corvin"))
    resolve_an_order(table)
    with pytest.raises(IllegalError, match="fixed"):
        table.do(assign_manager, table.member("Herons"), table.id("Isolde"))


def test_an_ally_of_an_officers_name_is_that_officer():
    table = Table()
    table.do(save_roster_entry, Ally(0, "Isolde", status="captured"))
    assert table.sheet.in_role("demagogue") == ()
    table.undo()
    assert table.sheet.in_role("demagogue") == (table.member("Isolde"),)


@pytest.mark.parametrize(
    ("figure", "value", "relative", "result"),
    [
        ("supporters", 10, True, 33),
        ("supporters", -99, True, 0),
        ("notoriety", 95, True, 100),
        ("max_rank", 15, False, 15),
    ],
)
def test_an_adjustment_is_held_to_the_bounds_and_never_doubled(figure, value, relative, result):
    table = Table(effects=[{"event": "week_of_secrecy"}])
    table.do(rulings.adjust_figure, figure, value, "The story", relative=relative)
    assert getattr(table.sheet, figure) == result
    assert table.log()[-1].detail == "The story"
    table.assert_adds_up()


@pytest.mark.parametrize(
    ("figure", "value"), [("rank", 11), ("max_rank", 3), ("notoriety", 101), ("treasury", -1), ("supporters", 11_901)]
)
def test_a_figure_cannot_be_set_outside_its_bounds(figure, value):
    with pytest.raises(IllegalError, match="must stay between"):
        Table().do(rulings.adjust_figure, figure, value, "A slip", relative=False)


def test_roles_and_the_focus_are_not_free_in_a_campaign_that_starts_under_way():
    table = Table(week=14)
    player = table.player("Isolde")
    with pytest.raises(IllegalError, match="takes the Change Officer Role action"):
        table.do(save_officer, replace(table.member("Isolde"), role="partisan"), user=player)
    with pytest.raises(IllegalError, match="only the GM"):
        table.do(set_focus, "security", user=player)
