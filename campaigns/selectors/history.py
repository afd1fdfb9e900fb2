"""The log, as pages show it. It is read, never replayed."""

from itertools import groupby
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from campaigns import models
from campaigns.services.desk import Desk
from rebellion.log import Entry
from rebellion.sheet import Sheet
from rebellion.words import listed

WEEKS_A_PAGE = 12
_CLOSING = ("supporters", "treasury", "notoriety")


class Part(NamedTuple):
    week: int
    phase: str
    rows: list[models.LogEntry]


class Figure(NamedTuple):
    name: str
    value: int
    change: int


class WeekRow(NamedTuple):
    number: int
    gist: str
    events: list[Entry]
    new_rank: int | None
    is_open: bool
    was_quiet: bool
    figures: list[Figure]
    parts: list[Part]


def visible(desk: Desk) -> QuerySet[models.LogEntry]:
    rows = desk.campaign.log.all()
    return rows if desk.is_gm else rows.filter(audience=models.LogEntry.Audience.ALL)


def parts(rows: list[models.LogEntry]) -> list[Part]:
    return [Part(*key, list(group)) for key, group in groupby(rows, lambda row: (row.week, row.entry.phase))]


def ledger(desk: Desk, length: int) -> list[Part]:
    """What stands of this week and the last, newest first."""
    rows = visible(desk).filter(week__range=(desk.campaign.week - 1, desk.campaign.week), undone=False)
    return parts(list(rows.order_by("-week", "-pk")[:length]))


def week_page(desk: Desk, number: str | None) -> tuple["Page[models.Week]", list[WeekRow]]:
    weeks = desk.campaign.weeks.filter(number__lte=desk.campaign.week).order_by("-number")
    page = Paginator(weeks, WEEKS_A_PAGE).get_page(number)
    shown = list(page)
    newest = shown[0].number
    entries: dict[int, list[models.LogEntry]] = {week.number: [] for week in shown}
    for row in visible(desk).filter(week__range=(shown[-1].number, newest)):
        entries[row.week].append(row)
    closing = desk.sheet if newest == desk.campaign.week else weeks.get(number=newest + 1).sheet
    rows = []
    for week in shown:
        rows.append(_week_row(week.sheet, closing, entries[week.number]))
        closing = week.sheet
    return page, rows


def _week_row(opening: Sheet, closing: Sheet, rows: list[models.LogEntry]) -> WeekRow:
    standing = [row.entry for row in rows if not row.undone]
    is_open = closing.week == opening.week
    orders = list(dict.fromkeys(entry.title for entry in standing if entry.kind == "order"))
    return WeekRow(
        opening.week,
        f"{listed(orders)}."
        if orders
        else "No order has been carried out yet."
        if is_open
        else "The rebellion took no action.",
        [entry for entry in standing if entry.kind == "event"],
        closing.rank if closing.rank > opening.rank else None,
        is_open,
        closing.quiet and not is_open,
        [Figure(name, getattr(closing, name), getattr(closing, name) - getattr(opening, name)) for name in _CLOSING],
        parts(rows),
    )
