"""Plays groups one after another, with the site's dice seeded and its mail caught."""

from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import product
from random import Random
from typing import NamedTuple

import pytest
from django.db import transaction
from django.test import override_settings

from campaigns.config import mail_server
from campaigns.core import commit
from campaigns.notifications import smtp
from campaigns.notifications.delivery import Reply
from tests.support.clock import stop_clock
from tests.support.simulation.group import Group
from tests.support.simulation.people import Message

MEDDLING = 0.06  # the chance that the GM interferes before a visit or a time that is set
_BACKUPS = 0.15  # the chance of a backup after one


class Style(NamedTuple):
    when_ready: str
    deadline: str
    goal: str


STYLES = [
    Style(when_ready, deadline, goal)
    for goal, deadline, when_ready in product(
        ("balanced", ""), ("repeating", "single", "none"), ("week", "activity", "wait")
    )
]


def play(style, seed, weeks, meddling=MEDDLING):
    """Returns the counts of one group's game, and leaves nothing in the database."""
    with _site(seed) as (patch, clock):
        group = Group(style, clock, Random(f"people {seed}"), meddling)

        def catch(address, subject, body, *_):
            group.deliver(address, Message(subject, body))
            return Reply()

        patch.setattr(smtp, "send", catch)
        group.begin()
        group.gm.back_up()
        while group.counts["weeks"] < weeks:
            group.take_turn()
            if group.random.random() < _BACKUPS:
                group.gm.back_up()
        group.table.assert_adds_up()
    return _counts_of(group)


@contextmanager
def _site(seed):
    options = {"MAIL_SERVER": mail_server.options("smtp://mail.test"), "ALLOWED_HOSTS": ["testserver"]}
    with pytest.MonkeyPatch.context() as patch, override_settings(**options), transaction.atomic():
        clock, dice = stop_clock(patch), Random(f"dice {seed}")
        clock.now = datetime(2031, 3, 3, 12, tzinfo=UTC)
        for name in ("random", "getrandbits"):  # every other method draws from these
            patch.setattr(commit.DICE, name, getattr(dice, name))
        yield patch, clock
        transaction.set_rollback(True)


def _counts_of(group):
    counts = group.counts + Counter({f"GM's {name}": count for name, count in group.gm.counts.items()})
    for player in group.players:
        counts.update({f"players' {name}": count for name, count in player.counts.items()})
    counts["players' weeks"] = counts["weeks"] * len(group.players)
    return counts
