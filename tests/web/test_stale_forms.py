"""A form that was open while someone else acted."""

import pytest
from msgspec.structs import replace

from campaigns import models
from campaigns.chronicle import journal
from campaigns.models.frozen import thaw
from campaigns.orders.services import withdraw_order
from campaigns.roster import perks
from campaigns.roster.services import hand_over_officer, remove_roster_entry, save_roster_entry
from campaigns.web.forms import CONFLICT
from rebellion.planning.goals import GOALS
from rebellion.sheet.orders import Order
from rebellion.sheet.perks import Bonus
from tests.support.pages import HTMX, client_of, form_on, submit
from tests.support.perks import without_ids

pytestmark = pytest.mark.django_db

CACHE = {"place": "The docks", "size": "minor", "value": 1000, "weight": 1}


def opened(client, url):
    return form_on(client.get(url), url)


def order_url(table, row):
    return table.url(f"orders/{row.pk}/")


def stored(row):
    row.refresh_from_db()
    return thaw(row.data, Order)


@pytest.fixture
def note(table, user):
    return table.do(journal.add_note, 5, "First\nline", user=user)


@pytest.fixture
def note_url(table, note):
    return table.url(f"chronicle/journal/{note.pk}/")


def test_saving_a_note_keeps_the_size_that_the_gm_changed(table, gm, user, player):
    table.do(save_roster_entry, replace(table.member("Herons"), kind="thieves"))
    row = table.order("secure_cache", user=user, team="Herons", **CACHE)
    url = order_url(table, row)
    stale = opened(player, url)
    submit(gm, url, size="intermediate")
    preview = player.get(url, stale | {"preview": 1}, headers=HTMX)
    assert "Size (now “Intermediate" in preview.text
    answer = player.post(url, stale | {"note": "Under the pier"}, follow=True)
    assert (stored(row).size, stored(row).note) == ("intermediate", "Under the pier")
    assert "Size (now “Intermediate" in answer.text


def edits(table, row, note):
    """Each form's address, one person's change, and another's to a different field, if it has two."""
    isolde, herons, wren = table.id("Isolde"), table.id("Herons"), table.id("Wren")
    sheet = table.sheet
    return [
        (f"orders/{row.pk}/", {"note": "A"}, {"team": str(table.id("Traders"))}),
        (f"chronicle/journal/{note.pk}/", {"text": "A"}, {}),
        ("notes/campaign/0/", {"text": "A"}, {}),
        ("chronicle/5/summary/", {"text": "A"}, {}),
        (f"roster/officers/{isolde}/", {"level": "7"}, {"leadership": "on"}),
        (f"roster/officers/{isolde}/skills/", {"diplomacy": "7"}, {"bluff": "3"}),
        (f"roster/teams/{herons}/", {"name": "A"}, {"bonus_team": "on"}),
        (f"roster/teams/{herons}/manager/", {"manager": str(isolde)}, {}),
        (f"roster/allies/{wren}/", {"level": "7"}, {"name": "B"}),
        (f"roster/caches/{sheet.caches[0].id}/", {"contents": "A"}, {"size": "major"}),
        (f"roster/effects/{sheet.effects[0].id}/", {"value": "7"}, {"name": "Mist"}),
        (f"roster/prisoners/{sheet.prisoners[0].id}/", {"team": str(herons)}, {}),
        (f"roster/perks/{wren}/{sheet.holder(wren).perks[0].id}/", {"value": "7"}, {"label": "B"}),
        ("roster/city/", {"base_value": "7"}, {"district-redroof": "Old Town"}),
        ("roster/focus/", {"focus": "loyalty"}, {}),
        ("settings/name/", {"name": "A"}, {}),
        ("settings/calendar/", {"year": "7"}, {"day": "3"}),
        ("settings/rules/actions/recruit_team/", {"dc": "7"}, {"off": "on"}),
        ("customs/", {"players_roll": "on"}, {"always_screen": "on"}),
        ("standing/", {}, {}),
        (f"roster/boons/{isolde}/2/", {"choice": "A"}, {}),
    ]


def test_every_form_that_edits_saves_only_what_changed_and_refuses_what_both_changed(table, gm, note):
    submit(gm, table.url("roster/allies/new/"), name="Wren", hidden="False")
    submit(gm, table.url("roster/caches/new/"), place="Here")
    submit(gm, table.url("roster/effects/new/"), name="Fog", to="loyalty", value="1")
    submit(gm, table.url("roster/prisoners/new/"))
    submit(gm, table.url("settings/calendar/"))
    table.do(perks.add_perk, table.member("Wren"), Bonus("loyalty", 1))
    for path, first, second in edits(table, table.order("lie_low"), note):
        url = table.url(path)
        page = gm.get(url)
        assert page.status_code == 200, path
        stale, form = form_on(page, url), page.context["form"]
        if path == "standing/":
            first, second = ({field.name: field.field.choices[1][0]} for field in list(form)[:2])
        second = {key: value for key, value in second.items() if key in form.fields}
        assert gm.post(url, stale | first).status_code == 302, path
        assert gm.post(url, stale | second).status_code == 302, path
        assert opened(gm, url).items() >= (first | second).items(), path
        ((key, theirs),) = first.items()
        if theirs in ("A", "7"):
            refused = gm.post(url, stale | {key: "9"})
            assert CONFLICT in refused.text, path
            conflicts = refused.context["form"].conflicts
            assert {name: each[:2] for name, each in conflicts.items()} == {key: ("9", theirs)}, path
            assert opened(gm, url)[key] == theirs, path
            assert gm.post(url, form_on(refused, url) | {f"keep-{key}": "mine"}).status_code == 302, path
            assert opened(gm, url)[key] == "9", path


