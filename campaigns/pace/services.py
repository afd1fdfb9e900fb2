"""Setting the pace, pausing it, and what each player chooses for themselves."""

from collections.abc import Collection

from django.utils import timezone
from msgspec.structs import replace

from campaigns import models
from campaigns.core.state import CampaignState
from campaigns.core.writer import CampaignWriter
from campaigns.models.frozen import freeze
from campaigns.models.pace import Pace
from campaigns.pace import deadlines
from rebellion import week
from rebellion.errors import IllegalError

WHEN_READY = {
    "wait": "It waits for the GM",
    "activity": "It resolves up to the Event phase",
    "week": "It resolves whole",
}
BY_HAND, BY_ERROR = "the GM", "an error"


def save_pace(writer: CampaignWriter, pace: Pace) -> None:
    writer.campaign.pace = freeze(pace)
    writer.campaign.save(update_fields=["pace"])


def set_pace(writer: CampaignWriter, pace: Pace) -> None:
    writer.require_gm()
    old, now = writer.pace, timezone.now()
    if pace.due and not pace.zone:
        raise IllegalError("Choose the time zone that the deadline is in.", "zone")
    if pace.every and not pace.due:
        raise IllegalError("Give the first deadline, from which it repeats.", "due")
    if pace.deadline != old.deadline:
        if pace.deadline and pace.deadline <= now:
            raise IllegalError("That time has passed in this time zone.", "due")
        # Once the orders are closed, a new deadline is for the next week.
        is_open = week.is_ahead(writer.full_sheet, writer.full_plan(), "order")
        pace = replace(deadlines.with_reminder(pace, now), due_week=pace.week + (not is_open), is_overdue=False)
    save_pace(writer, replace(pace, has_begun=pace.has_begun and pace.when_ready != "wait"))


def pause(writer: CampaignWriter, cause: str) -> None:
    """After the game has gone back, the site must not play the same weeks again unasked."""
    if (pace := writer.pace).is_on:
        save_pace(writer, replace(pace, paused=cause, due_week=min(pace.due_week, pace.week + 1)))


def pause_after_rewind(writer: CampaignWriter) -> None:
    """Nobody is ready any more, so the week waits for them again, even if the site had begun it."""
    if (pace := writer.pace).has_begun or pace.is_overdue:
        save_pace(writer, replace(pace, has_begun=False, is_overdue=False))
    pause(writer, "a rewind")


def pause_loaded_campaign(campaign: models.Campaign, cause: str) -> None:
    """For a campaign that was just imported or restored, and that nobody else can reach yet."""
    if (pace := CampaignState(campaign).pace).is_on:
        paused = freeze(replace(pace, paused=cause))
        models.Campaign.objects.filter(pk=campaign.pk).update(pace=paused, next_run=timezone.now())


def resume(writer: CampaignWriter) -> None:
    """A week that is back at its start waits for everyone again. One that is past its orders goes on."""
    writer.require_gm()
    pace, sheet, plan = writer.pace, writer.full_sheet, writer.full_plan()
    if not pace.paused:
        return
    writer.require_open()
    goes_on = (pace.has_begun and week.has_begun(sheet, plan)) or not week.is_ahead(sheet, plan, "order")
    goes_on = goes_on and pace.when_ready != "wait"
    save_pace(writer, replace(pace, paused="", has_begun=goes_on, is_overdue=pace.is_overdue and goes_on))


def set_away(writer: CampaignWriter, membership_ids: Collection[int]) -> None:
    """Those members are away, and no others."""
    writer.require_gm()
    writer.campaign.memberships.filter(pk__in=membership_ids).update(away=True)
    writer.campaign.memberships.exclude(pk__in=membership_ids).update(away=False)


def set_own_choices(writer: CampaignWriter, *, away: bool, rolls_own: bool) -> None:
    writer.campaign.memberships.filter(pk=writer.membership_id).update(away=away, rolls_own=rolls_own)
