"""When each member was last here, and how things stood then. It is no part of the game, so it raises no revision."""

from datetime import timedelta

from django.utils import timezone
from msgspec import Struct

from campaigns import models
from campaigns.models.frozen import freeze, thaw
from campaigns.services.desk import Desk

ABSENCE = timedelta(minutes=30)


class Mark(Struct):
    entry: int
    note: int
    week: int
    figures: dict[str, int]


def mark(desk: Desk) -> Mark:
    campaign = desk.campaign
    entry = campaign.log.filter(audience=models.LogEntry.Audience.ALL).values_list("pk", flat=True).last()
    figures = {name: getattr(desk.sheet, name) for name in ("rank", "supporters", "treasury", "notoriety")}
    return Mark(entry or 0, campaign.journal.values_list("pk", flat=True).last() or 0, campaign.week, figures)


def _was_away(member: models.Membership) -> bool:
    return member.seen_at is not None and timezone.now() - member.seen_at > ABSENCE


def missed_since(desk: Desk) -> Mark | None:
    stored = desk.member.seen if _was_away(desk.member) else desk.member.missed_since
    return thaw(stored, Mark) if stored else None


def is_here(desk: Desk, *, caught_up: bool = False) -> None:
    member, now = desk.member, freeze(mark(desk))
    missed = member.missed_since
    if _was_away(member):
        missed = member.seen if member.seen != now else None
    rows = models.Membership.objects.filter(pk=member.pk)
    rows.update(seen=now, seen_at=timezone.now(), missed_since=None if caught_up else missed)