def test_the_second_person_chooses_and_a_third_change_asks_again(gm, player, note, note_url):
    stale = opened(player, note_url)
    submit(gm, note_url, text="The GM’s")
    refused = player.post(note_url, stale | {"text": "Mine"}, headers=HTMX)
    submit(gm, note_url, text="The GM’s again")
    again = player.post(note_url, form_on(refused, note_url) | {"keep-text": "mine"})
    assert again.context["form"].conflicts["text"].clashes == [(["The GM’s again"], ["Mine"])]
    player.post(note_url, form_on(again, note_url) | {"keep-text": "theirs"})
    note.refresh_from_db()
    assert note.text == "The GM’s again"


def test_a_browsers_line_ends_are_no_change(gm, player, note, note_url):
    stale = opened(player, note_url)
    submit(gm, note_url, text="The GM’s")
    assert player.post(note_url, stale | {"text": "First\r\nline\r\n"}).status_code == 302
    note.refresh_from_db()
    assert note.text == "The GM’s"


def test_a_validation_error_loses_nobodys_change(table, gm, player):
    url = table.url(f"roster/officers/{table.id('Isolde')}/")
    stale = opened(player, url)
    submit(gm, url, level="6")
    refused = player.post(url, stale | {"name": "Isolde Vane", "str": "x"})
    submit(gm, url, level="8")
    player.post(url, form_on(refused, url) | {"str": "1"})
    assert (table.member("Isolde Vane").level, table.member("Isolde Vane").modifiers[0]) == (8, 1)


def test_a_post_with_no_initial_values_saves_what_it_sends(player, note, note_url):
    player.post(note_url, {"text": "Plain"})
    note.refresh_from_db()
    assert note.text == "Plain"


def test_a_list_of_ticks_is_merged_like_any_field(table, gm):
    url = table.url(f"roster/teams/{table.id('Herons')}/")
    submit(gm, url, kind="unique", unique_actions=["earn_gold"])
    stale = opened(gm, url)
    submit(gm, url, unique_actions=["sabotage", "earn_gold"])
    gm.post(url, stale | {"name": "Cranes"})
    assert set(table.member("Cranes").unique_actions) == {"sabotage", "earn_gold"}


def test_a_perk_that_moved_up_is_still_the_one_that_is_edited(table, gm):
    for check in ("loyalty", "secrecy", "security"):
        table.do(perks.add_perk, table.member("Herons"), Bonus(check, 1))
    first, second = (
        table.url(f"roster/perks/{table.id('Herons')}/{perk.id}/") for perk in table.member("Herons").perks[:2]
    )
    stale = {url: opened(gm, url) | {"value": "5", "reason": "A gift"} for url in (first, second)}
    table.do(perks.remove_perk, table.member("Herons"), table.member("Herons").perks[0])
    assert "A gift" in gm.post(first, stale[first]).text
    gm.post(second, stale[second])
    assert without_ids(table.member("Herons")).perks == (Bonus("secrecy", 5), Bonus("security", 1))


def test_change_shows_that_the_orders_team_is_gone(table, gm, user, player):
    table.do(save_roster_entry, replace(table.member("Herons"), kind="peddlers"))
    row, traders = table.order("earn_gold", user=user, team="Traders"), table.member("Traders")
    new = table.url("orders/new/earn_gold/")
    stale = opened(player, new) | {"team": str(traders.id)}
    table.do(remove_roster_entry, traders)
    for client in (player, gm):
        page = client.get(url := order_url(table, row))
        assert f'<option value="{traders.id}" selected>A team that is no longer available' in page.text
        assert submit(client, url, note="Hurry").status_code == 200
    assert stored(row).team == traders.id
    assert form_on(player.post(new, stale), new)["team"] == str(traders.id)
    submit(player, url, team=table.id("Herons"))
    assert stored(row).team == table.id("Herons")


