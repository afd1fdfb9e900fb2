"""When a deadline comes, and what follows it."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec.structs import replace

from campaigns.models.pace import Pace

REPEATS = {1: "Every day", 2: "Every two days", 3: "Every three days", 7: "Every week", 14: "Every two weeks"}
YEARS = range(2000, 2200)
_LONGEST_WARNING = timedelta(days=1)


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def local_time(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None)


def with_reminder(pace: Pace, now: datetime) -> Pace:
    """A day before the deadline, or halfway to it if that is later."""
    due = pace.deadline
    return replace(pace, remind_at=due - min(_LONGEST_WARNING, (due - now) / 2) if due else None)


def after_passing(pace: Pace, now: datetime) -> Pace:
    """However many repeats were missed, they count as one."""
    return _first_after(replace(pace, extended=None), now, now)


def for_new_week(pace: Pace, now: datetime) -> Pace:
    """A single deadline ends with its week. A repeat is skipped if less than half its interval is left."""
    return _first_after(replace(pace, due_week=pace.week), now + timedelta(days=pace.every) / 2, now)


def _first_after(pace: Pace, moment: datetime, now: datetime) -> Pace:
    if not pace.every:
        pace = replace(pace, due=None)
    while pace.due and pace.usual_deadline and pace.usual_deadline <= moment:
        pace = replace(pace, due=pace.due + timedelta(days=pace.every))
    return with_reminder(pace, now)
