"""A name that was used only while its bearer was hidden never reaches players."""

import pytest
from django.apps import apps
from msgspec.structs import replace

from campaigns.house_rules.services import add_custom
from campaigns.models.frozen import freeze
from campaigns.resolution import table_settings, todos
from campaigns.roster.services import remove_roster_entry, save_roster_entry
from campaigns.secrets.services import reveal_past_secret, set_hidden
from campaigns.story import ending, trackers
from campaigns.upgrades.secret_names import note_secret_names
from rebellion.dice import D6
from rebellion.sheet.custom_actions import CustomAction
from rebellion.sheet.effects import CUSTOM, Effect
from rebellion.sheet.perks import Bonus, UpkeepChange
from rebellion.sheet.roster import Ally
from rebellion.sheet.story import UNPLACED, Change, Tracker
from tests.support.archives import exported, imported
from tests.support.pages import client_of, submit
from tests.support.story import play, prepare
from tests.support.table import Table

pytestmark = pytest.mark.django_db

PERKS = (Bonus("loyalty", 1), UpkeepChange("treasury", D6))
ALLY = Ally(UNPLACED, "Betrayal", perks=PERKS, hidden=True)
EFFECT = Effect(UNPLACED, CUSTOM, "Betrayal", 0, None, to="all", value=1, perks=PERKS, hidden=True)
PAGES = (
    "",
    "roster/",
    "rules/",
    "chronicle/",
    "chronicle/5/",
    "chronicle/6/",
    "chronicle/treasury/",
    "chronicle/6/sheet/",
)
secrets = pytest.mark.parametrize("secret", [ALLY, EFFECT], ids=["ally", "effect"])


def add(table, secret):
    table.do(save_roster_entry, replace(secret, id=0))


def rename(table, old, new):
    table.do(save_roster_entry, replace(table.member(old), name=new))


def reveal(table, name):
    table.do(set_hidden, table.member(name), hidden=False)


def read_by(table, user, pages=PAGES):
    responses = [client_of(user).get(table.url(page)) for page in pages]
    assert [response.status_code for response in responses] == [200] * len(pages)
    return " ".join(response.text for response in responses)


@secrets
def test_older_entries_and_sheets_give_the_name_that_was_revealed(table, secret):
    add(table, secret)
    table.play_week()
    rename(table, "Betrayal", "Treason")
    table.reach("close")
    rename(table, "Treason", "Unrest")
    reveal(table, "Unrest")
    for each in (table, imported(exported(table))):
        user = each.player()
        assert not [name for name in ("Betrayal", "Treason") if name in read_by(each, user)]
        assert all("Unrest" in read_by(each, user, [page]) for page in ("chronicle/5/", "chronicle/6/sheet/"))
        assert "Betrayal" in read_by(each, each.gm, ["chronicle/5/"])
        each.assert_adds_up()


@secrets
def test_struck_entries_keep_no_name_that_was_taken_back(table, secret):
    add(table, secret)
    table.play_week()
    rename(table, "Betrayal", "Treason")
    table.do(remove_roster_entry, table.member("Treason"))
    table.rewind(6)
    reveal(table, "Betrayal")
    assert "Treason" not in read_by(table, table.player(), ["chronicle/6/"])


@secrets
def test_a_rename_from_format_2(table, secret):
    add(table, secret)
    table.play_week()
    rename(table, "Betrayal", "Treason")
    rename(table, "Treason", "Doubt")
    for row in table.campaign.log.all():
        row.data, row.audience = freeze(replace(row.entry, secret_names=(), for_gm=False)), "all"
        row.save()
    note_secret_names(apps, table.campaign)
    rename(table, "Doubt", "Unrest")
    reveal(table, "Unrest")
    text = read_by(table, table.player())
    assert not [words for words in ("Betrayal", "Treason", "Doubt", "from Unrest to") if words in text]


def test_an_ally_who_is_revealed_after_leaving(table):
    add(table, ALLY)
    table.play_week()
    rename(table, "Betrayal", "Unrest")
    table.do(remove_roster_entry, ally := table.member("Unrest"))
    table.do(reveal_past_secret, ally.id)
    assert "Betrayal" not in read_by(table, table.player())


