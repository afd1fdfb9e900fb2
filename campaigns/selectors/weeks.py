"""The campaign week by week: its figures, and what each week came to."""

from collections import defaultdict
from typing import NamedTuple

from campaigns import models
from campaigns.selectors import history
from campaigns.services.desk import Desk
from rebellion import standing
from rebellion.events import EVENTS
from rebellion.events.base import Event
from rebellion.telling import summary

_CLOSING = ("supporters", "treasury", "notoriety")


class Figures(NamedTuple):
    """At a week's opening, or now."""

    rank: int
    supporters: int
    treasury: int
    notoriety: int
    danger: int
    last_events: str
    quiet: bool


class Span(NamedTuple):
    number: int
    opening: Figures
    closing: Figures
    own_summary: str
    is_open: bool

    @property
    def events(self) -> list[Event]:
        return [EVENTS[id] for id in self.closing.last_events.split()]

    @property
    def new_rank(self) -> int | None:
        return self.closing.rank if self.closing.rank > self.opening.rank else None

    @property
    def figures(self) -> list[tuple[str, int, int]]:
        """Each at the close, with its change."""
        return [(name, now := getattr(self.closing, name), now - getattr(self.opening, name)) for name in _CLOSING]


class WeekRow(NamedTuple):
    span: Span
    summary: str
    rows: list[models.LogEntry]
    notes: list[models.JournalNote]

    @property
    def parts(self) -> list[history.Part]:
        return history.parts(self.rows)


def spans(desk: Desk, first: int = 0, last: int | None = None) -> list[Span]:
    """Oldest first."""
    current = desk.campaign.week
    weeks = desk.campaign.weeks.filter(number__range=(min(first, current + 1), min((last or current) + 1, current)))
    rows = list(weeks.values_list("number", "summary", "danger_effects", *Figures._fields))
    figures = {row[0]: Figures(*row[3:]) for row in rows}
    if not desk.is_gm and desk.hidden:
        swayed = [row[0] for row in rows if row[2] and desk.hidden.intersection(map(int, row[2].split()))]
        for week in weeks.filter(number__in=swayed):
            figures[week.number] = figures[week.number]._replace(danger=standing.danger(desk.as_known(week.sheet)))
    now = desk.sheet
    today = (now.rank, now.supporters, now.treasury, now.notoriety, standing.danger(now), " ".join(now.turn.events))
    figures[current + 1] = Figures(*today, quiet=False)
    return [
        Span(number, figures[number], figures[number + 1], own, number == current)
        for number, own, *_ in rows
        if number <= (last or current)
    ]


def told(desk: Desk, shown: list[Span], *, whole: bool) -> list[WeekRow]:
    """Unless `whole`, a week has only the entries that its summary needs."""
    if not shown:
        return []
    first, last = shown[0].number, shown[-1].number
    log = desk.campaign.log.all() if whole else desk.campaign.log.filter(kind__in=("order", "event"), undone=False)
    entries, notes = history.in_weeks(desk, first, last, log), defaultdict(list)
    journal = desk.campaign.journal.filter(week__gte=first)
    for note in journal if last == desk.campaign.week else journal.filter(week__lte=last):
        notes[min(note.week, last)].append(note)
    return [
        WeekRow(span, _summary(span, entries[span.number]), entries[span.number], notes[span.number]) for span in shown
    ]


def week(desk: Desk, number: int) -> WeekRow | None:
    return next(iter(told(desk, spans(desk, number, number) if number else [], whole=True)), None)


def _summary(span: Span, rows: list[models.LogEntry]) -> str:
    return span.own_summary or summary(
        [row.entry for row in rows if not row.undone], span.new_rank, is_open=span.is_open
    )
