"""Allies, perks, effects and officers, through the GM's forms."""

import pytest
from msgspec.structs import replace

from campaigns.orders.services import queue_order
from campaigns.roster.forms.perks import PERK_FORMS
from campaigns.roster.services import assign_manager
from rebellion.dice import Dice
from rebellion.sheet import checks, perks
from rebellion.sheet.orders import Order
from rebellion.sheet.roster import Ally
from rebellion.story.published import PUBLISHED
from tests.support.pages import client_of, form_on, submit
from tests.support.perks import without_ids
from tests.support.table import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return Table(allies=[{"name": "Wren", "level": 6}], caches=[{"place": "A well", "size": "minor"}])


@pytest.fixture
def save(table, gm):
    def send(path, **typed):
        response = submit(gm, table.url(f"roster/{path}/"), **typed)
        assert response.status_code == 302, response.context["form"].errors

    return send


def bonus(table, check):
    return checks.total(checks.modifiers(table.sheet, check))


def end_week(table):
    table.reach("end")
    table.type(None)


def test_each_published_entry_is_added_once_and_a_week_plays_with_them_all(table, gm):
    for id in (*PUBLISHED, "chuko", "lacunafex"):
        gm.post(table.url("roster/published/"), {"entry": id, "hidden": True, "level": 4})
    sheet = table.sheet
    assert len(sheet.allies) + len(sheet.teams) == 3 + len(PUBLISHED)
    assert {m.name: without_ids(m).perks for m in sheet.allies[1:] + sheet.teams[2:]} == {
        entry.roster_entry.name: entry.roster_entry.perks for entry in PUBLISHED.values()
    }
    assert all(ally.hidden for ally in sheet.allies[1:])
    end_week(table)
    table.assert_adds_up()


PERKS = {
    "bonus": ({"to": "secrecy", "value": "−2", "movable": "on"}, perks.Bonus("secrecy", -2, movable=True)),
    "upkeep": ({"figure": "treasury", "change": "100d1000"}, perks.UpkeepChange("treasury", Dice(100, 1000))),
    "immunity": ({"event": "snitch", "supporters": "3d6"}, perks.Immunity("snitch", Dice(3, 6))),
    "grants": ({"action": "sabotage"}, perks.Grants("sabotage")),
    "reroll": ({"check": "security"}, perks.Reroll("security")),
    "no_shortage": ({"label": "Rich"}, perks.NoShortage(label="Rich")),
    "extra_action": ({"action": "earn_gold"}, perks.ExtraAction("earn_gold")),
    "manager_grants": ({"actions": ["sabotage"]}, perks.ManagerGrants(("sabotage",))),
    "quiet_rescue": ({}, perks.QuietRescue()),
    "uses": ({"action": "recruit_supporters", "value": "2"}, perks.Uses("recruit_supporters", 2)),
    "reminder": ({"text": "A gift", "every": 4}, perks.Reminder("A gift", 4)),
}


@pytest.mark.parametrize("kind", PERK_FORMS)
def test_a_perk_is_built_saved_unchanged_and_removed(table, save, kind):
    typed, perk = PERKS[kind]
    path = f"perks/{table.id('Wren')}"
    save(f"{path}/new/{kind}", **typed)
    assert without_ids(table.member("Wren")).perks == (perk,)
    (perk,) = table.member("Wren").perks
    save(f"{path}/{perk.id}")
    assert table.member("Wren").perks == (perk,)
    save(f"{path}/{perk.id}", discard="1")
    assert table.member("Wren").perks == ()
    table.undo()
    assert table.member("Wren").perks == (perk,)


