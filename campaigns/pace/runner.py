"""What the site does by itself. All of it is inside a write, so it happens once, however many processes run."""

import logging
from datetime import datetime

from django.db import OperationalError
from django.utils import timezone
from msgspec.structs import replace

from campaigns.core.writer import CampaignWriter
from campaigns.models.frozen import thaw
from campaigns.models.pace import Pace
from campaigns.orders import suggestions
from campaigns.orders.readiness import is_everyone_ready, player_rows
from campaigns.pace import deadlines, services
from campaigns.pace.selectors import has_player_acted, stop_at
from campaigns.resolution import catch_up
from campaigns.resolution.services import follow_standing_answer, play_on
from rebellion.engine.questions import Choice, Skill

_log = logging.getLogger(__name__)


def apply_pace(writer: CampaignWriter) -> None:
    """At the end of every write: play on if that is due, and note when the background loop must come back."""
    campaign, now = writer.campaign, timezone.now()
    progress = catch_up.progress(writer)
    is_catching_up = bool(progress and not progress.is_over)
    if campaign.pace and not campaign.deleted:
        _move_deadline(writer, now, counts=not is_catching_up)
        if not is_catching_up:
            _resolve_or_pause(writer)
            _move_deadline(writer, now, counts=False)  # for the next week, if this one has just ended
    times = [time for time in (writer.pace.remind_at, writer.pace.deadline) if time and time > now]
    if progress and progress.can_go_on:
        times.append(now)
    next_run = None if campaign.deleted else min(times, default=None)
    if next_run != campaign.next_run:
        campaign.next_run = next_run
        campaign.save(update_fields=["next_run"])


def _may_run(writer: CampaignWriter) -> bool:
    return not (writer.pace.paused or writer.pace.is_held or writer.campaign.finished)


def _move_deadline(writer: CampaignWriter, now: datetime, *, counts: bool) -> None:
    """A deadline that has passed makes the week overdue only if it `counts`, and a player has acted in that week."""
    assert writer.campaign.pace
    stored, pace = thaw(writer.campaign.pace, Pace), writer.pace
    if pace.due_week < pace.week:
        pace = deadlines.for_new_week(pace, now)
    if pace.deadline and pace.deadline <= now:
        is_overdue = counts and _may_run(writer) and (pace.has_begun or has_player_acted(writer))
        pace = replace(deadlines.after_passing(pace, now), is_overdue=pace.is_overdue or is_overdue)
    if pace != stored:
        services.save_pace(writer, pace)


def _resolve_or_pause(writer: CampaignWriter) -> None:
    """A failure here must not lose the write that set it off."""
    try:
        with writer.savepoint():
            _resolve(writer)
    except OperationalError:
        raise  # the database is the trouble, and the write is sent again
    except Exception:
        _log.exception("Campaign %s could not resolve its week.", writer.campaign.pk)
        services.pause(writer, services.BY_ERROR)


def _resolve(writer: CampaignWriter) -> None:
    pace = writer.pace
    if pace.when_ready == "wait" or not _may_run(writer):
        return
    if not pace.has_begun:
        if not (pace.is_overdue or is_everyone_ready(writer.reader)) or not has_player_acted(writer):
            return
        is_anyone_missing = not all(row.membership.ready for row in player_rows(writer.reader))
        pace = replace(pace, has_begun=True, fills_slots=bool(pace.goal) and is_anyone_missing)
        services.save_pace(writer, pace)
        if pace.fills_slots:
            suggestions.restore_for_goal(writer)
    while writer.campaign.week == pace.week and not stop_at(writer, now := writer.attempt()):
        if now.step.id == "close" and pace.fills_slots and suggestions.fill_free_slots(writer, pace.goal):
            continue
        if now.pause and isinstance(now.pause.question, Choice | Skill):
            follow_standing_answer(writer, now)
        else:
            play_on(writer, "step")