@pytest.mark.parametrize("go_back", [lambda t: (t.undo(), t.undo()), lambda t: t.rewind(6)], ids=["undo", "rewind"])
def test_an_ally_who_is_revealed_after_leaving_and_then_brought_back(table, go_back):
    add(table, ALLY)
    table.play_week()
    rename(table, "Betrayal", "Unrest")
    table.do(remove_roster_entry, ally := table.member("Unrest"))
    table.do(reveal_past_secret, ally.id)
    go_back(table)
    assert [(each.name, each.hidden) for each in table.sheet.allies] == [("Unrest", False)]
    assert "Betrayal" not in read_by(table, table.player())
    table.assert_adds_up()
    assert imported(exported(table)).log() == table.log()


def test_a_hidden_officer_who_is_renamed_with_the_ally():
    table = Table(allies=[{"name": "Betrayal", "hidden": True}], officers=[{"name": "Isolde"}])
    gm = client_of(table.gm)
    submit(gm, table.url("roster/officers/new/"), name="Betrayal", role="demagogue", cha=3)
    table.play_week()
    table.do(save_roster_entry, replace(table.ally("Betrayal"), name="Unrest"))
    submit(gm, table.url(f"roster/officers/{table.id('Betrayal')}/"), name="Unrest")
    table.do(set_hidden, table.ally("Unrest"), hidden=False)
    text = read_by(table, table.player())
    assert "Betrayal" not in text
    assert "from Unrest to Unrest" not in text


def test_a_hidden_tracker(table):
    table.do(trackers.save_tracker, Tracker(0, "Betrayal", hidden=True))
    play(table, "Whispers", Change(tracker="Betrayal", by=D6), Change(tracker="Betrayal", by=D6, upkeeps=3))
    table.play_week()
    table.do(trackers.save_tracker, replace(table.sheet.tracker("Betrayal"), name="Unrest"))
    table.do(trackers.set_hidden, table.sheet.tracker("Unrest"), hidden=False)
    assert "Betrayal" not in read_by(table, table.player())


def test_a_name_that_players_knew_stays_in_what_they_read(table):
    add(table, replace(ALLY, name="Wren", hidden=False))
    table.do(set_hidden, table.member("Wren"), hidden=True)
    rename(table, "Wren", "Unrest")
    reveal(table, "Unrest")
    assert "Wren" in read_by(table, table.player(), ["chronicle/5/"])


def test_an_answer_that_is_given_after_the_rename(table):
    add(table, ALLY)
    table.campaign.todos.create(entry=table.campaign.log.last(), kind="special", text="What does Betrayal do?")
    rename(table, "Betrayal", "Unrest")
    reveal(table, "Unrest")
    table.do(todos.answer_todo, table.campaign.todos.get(), "Nothing yet")
    assert "What does Unrest do?" in read_by(table, table.player(), ["chronicle/5/"])


def test_reveal_every_secret_gives_the_old_name_too(table):
    add(table, ALLY)
    table.play_week()
    rename(table, "Betrayal", "Unrest")
    user = table.player()
    table.do(ending.finish_campaign, reveal=True)
    assert all("Betrayal" in read_by(table, user, [page]) for page in ("chronicle/5/", "chronicle/6/sheet/"))


def test_a_rename_behind_the_screen_stays_out_of_the_gms_actions(table):
    table.do(trackers.save_tracker, Tracker(0, "Heat"))
    table.do(add_custom, CustomAction("Stir", success=(Change(tracker="Heat", by=D6),)))
    table.do(table_settings.screen_this_week, wanted=True)
    user = table.player()
    table.reach("end")
    revision = table.revision(user)
    table.do(trackers.save_tracker, replace(table.sheet.tracker("Heat"), name="Betrayal"))
    assert "Betrayal" not in read_by(table, user, ["", "rules/"])
    assert table.revision(user) == revision
    table.do(table_settings.reveal_event)
    assert "Betrayal" in read_by(table, user, ["rules/"])


@pytest.mark.parametrize("is_played", [False, True])
def test_a_beats_hidden_ally_takes_an_unplayed_officer_of_that_name_into_hiding(is_played):
    table = Table(officers=[{"name": "Isolde"}, {"name": "Betrayal"}])
    gm, user = client_of(table.gm), table.player("Betrayal" if is_played else None)
    row = prepare(table, "A stranger", Change(ally=ALLY))
    notice = gm.get(submit(gm, table.url(f"story/beats/{row.pk}/play/")).url).text
    assert ("Players still see the officer" if is_played else "and so is hidden too") in notice
    assert ("Betrayal" in read_by(table, user, ["roster/"])) == is_played
    table.assert_adds_up()
    table.undo()
    assert "Betrayal" in read_by(table, user, ["roster/"])
