"""Deadlines and notices, when the game goes back or a message is lost."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from campaigns.notifications import sender
from campaigns.notifications import smtp as mail_client
from campaigns.notifications.delivery import TEMPORARY_WAITS, Reply
from campaigns.orders.readiness import set_ready
from campaigns.pace import runner, services
from campaigns.resolution import table_settings
from tests.support.by_post import Group, without_events
from tests.support.mail import give_address
from tests.support.webhooks import hooked

DUE = datetime(2031, 3, 9, 20, tzinfo=UTC)
WEEKLY = {"zone": "UTC", "due": "2031-03-09T20:00", "every": "7"}
ONCE = WEEKLY | {"every": ""}


@pytest.fixture
def group(db, clock, smtp, monkeypatch):
    clock.now = DUE - timedelta(days=6)
    without_events(monkeypatch)
    group = Group(teams=[{"name": "Traders", "kind": "merchants"}])
    give_address(group.corvin)
    return group


def act(group):
    group.order("earn_gold", team="Traders", user=group.isolde)


def told_later(clock, smtp):
    clock.skip(hours=1)
    return [message["Subject"].partition(": ")[2] for message in smtp.received()]


def go_back_and_return(group, how):
    if how == "undo":
        group.undo()
    else:
        group.rewind(5)
        group.take_back()
    group.do(services.resume)


@pytest.mark.parametrize("how", ["undo", "rewind"])
def test_another_day_outlasts_going_back(group, clock, how):
    group.ready()
    group.set_pace(**WEEKLY)
    act(group)
    group.do(services.give_another_day)
    clock.skip(days=6, hours=1)
    go_back_and_return(group, how)
    assert (group.at[0], group.state().pace.deadline) == (6, DUE + timedelta(days=1))


@pytest.mark.parametrize("how", ["undo", "rewind"])
def test_a_deadline_that_passed_in_a_pause_outlasts_going_back(group, clock, how):
    group.ready()
    group.set_pace(**ONCE, paused="on")
    act(group)
    clock.skip(days=7)
    go_back_and_return(group, how)
    assert group.at[0] == 7


def test_a_rewind_that_stands_forgets_the_deadline_that_was_missed(group, clock):
    group.ready()
    group.set_pace(**ONCE, paused="on")
    act(group)
    clock.skip(days=7)
    group.rewind(5)
    group.do(services.resume)
    group.ready()
    assert (group.at[0], group.state().pace.missed) == (6, None)


@pytest.mark.parametrize("deadline", [ONCE, WEEKLY], ids=["once", "weekly"])
def test_one_deadline_does_not_end_two_weeks(group, clock, deadline):
    act(group)
    group.ready(group.isolde)
    group.do(runner.resolve_now)
    group.set_pace(**deadline)
    act(group)
    while group.at != (5, "order"):
        group.undo()
    group.do(services.resume)
    clock.skip(days=6, hours=1)
    assert group.at[0] == 6


def test_two_weeks_that_end_in_one_write_both_have_their_story(group, clock, smtp):
    group.ready()
    group.set_pace(paused="on")
    group.ready()
    group.undo()
    group.do(services.resume)
    assert [subject.partition(",")[0] for subject in told_later(clock, smtp) if "story" in subject] == [
        "the story of week 5",
        "the story of week 6",
    ]


def test_a_ready_that_comes_back_is_checked_against_the_changed_sheet(group):
    def disable(writer):
        writer.store.save(replace(writer.full_sheet, teams=(replace(writer.full_sheet.teams[0], status="disabled"),)))

    group.ready()
    group.set_pace(paused="on")
    act(group)
    group.ready()
    group.undo()
    group.do(disable)
    group.do(services.resume)
    assert (group.at[0], group.membership(group.isolde).ready) == (6, False)


def test_extra_time_can_be_taken_back(group):
    group.do(services.give_another_day)
    group.set_pace(drops_extension="on")
    assert group.state().pace.deadline is None


def test_the_gm_hears_when_everyone_is_ready_once_more(group, clock, smtp):
    give_address(group.gm)
    group.set_pace(when_ready="wait")
    group.ready()
    told_later(clock, smtp)
    group.ready(group.corvin, value="0")
    clock.skip(days=2)
    group.ready(group.corvin)
    assert told_later(clock, smtp).count("everyone is ready for week 5") == 1


def test_a_player_whom_the_gm_marks_as_not_ready_is_told(group, clock, smtp):
    act(group)
    told_later(clock, smtp)
    group.ready(group.corvin)
    group.do(set_ready, group.membership(group.corvin).pk, ready=False)
    assert told_later(clock, smtp) == ["orders are open for week 5"]


def test_open_orders_outlast_a_story_that_was_refused(group, clock, smtp, monkeypatch):
    send = mail_client.send
    refused = Reply("The content is refused.", ())
    monkeypatch.setattr(mail_client, "send", lambda *args: refused if "story" in args[1] else send(*args))
    group.ready()
    assert told_later(clock, smtp) == ["orders are open for week 6"]


def test_open_orders_outlast_an_outage_of_days(group, clock, smtp, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(mail_client, "send", lambda *_: Reply("It is down.", TEMPORARY_WAITS, is_outage=True))
        group.ready()
        for _ in range(30):
            clock.skip(hours=6)
    assert told_later(clock, smtp) == []
    sender.retry_failed_mail()
    [subject] = told_later(clock, smtp)
    assert "orders are open" in subject


def test_the_channel_does_not_give_away_the_screen(group, clock, discord):
    hooked(group).set_pace(when_ready="activity")
    group.ready()
    clock.skip(hours=1)
    assert "waits for the GM" in discord.heard()[-1]
    group.do(table_settings.screen_this_week, wanted=True)
    clock.skip(hours=1)
    assert discord.heard() == []


def test_the_channel_does_not_give_away_a_pause(group, clock, discord):
    hooked(group).set_pace(**ONCE)
    clock.skip(days=7)
    clock.skip(hours=1)
    assert "waits for the GM" in discord.heard()[-1]
    group.do(services.pause, "an undo")
    clock.skip(hours=1)
    assert discord.heard() == []
