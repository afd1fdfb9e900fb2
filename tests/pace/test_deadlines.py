"""Deadlines, on a clock of our own."""

from datetime import UTC, datetime

import pytest

from campaigns.models import Notice
from campaigns.orders.services import set_repeats
from tests.support.clock import work
from tests.support.pages import client_of, submit
from tests.support.webhooks import hooked, said

PARIS = {"zone": "Europe/Paris", "due": "2031-03-09T20:00"}


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _six_days_before(clock):
    clock.now = utc(2031, 3, 3, 19)


def act(group):
    return group.order("earn_gold", team="Traders", user=group.isolde)


def test_at_the_deadline_the_silent_count_as_ready_and_a_goal_fills_their_slots(group, clock):
    group.set_pace(**PARIS, goal="grow")
    group.choose(group.isolde, rolls_own="on")
    act(group)
    assert 'datetime="2031-03-09T19:00+00:00"' in group.page(group.corvin)
    clock.skip(days=6, seconds=-1)
    assert group.at == (5, "attrition")
    clock.skip(seconds=1)
    assert (group.at[0], group.state().pace.due, group.state().campaign.next_run) == (6, None, None)
    assert ["ordered by Rookery" in entry.detail for entry in group.log(kind="order")] == [False, True]


def test_no_goal_fills_a_slot_that_everyone_chose_to_leave(group):
    group.set_pace(**PARIS, goal="grow")
    group.ready()
    assert (group.at[0], group.log(kind="order"), group.state().pace.due) == (6, [], None)


def test_a_players_own_roll_is_awaited_until_the_deadline(group, clock):
    group.set_pace(**PARIS)
    group.choose(group.isolde, rolls_own="on")
    act(group)
    group.ready()
    clock.skip(days=5)
    assert group.at == (5, "order")
    clock.skip(days=1)
    assert group.at[0] == 6


def test_after_a_long_sleep_one_week_resolves(group, clock):
    group.set_pace(**PARIS, every="1")
    group.do(set_repeats, act(group), repeats=True)
    clock.skip(days=40)
    assert (group.at, group.state().pace.due) == ((6, "attrition"), datetime(2031, 4, 13, 20))
    for _ in range(3):
        clock.skip(days=1)
    assert group.at == (6, "attrition")


def test_a_deadline_that_passed_with_nobody_acting_does_not_rush_the_first_who_does(group, clock):
    group.set_pace(**PARIS)
    clock.skip(days=7)
    act(group)
    assert group.at == (5, "attrition")


def test_a_deadline_that_passed_during_a_pause_counts_when_it_ends(group, clock):
    group.set_pace(**PARIS, every="7", paused="on")
    act(group)
    clock.skip(days=7)
    assert group.at == (5, "attrition")
    group.set_pace(paused="")
    assert (group.at, group.state().pace.due) == ((6, "attrition"), datetime(2031, 3, 16, 20))


@pytest.mark.parametrize(("days", "day"), [(1, 9), (5, 16)])
def test_a_week_that_ends_early_leaves_the_next_at_least_half_the_usual_time(group, clock, days, day):
    group.set_pace(**PARIS, every="7")
    clock.skip(days=days)
    group.ready()
    assert group.state().pace.due == datetime(2031, 3, day, 20)


def test_a_deadline_that_is_set_in_the_event_phase_is_for_the_next_week(group):
    group.set_pace(when_ready="wait")
    group.reach("chance")
    group.set_pace(**PARIS)
    group.play_week()
    assert group.state().pace.deadline == utc(2031, 3, 9, 19)


@pytest.mark.parametrize(
    ("zone", "first", "every", "instants"),
    [
        ("Europe/Paris", "2031-03-23T20:00", 7, [utc(2031, 3, 23, 19), utc(2031, 3, 30, 18), utc(2031, 4, 6, 18)]),
        # 02:30 does not exist on 9 March, and 01:30 comes twice on 2 November.
        (
            "America/New_York",
            "2031-03-08T02:30",
            1,
            [utc(2031, 3, 8, 7, 30), utc(2031, 3, 9, 7, 30), utc(2031, 3, 10, 6, 30)],
        ),
        (
            "America/New_York",
            "2031-11-01T01:30",
            1,
            [utc(2031, 11, 1, 5, 30), utc(2031, 11, 2, 5, 30), utc(2031, 11, 3, 6, 30)],
        ),
    ],
)
def test_a_repeat_keeps_its_hour_across_daylight_saving_time(group, clock, zone, first, every, instants):
    group.set_pace(zone=zone, due=first, every=every)
    for week, instant in enumerate(instants, 5):
        clock.now = instant
        clock.skip(seconds=-1)
        act(group)
        assert group.at[0] == week
        clock.skip(seconds=1)
        assert group.at[0] == week + 1


def test_only_those_who_are_not_ready_are_reminded_and_then_the_gm_is_told(group, clock, discord):
    hooked(group).set_pace(**PARIS, when_ready="wait")
    group.ready(group.isolde)
    discord.heard()
    clock.skip(days=5, seconds=-1)
    assert discord.heard() == []
    clock.skip(seconds=1)
    [text] = discord.heard()
    assert f": {group.corvin}, the deadline for week 5 is near" in text
    assert f"<t:{int(utc(2031, 3, 9, 19).timestamp())}:F>" in text
    clock.skip(days=1)
    assert (group.at, said(discord)) == ((5, "attrition"), ["week 5 waits for the GM."])


def test_the_channel_hears_that_the_gm_is_needed_but_not_why(group, discord, undelayed):
    hooked(group).order("special", user=group.isolde)
    group.ready()
    work()
    assert [text.partition(": ")[2] for text in discord.heard()] == [
        "week 5 waits for the GM.\nThe dashboard shows what is needed."
    ]
    assert not Notice.objects.filter(is_done=False).exists()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"due": "2031-03-03T19:59"}, "has passed"),
        ({"due": "2031-02-30T20:00"}, "Enter a date"),
        ({"due": "2031-03-09"}, "Enter a date and a time"),
        ({"due": "9999-12-31T23:59"}, "Enter a date"),
        ({"zone": ""}, "Choose the time zone"),
        ({"zone": "../etc/passwd"}, "not one of the choices"),
        ({"due": "", "every": "7"}, "Give the first deadline"),
    ],
)
def test_a_bad_deadline_is_refused(group, fields, words):
    assert words in submit(client_of(group.gm), group.url("settings/pace/"), **PARIS | fields).text
    assert group.state().pace.due is None
