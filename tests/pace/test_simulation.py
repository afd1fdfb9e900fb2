"""A short run of the simulation that `scripts/bench post` plays for 1,000 weeks."""

from collections import Counter

import pytest

from campaigns.models import Campaign
from tests.support.simulation.group import Group, ResolvedTwiceError, StallError
from tests.support.simulation.people import Message
from tests.support.simulation.run import Style, play


def test_no_week_stalls_or_resolves_twice(db):
    styles = Style("week", "repeating", "balanced"), Style("activity", "single", ""), Style("wait", "none", "")
    counts = sum((play(style, seed, weeks=2, meddling=0.3) for seed, style in enumerate(styles, 1)), Counter())
    assert counts["weeks"] >= 6
    assert counts["GM's unasked visits"] > 0


def test_it_finds_the_stall_when_the_gms_mail_is_lost(db, monkeypatch):
    monkeypatch.setattr(Message, "asks", property(lambda message: "orders are open" in message.subject))
    with pytest.raises(StallError, match="Nobody will come"):
        play(Style("wait", "repeating", ""), 1, weeks=1, meddling=0)


def test_it_finds_a_week_that_ends_twice(db, monkeypatch):
    take_turn = Group.take_turn

    def end_it_twice(group):
        group.table.play_week()
        end = Campaign.objects.get().log.last()
        end.pk = None
        end.save()
        take_turn(group)

    monkeypatch.setattr(Group, "take_turn", end_it_twice)
    with pytest.raises(ResolvedTwiceError, match="Week 5 ended while week 6 was open"):
        play(Style("week", "none", ""), 1, weeks=1, meddling=0)
