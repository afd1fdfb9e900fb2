"""The write that the background loop makes when a campaign's time has come."""

from datetime import timedelta

from django.utils import timezone

from campaigns import models
from campaigns.core.writer import CampaignWriter
from campaigns.resolution import catch_up
from campaigns.write import write_campaign
from rebellion.errors import IllegalError

_AFTER_ERROR = timedelta(minutes=1)


def run_next_due() -> bool:
    """For the background loop: one campaign's deadline, reminder or week of catching up. False if none is due."""
    now = timezone.now()
    due = models.Campaign.objects.filter(next_run__lte=now).order_by("next_run")
    if (campaign_id := due.values_list("pk", flat=True).first()) is None:
        return False
    try:
        with write_campaign(campaign_id, None) as writer:  # `apply_pace` runs as it ends
            _catch_up_a_week(writer)
    except Exception:
        due.filter(pk=campaign_id).update(next_run=now + _AFTER_ERROR)  # or it would hold up every other campaign
        raise
    return True


def _catch_up_a_week(writer: CampaignWriter) -> None:
    progress = catch_up.progress(writer)
    if not (progress and progress.can_go_on) or writer.campaign.deleted:
        return
    try:
        with writer.savepoint():
            catch_up.play_week(writer)
    except IllegalError:
        catch_up.set_held(writer, is_held=True)
