"""A campaign's webhook in the database. Players' pages notice none of these writes."""

from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from campaigns import models
from campaigns.core.reader import uncached_reader
from campaigns.core.writer import CampaignWriter
from campaigns.notifications import discord
from campaigns.notifications.awaited import current_news
from campaigns.notifications.delivery import LOSS_SHOWN_FOR, Reply
from campaigns.notifications.news import News
from campaigns.notifications.outbox import notices_for
from campaigns.write import write_campaign
from rebellion.errors import IllegalError


class Status(NamedTuple):
    """All that a page may know of a webhook."""

    pk: int
    failure: str
    suspended: bool
    lost: str  # why a recent message was given up, which a later one that arrives does not undo


def status(campaign_id: int) -> Status | None:
    given_up = models.Notice.objects.filter(~Q(failure=""), ~Q(kind="test"), webhook=OuterRef("pk"), is_done=True)
    lost = given_up.filter(due__gt=timezone.now() - LOSS_SHOWN_FOR).order_by("-due").values("failure")[:1]
    webhook = models.Webhook.objects.filter(campaign=campaign_id).annotate(lost=Subquery(lost))
    row = webhook.values_list("pk", "failure", "suspended", "lost").first()
    return Status(*row[:3], row[3] or "") if row else None


@sensitive_variables()
def save(writer: CampaignWriter, url: str) -> None:
    """As a new row, so that nothing meant for the old channel reaches the new one."""
    remove(writer)
    if not discord.path_of(url):
        raise IllegalError(
            "That is not the address of a Discord webhook, which starts with https://discord.com/api/webhooks/.", "url"
        )
    row = models.Webhook.objects.create(campaign=writer.campaign, url=url)
    for notice in notices_for(writer, row.pk, current_news(writer, uncached_reader(writer, is_gm=False))):
        if notice.webhook_id:
            notice.is_done = True  # how things stand already is no news
            notice.save()


def remove(writer: CampaignWriter) -> None:
    writer.require_gm()
    models.Webhook.objects.filter(campaign=writer.campaign).delete()


def send_test(writer: CampaignWriter) -> None:
    """It also tries a suspended webhook once more, and ends the wait of messages that have failed."""
    writer.require_gm()
    if not (found := status(writer.campaign.pk)):
        raise IllegalError("There is no webhook to test.")
    models.Webhook.objects.filter(pk=found.pk).update(suspended=False)
    waiting = models.Notice.objects.filter(webhook=found.pk, is_done=False)
    waiting.update(due=timezone.now())
    if not waiting.filter(kind="test").exists():
        test = News("test", writer.campaign.week, str(writer.campaign.revision), ())
        models.Notice.objects.bulk_create(notices_for(writer, found.pk, [test]))


def record_reply(webhook: models.Webhook, reply: Reply) -> None:
    """A change refreshes the GM's open pages. Discord may restrict a host that goes on calling a deleted webhook."""
    changed = models.Webhook.objects.filter(pk=webhook.pk).exclude(failure=reply.failure, suspended=reply.is_gone)
    if changed.exists():
        with write_campaign(webhook.campaign_id, None):
            changed.update(failure=reply.failure, suspended=reply.is_gone)
            if reply.is_gone:
                models.Notice.objects.filter(webhook=webhook).update(is_done=True)