@pytest.mark.parametrize(
    ("kind", "typed", "field"),
    [
        *(("upkeep", {"change": dice}, "change") for dice in ("101d6", "1d1001", "1d0", "", "lots", "9" * 5000)),
        ("immunity", {"supporters": "101d6"}, "supporters"),
        ("bonus", {"value": "0"}, "value"),
        ("bonus", {"value": "1.5"}, "value"),
        ("bonus", {"to": "all", "movable": "on"}, "movable"),
        ("bonus", {"to": "luck"}, "to"),
        ("reminder", {"text": "Soon", "every": "0"}, "every"),
        ("manager_grants", {}, "actions"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_perk_gets_a_message_beside_its_field_and_changes_nothing(table, gm, kind, typed, field):
    before = table.sheet
    response = submit(gm, table.url(f"roster/perks/{table.id('Wren')}/new/{kind}/"), **typed)
    assert response.status_code == 200
    assert list(response.context["form"].errors) == [field]
    assert table.sheet == before


def test_a_form_left_open_does_not_change_the_perk_that_took_its_place(table, gm, save):
    path = f"perks/{table.id('Wren')}"
    for value in (1, 2):
        save(f"{path}/new/bonus", value=value)
    first, second = table.member("Wren").perks
    url = table.url(f"roster/{path}/{first.id}/")
    stale = form_on(gm.get(url), url)
    save(f"{path}/{first.id}", discard="1")
    gm.post(url, stale | {"discard": "1"})
    assert table.member("Wren").perks == (second,)
    gm.post(f"{url}switch/", {"on": "0"})
    assert bonus(table, "loyalty") == 6
    for _ in range(2):  # from two pages that both showed it as on
        gm.post(table.url(f"roster/{path}/{second.id}/switch/"), {"on": "0"})
    assert bonus(table, "loyalty") == 4


def test_a_timed_effect_holds_for_just_its_weeks(table, save):
    save("effects/new", name="Festival", to="loyalty", value=3, first_week=6, span="weeks", weeks=2)
    found = []
    for _ in range(4):
        found.append(bonus(table, "loyalty"))
        end_week(table)
    assert found == [4, 7, 7, 4]


def test_an_events_effect_is_added_mitigated_and_ended(table, save):
    save("effects/new/low_morale", span="open", first_week=5)
    assert bonus(table, "loyalty") == 0
    path = f"effects/{table.id('Low Morale')}"
    save(path, mitigated="on")
    assert bonus(table, "loyalty") == 2
    save(path, discard="1", reason="Good news")
    assert bonus(table, "loyalty") == 4
    assert "Good news" in str(table.log()[-1])


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"to": "loyalty"}, "value"), ({"value": 2}, "to"), ({"span": "weeks", "weeks": ""}, "weeks")],
)
def test_a_bad_effect_gets_a_message_beside_its_field(table, gm, typed, field):
    response = submit(gm, table.url("roster/effects/new/"), name="Festival", **typed)
    assert list(response.context["form"].errors) == [field]
    assert table.sheet.effects == ()


def test_a_prisoner_comes_and_goes_and_a_cache_is_collected(table, save):
    save("prisoners/new", team=table.id("Herons"))
    (prisoner,) = table.sheet.prisoners
    save(f"prisoners/{prisoner.id}", discard="1")
    save(f"caches/{table.sheet.caches[0].id}", discard="1")
    assert (table.sheet.prisoners, table.sheet.caches, table.sheet.notoriety) == ((), (), 10)


def test_an_ally_takes_office_goes_missing_is_captured_and_is_rescued(table, save):
    wren = table.id("Wren")
    save(f"perks/{wren}/new/bonus", to="loyalty", value=2)
    save(f"allies/{wren}/appoint", role="sentinel")
    save("teams/new", name="Blades", kind="infiltrators")
    assert bonus(table, "loyalty") == 7
    for status in ("missing", "captured"):
        save(f"allies/{wren}", status=status)
        assert (bonus(table, "loyalty"), table.sheet.status_of(table.member("Wren"))) == (4, status)
    table.order("rescue_character", team="Blades", who="wren")
    table.reach("order")
    assert table.now.pause.question.dc == 16
    table.type(20)
    assert (table.ally("Wren").status, bonus(table, "loyalty")) == ("present", 7)


@pytest.mark.parametrize("status", ["away", "captured", "retired"])
def test_an_absent_officer_gives_no_bonus(table, save, status):
    save(f"officers/{table.id('Isolde')}", status=status)
    assert (table.member("Isolde").status, bonus(table, "loyalty")) == (status, 1)


