"""A story, a passage and a comment are as secret as what they tell of."""

import pytest

from campaigns.chronicle.events import set_passage
from campaigns.chronicle.stories import story_of
from campaigns.core import commit
from campaigns.resolution import table_settings
from campaigns.secrets.services import set_hidden
from rebellion.narration.passages.events import EVENT_TEXTS
from tests.chronicle.test_stories import play_event
from tests.secrets.test_hidden_effects import all_that_players_get
from tests.support.pages import client_of
from tests.support.table import Table

pytestmark = pytest.mark.django_db
WORDS = ["Zqpassage", "Zqcomment", "a little safer"]


def write_on_the_event(table):
    table.do(set_passage, 5, "diminished_peril", 0, "Zqpassage")
    table.comment_on_event("Zqcomment")


def known(table, user):
    text = all_that_players_get(table, user) + str(story_of(table.reader(user), 5))
    text += client_of(user).get(table.url("chronicle/?q=zq")).text
    assert EVENT_TEXTS["diminished_peril"].hooks[0] not in text
    return [word for word in WORDS if word in text]


def test_what_is_written_behind_the_screen_waits_for_the_reveal():
    table = Table()
    user = table.player("Isolde")
    table.do(table_settings.screen_this_week, wanted=True)
    play_event(table, "diminished_peril")
    revision = table.revision(user)
    write_on_the_event(table)
    assert table.revision(user) == revision
    assert known(table, user) == []
    entry = table.campaign.log.get(kind="event")
    assert client_of(user).get(table.url(f"events/{entry.pk}/comment/")).status_code == 404
    table.do(commit.lift_screen, commit.Audience.ALL)
    assert known(table, user) == WORDS


def test_hiding_an_effect_hides_its_passage_and_comments():
    table = Table()
    user = table.player("Isolde")
    play_event(table, "diminished_peril")
    revision = table.revision(user)
    write_on_the_event(table)
    assert table.revision(user) == revision + 2
    table.do(set_hidden, table.member("Diminished Peril"), hidden=True)
    assert known(table, user) == []
    revision = table.revision(user)
    table.do(set_passage, 5, "diminished_peril", 1)
    table.comment_on_event("Another")
    assert table.revision(user) == revision


def test_an_ally_who_is_hidden_later_leaves_the_story_and_the_passage():
    table = Table(allies=[{"name": "Zqally"}])
    user = table.player("Isolde")
    play_event(table, "ally_in_peril")
    story = story_of(table.reader(user), 5)
    assert ("Zqally" in story.text, "Zqally" in story.events[0].passage) == (True, True)
    table.do(set_hidden, table.ally("Zqally"), hidden=True)
    assert "Zqally" not in str(story_of(table.reader(user), 5))
    assert "Zqally" not in story_of(table.reader(), 5).events[0].passage
