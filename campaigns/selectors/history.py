"""The log, as pages show it. It is read, never replayed."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from campaigns import models
from campaigns.services.desk import Desk
from rebellion.log import Entry
from rebellion.secrecy import players_entry
from rebellion.sheet import Sheet
from rebellion.words import listed

WEEKS_A_PAGE = 12
_CLOSING = ("supporters", "treasury", "notoriety")


class Part(NamedTuple):
    week: int
    phase: str
    rows: list[models.LogEntry]


class Link(NamedTuple):
    text: str
    entry: int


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


def readable(desk: Desk, rows: QuerySet[models.LogEntry]) -> list[models.LogEntry]:
    """The one way from the log to a page. What is hidden is looked up now, so a reveal reaches back."""
    if desk.is_gm:
        return list(rows)
    found = []
    for row in rows.filter(audience=models.LogEntry.Audience.ALL):
        if seen := players_entry(row.entry, desk.hidden):
            row.entry = seen
            found.append(row)
    return found


def corrections(desk: Desk) -> dict[int, list[Link]]:
    """For each entry, the links to those that it corrects or is corrected by."""
    fixes = readable(desk, desk.campaign.log.filter(corrects__isnull=False, undone=False))
    wrong = {row.pk: row for row in readable(desk, desk.campaign.log.filter(pk__in=[f.corrects_id for f in fixes]))}
    links = defaultdict(list)
    for fix in fixes:
        if old := wrong.get(fix.corrects_id or 0):
            links[fix.pk].append(Link(f"Corrects {old.entry.title} of week {old.week}", old.pk))
            links[old.pk].append(Link(f"Corrected in week {fix.week}", fix.pk))
    return links


def page_of(desk: Desk, week: int) -> int:
    return max(desk.campaign.week - week, 0) // WEEKS_A_PAGE + 1


def parts(rows: list[models.LogEntry]) -> list[Part]:
    return [Part(*key, list(group)) for key, group in groupby(rows, lambda row: (row.week, row.entry.phase))]


def ledger(desk: Desk, length: int) -> list[Part]:
    """What stands of this week and the last, newest first."""
    rows = desk.campaign.log.filter(week__range=(desk.campaign.week - 1, desk.campaign.week), undone=False)
    return parts(readable(desk, rows.order_by("-week", "-pk"))[:length])


def week_page(desk: Desk, number: str | int | None) -> tuple["Page[models.Week]", list[WeekRow]]:
    weeks = desk.campaign.weeks.filter(number__lte=desk.campaign.week).order_by("-number")
    page = Paginator(weeks, WEEKS_A_PAGE).get_page(number)
    shown = list(page)
    newest = shown[0].number
    entries: dict[int, list[models.LogEntry]] = {week.number: [] for week in shown}
    log = desk.campaign.log.filter(week__gte=shown[-1].number).order_by("week", "pk")
    # What was written in a week that has since been undone follows the current one.
    for row in readable(desk, log if newest == desk.campaign.week else log.filter(week__lte=newest)):
        entries[min(row.week, newest)].append(row)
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
