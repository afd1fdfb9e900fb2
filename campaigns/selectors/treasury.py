"""The treasury ledger: every coin in and out."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from campaigns import models
from campaigns.selectors import history
from campaigns.services.desk import Desk

A_PAGE = 100


class Movement(NamedTuple):
    row: models.LogEntry
    copper: int
    balance: int


class Account(NamedTuple):
    name: str
    deposits: int
    withdrawals: int

    @property
    def net(self) -> int:
        return self.deposits - self.withdrawals


def entries(desk: Desk) -> QuerySet[models.LogEntry]:
    """Every one of these can be read: what a hidden thing does to a figure shows, without its cause."""
    return history.for_audience(desk, desk.campaign.log.filter(undone=False).exclude(copper=0))


def movements(desk: Desk, rows: list[models.LogEntry]) -> list[Movement]:
    return [
        Movement(row, change.after - change.before, change.after)
        for row in history.each_readable(desk, rows)
        for change in row.entry.changes
        if change.figure == "treasury"
    ]


def opening(desk: Desk) -> tuple[int, int]:
    """The first week, and the treasury that it began with."""
    return desk.campaign.weeks.values_list("number", "treasury")[0]


def accounts(desk: Desk) -> list[Account]:
    transfers = entries(desk).filter(kind="transfer").order_by().values_list("members")
    paid, taken = Counter[int](), Counter[int]()
    sums = transfers.annotate(
        a=Sum("copper", filter=Q(copper__gt=0), default=0), b=Sum("copper", filter=Q(copper__lt=0), default=0)
    )
    for members, deposits, withdrawals in sums:
        for number in map(int, members.split()):
            paid[number] += int(deposits)
            taken[number] -= int(withdrawals)
    return [Account(o.name, paid[o.id], taken[o.id]) for o in desk.sheet.officers if o.is_pc or o.id in paid]