def test_an_order_begun_last_week_is_not_queued_unasked(table, player):
    url = table.url("orders/new/lie_low/")
    stale = opened(player, url)
    table.upkeep()
    table.quiet_end()
    refused = player.post(url, stale | {"note": "Quietly"})
    assert "queue it for week 6" in refused.text
    assert not table.state().queue
    player.post(url, form_on(refused, url))
    assert stored(table.state().queue[0]).note == "Quietly"


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_refusal_keeps_what_was_typed_and_says_why(table, gm, user, player, note, note_url, headers):
    row, withdrawn = (table.order(action, user=user) for action in ("recruit_supporters", "lie_low"))
    cases = [
        (player, table.url("orders/new/lie_low/"), "note", "phase is closed"),
        (player, order_url(table, row), "note", "dealt with"),
        (player, order_url(table, withdrawn), "note", "withdrawn"),
        (player, note_url, "text", "no longer there"),
        (gm, table.url(f"roster/teams/{table.id('Herons')}/"), "name", "no longer there"),
        (player, table.url(f"roster/officers/{table.id('Isolde')}/"), "name", "another player"),
    ]
    stale = [opened(client, url) for client, url, _, _ in cases]
    table.do(withdraw_order, withdrawn)
    table.do(journal.delete_note, note)
    table.do(remove_roster_entry, table.member("Herons"))
    table.do(hand_over_officer, table.member("Isolde"), None)
    table.reach("chance")
    for (client, url, key, why), values in zip(cases, stale, strict=True):
        answer = client.post(url, values | {key: "My <own> words"}, headers=headers)
        assert why in answer.text, url
        assert "My &lt;own&gt; words</textarea>" in answer.text, url
        assert form_on(answer, url).keys() >= values.keys(), url
        assert not headers or answer.status_code == 200


def test_a_long_paste_is_refused_whole_and_a_line_end_counts_once(table, player):
    url = table.url("chronicle/5/journal/")
    assert "maxlength" not in player.get(url).text
    refused = submit(player, url, text="x" * 10_003)
    assert "This has 10003 characters, and may have at most 10000." in refused.text
    assert form_on(refused, url)["text"] == "x" * 10_003
    assert submit(player, url, text="x\r\n" * 5_000).status_code == 302


def test_deleting_a_note_asks_first_and_spares_one_that_changed(table, gm, player, note_url):
    def confirm(asked):
        return player.post(note_url, form_on(asked, note_url) | {"discard": asked.context["confirmation"]})

    asked = submit(player, note_url, discard="1")
    assert "Delete this note for good?" in asked.text
    submit(gm, note_url, text="The GM’s addition")
    asked = confirm(asked)
    assert "Someone has changed this note" in asked.text
    assert table.campaign.journal.exists()
    confirm(asked)
    assert not table.campaign.journal.exists()


def test_a_note_for_a_week_that_was_rewound_keeps_its_week(table):
    table.upkeep()
    table.quiet_end()
    client, url = client_of(table.player()), table.url("chronicle/6/journal/")
    stale = opened(client, url)
    table.undo()
    assert table.sheet.week == 5
    landed = client.post(url, stale | {"text": "Late"}, follow=True)
    assert (landed.status_code, landed.request["PATH_INFO"]) == (200, table.url("chronicle/6/"))
    assert list(models.JournalNote.objects.values_list("week", "text")) == [(6, "Late")]


def test_a_rewound_weeks_summary_returns_as_a_draft(table, gm, player):
    url = table.url("chronicle/5/summary/")
    table.play_week()
    submit(gm, url, text="A slow start")
    table.rewind(5)
    assert opened(gm, url)["text"] == "A slow start"
    assert "A slow start" not in player.get(table.url("chronicle/5/")).text
    submit(gm, url)
    assert table.campaign.weeks.values_list("summary", "draft").get(number=5) == ("A slow start", "")


def test_a_move_is_not_queued_for_the_bonus_that_took_its_place(table, player):
    for value in (1, 4):
        table.do(perks.add_perk, table.member("Isolde"), Bonus("loyalty", value, movable=True))
    url = table.url("upkeep/move/")
    first = opened(player, url)
    table.do(perks.remove_perk, table.member("Isolde"), table.member("Isolde").perks[0])
    assert "A bonus that is gone" in player.post(url, first).text
    assert table.state().requests == []
    assert submit(player, url).status_code == 302


def test_an_officer_is_not_replaced_twice_unasked(table, gm):
    url = table.url(f"roster/officers/{table.id('Corvin')}/replace/")
    stale = opened(gm, url)
    submit(gm, url, name="Newt")
    assert "is now retired, with no role" in gm.post(url, stale | {"name": "Otter"}).text
    assert table.member("Otter") is None


@pytest.mark.parametrize("path", ["catch-up/", f"orders/suggested/{next(iter(GOALS))}/"])
def test_a_form_of_last_week_needs_another_press(table, gm, path):
    url = table.url(path)
    stale = opened(gm, url)
    table.play_week()
    revision = table.revision()
    again = gm.post(url, stale)
    assert "The week has changed" in again.text
    assert table.revision() == revision
    assert gm.post(url, form_on(again, url)).status_code == 302
