"""A GM who resolves the weeks by hand, with no deadline, is still told when the week is theirs."""

import pytest

from campaigns.backups.restore import stop_pending_work
from campaigns.resolution.services import answer_question
from campaigns.resolution.table_settings import hand_question
from tests.support.by_post import Group, without_events
from tests.support.mail import give_address
from tests.support.table import typed


@pytest.fixture
def by_hand(db, clock, smtp, monkeypatch):
    without_events(monkeypatch)
    group = Group("wait")
    give_address(group.gm)
    return group


def told_later(clock, smtp):
    clock.skip(hours=1)
    return [message["Subject"].partition(": ")[2] for message in smtp.received()]


def test_after_an_undo_that_closes_the_orders(by_hand, clock, smtp):
    by_hand.play_week()
    told_later(clock, smtp)
    by_hand.undo()
    assert told_later(clock, smtp) == ["week 5 waits for the GM"]


def test_after_a_player_has_rolled(by_hand, clock, smtp):
    by_hand.ready()
    assert told_later(clock, smtp) == ["everyone is ready for week 5"]
    by_hand.do(hand_question, by_hand.now, by_hand.isolde.pk)
    assert told_later(clock, smtp) == []
    for die in (10, 1):
        by_hand.do(answer_question, typed(die), user=by_hand.isolde)
    assert told_later(clock, smtp) == ["everyone is ready for week 5"]


def test_after_a_restore_that_drops_the_unsent_notice(by_hand, clock, smtp):
    by_hand.ready()
    stop_pending_work()
    assert told_later(clock, smtp) == ["everyone is ready for week 5"]
