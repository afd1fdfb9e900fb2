"""Since you were last here."""

from typing import NamedTuple

from campaigns import models
from campaigns.selectors import history
from campaigns.services import presence
from campaigns.services.desk import Desk
from rebellion.log import Change

_MOST = 8
_NOTABLE = ("event", "adjustment", "answer", "order", "undo")


class News(NamedTuple):
    first_week: int
    weeks: int
    changes: list[Change]
    rows: list[models.LogEntry]
    more: bool
    notes: int


def news(desk: Desk) -> News | None:
    if not (then := presence.missed_since(desk)):
        return None
    sheet, log = desk.sheet, desk.campaign.log.filter(pk__gt=then.entry, undone=False, kind__in=_NOTABLE)
    rows = list(history.each_readable(desk, history.for_audience(desk, log).order_by("-pk")[:200]))
    chosen = sorted(rows, key=lambda row: row.entry.kind != "event")[:_MOST]
    changes = [
        Change(name, was, getattr(sheet, name)) for name, was in then.figures.items() if was != getattr(sheet, name)
    ]
    notes = desk.campaign.journal.filter(pk__gt=then.note).exclude(author=desk.user).count()
    if not (rows or changes or notes):
        return None
    chosen.sort(key=lambda row: row.pk)
    return News(min(then.week, sheet.week), max(sheet.week - then.week, 0), changes, chosen, len(rows) > _MOST, notes)
