"""A write to a campaign, from its lock to its notices. There is no other way to change one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns import models
from campaigns.core import visibility
from campaigns.core.transactions import NO_FORM, SentForm, time_limit, write_once
from campaigns.core.writer import CampaignWriter, open_writer
from campaigns.notifications.outbox import WriteStart, queue_news
from campaigns.orders.readiness import clear_ready_if_displaced
from campaigns.pace.runner import apply_pace


@contextmanager
def write_campaign(campaign_id: int, user: models.User | None, form: SentForm = NO_FORM) -> Iterator[CampaignWriter]:
    """One transaction, in which the caller runs a service. With no `user`, the site itself is acting.

    Raises Membership.DoesNotExist for an outsider, and the errors of `write_once`.
    """
    with write_once(form) as receipt, time_limit():
        # This is the lock on both databases, so nothing is read before it.
        if not models.Campaign.objects.filter(pk=campaign_id).update(revision=F("revision") + 1):
            raise models.Membership.DoesNotExist
        began = timezone.now()
        with open_writer(campaign_id, user) as writer:
            start = WriteStart(began, writer.membership_id, writer.campaign.finished)
            before = visibility.before_write(writer) if writer.is_gm else None  # that a player acted is no secret

            yield writer

            if transaction.get_rollback():
                return
            receipt.next_url = writer.next_url or receipt.next_url
            with writer.acting_as(None):
                # Who is ready decides what the site resolves, and that decides the news.
                clear_ready_if_displaced(writer)
                apply_pace(writer)
                queue_news(writer, start)
            if before:
                visibility.store_digest(writer, before)