def test_a_new_officer_takes_over_the_role_teams_orders_and_player(table, save):
    user, old = table.player("Isolde"), table.id("Isolde")
    table.do(assign_manager, table.member("Traders"), old)
    table.do(queue_order, Order("earn_gold", team=table.id("Traders")), old, user=user)
    table.ask("transfers", "Isolde", copper=500, user=user)
    save(f"officers/{old}/replace", name="Maud", cha=2, reason="Fell at the gate")
    new, reader = table.member("Maud"), table.reader(user)
    assert (new.role, table.member("Traders").manager, bonus(table, "loyalty")) == ("demagogue", new.id, 3)
    assert (table.member("Isolde").status, table.member("Isolde").role) == ("retired", "")
    assert (reader.plays(new.id), reader.queue[0].signer, reader.visible_plan().requests[0].member) == (
        True,
        new.id,
        new.id,
    )


def test_an_officer_on_the_roster_takes_over_but_a_taken_name_changes_nothing(table, gm, save):
    path, before = f"officers/{table.id('Isolde')}/replace", table.sheet
    assert list(submit(gm, table.url(f"roster/{path}/"), name="corvin").context["form"].errors) == ["name"]
    assert table.sheet == before
    save(path, successor=table.id("Corvin"))
    assert table.member("Corvin").role == "demagogue"


def test_undo_keeps_a_later_edit_of_another_field(table, save):
    save(f"teams/{table.id('Traders')}", status="disabled")
    table.do(assign_manager, table.member("Traders"), table.id("Isolde"))
    table.undo()
    assert (table.member("Traders").status, table.member("Traders").manager) == ("ready", table.id("Isolde"))


def test_undo_and_rewind_do_not_reveal_an_ally_who_was_hidden_since(table, gm, save):
    wren = table.id("Wren")
    save(f"allies/{wren}", level=7)
    gm.post(table.url(f"hide/{wren}/"), {"hidden": "1"})
    table.undo()
    submit(gm, table.url("rewind/5/"), reason="Once more")
    assert table.sheet.allies == (Ally(wren, "Wren", 6, hidden=True),)


def test_an_immunity_cannot_cost_supporters():
    table = Table()
    url = table.url(f"roster/perks/{table.id('Isolde')}/new/immunity/")
    assert "can only bring supporters" in submit(client_of(table.gm), url, supporters="-2d6").text
    assert table.member("Isolde").perks == ()


def test_a_weekly_reminder_waits_once():
    table = Table(allies=[{"name": "Wren", "perks": [{"perk": "reminder", "text": "Feed the ravens"}]}])
    for _ in range(2):
        table.upkeep()
        table.quiet_end()
    assert [todo.text for todo in table.campaign.todos.all()] == ["Wren: Feed the ravens"]


def test_a_published_name_typed_on_the_roster_brings_its_perks(table, gm):
    submit(gm, table.url("roster/allies/new/"), name="laria longroad", hidden="False")
    assert without_ids(table.ally("Laria Longroad")).perks == PUBLISHED["laria_longroad"].roster_entry.perks != ()


def test_a_published_name_brings_its_perks_to_a_renamed_ally_and_its_actions_to_a_team(table, gm):
    submit(gm, table.url("roster/allies/new/"), name="The baker", hidden="False")
    submit(gm, table.url(f"roster/allies/{table.id('The baker')}/"), name="Laria Longroad")
    submit(gm, table.url("roster/teams/new/"), name="fushi sisters")
    assert without_ids(table.ally("Laria Longroad")).perks == PUBLISHED["laria_longroad"].roster_entry.perks
    assert replace(table.member("Fushi sisters"), id=0) == PUBLISHED["fushi_sisters"].roster_entry


@pytest.mark.parametrize("entry", ["rexus_victocora", "acisazi_scouts"])
def test_a_published_name_from_a_game_file_is_not_shown_as_added_until_it_has_its_perks(entry):
    scouts = {"name": "Acisazi scouts", "kind": "spies", "manager": "Isolde"}
    table = Table(allies=[{"name": "Rexus Victocora", "level": 3}], teams=[scouts])
    gm, url, book = client_of(table.gm), table.url("roster/published/"), PUBLISHED[entry].roster_entry
    assert "Added" not in gm.get(url).text
    submit(gm, url, entry=entry, complete="1")
    assert "Added" in gm.get(url).text
    assert without_ids(table.member(book.name)).perks == book.perks
    assert (table.ally("Rexus Victocora").level, table.member("Acisazi scouts").manager) == (3, table.id("Isolde"))
