"""Sends what is in the outbox. A crash may repeat a message, but never loses one."""

import logging
import traceback
from datetime import datetime, timedelta

from django.db import Error
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns import models
from campaigns.core.transactions import snapshot, write_once
from campaigns.notifications import composing, failures, presence, smtp, stories, webhooks
from campaigns.notifications.delivery import Reply
from campaigns.notifications.news import AWAITING

LEASE = timedelta(seconds=30)
_LONGEST_WAIT = 24 * 60 * 60  # in seconds
_LOST_WITH_AN_OUTAGE = timedelta(days=1)
_log = logging.getLogger(__name__)


def send_next() -> bool:
    """For the background loop: one message, or one part of a long one. False if none is due."""
    notice = _due(timezone.now()).select_related("campaign", "webhook", "user").order_by("due", "pk").first()
    if not notice:
        return False
    if not _claim(notice):
        return True  # another process has it
    try:
        with snapshot():
            parts = composing.parts_of(notice)
        if not parts:
            _drop(notice)
            return True
        reply = parts[min(notice.parts_sent, len(parts) - 1)]()
    except Error:
        raise  # it is tried again when its lease is over
    except Exception as error:
        # Not the error's own text, which could quote the webhook's address.
        frames = "".join(traceback.format_tb(error.__traceback__))
        _log.error("Notice %s failed: %s\n%s", notice.pk, type(error).__name__, frames)
        parts, reply = [], Reply("Something went wrong on this site. Its log says where.")
    _record(notice, reply, len(parts))
    return True


def retry_failed_mail() -> None:
    """For the site's start, which may have brought new settings for the mail server."""
    with write_once():
        _bring_back_lost_mail()
        _waiting_mail().filter(Q(waits_for_server=True) | Q(attempts__gt=0)).update(due=timezone.now())


def _bring_back_lost_mail() -> None:
    """A week may still wait for someone whose notice an outage lost. What is out of date is dropped at its turn."""
    lost = models.Notice.objects.filter(is_done=True, webhook=None, waits_for_server=True).exclude(failure="")
    last_story = Q(kind="story", week=F("campaign__week") - 1)  # it carries the open orders
    lost.filter(last_story | Q(kind__in=("open", "ready", "todo", *AWAITING))).update(
        is_done=False, attempts=0, parts_sent=0
    )


def _waiting_mail() -> QuerySet[models.Notice]:
    return models.Notice.objects.filter(is_done=False, webhook=None)


def _due(now: datetime) -> QuerySet[models.Notice]:
    """A channel's messages keep their order."""
    waiting = models.Notice.objects.filter(is_done=False)
    earlier = waiting.filter(webhook=OuterRef("webhook"), pk__lt=OuterRef("pk")).exclude(presence.is_delayed(now))
    return waiting.filter(Q(lease=None) | Q(lease__lte=now), ~Exists(earlier), due__lte=now)


def _claim(notice: models.Notice) -> bool:
    as_read = {name: getattr(notice, name) for name in ("pk", "lease", "attempts", "parts_sent", "is_done")}
    lease = LEASE if notice.webhook else LEASE + timedelta(seconds=smtp.longest_exchange())
    with write_once():
        return bool(models.Notice.objects.filter(**as_read).update(lease=timezone.now() + lease))


def _drop(notice: models.Notice) -> None:
    """It is deleted, since it may become true again. If a write has come between, it is judged once more."""
    row = models.Notice.objects.filter(pk=notice.pk)
    with write_once():
        campaign = models.Campaign.objects.select_for_update().filter(pk=notice.campaign_id or 0)  # waits for a write
        if not notice.campaign or campaign.filter(revision=notice.campaign.revision).exists():
            row.delete()
        row.update(lease=None)


def _record(notice: models.Notice, reply: Reply, parts: int) -> None:
    row, due = models.Notice.objects.filter(pk=notice.pk), _next_try(notice, reply)
    with write_once():
        row.update(lease=None, failure=reply.failure, waits_for_server=reply.is_outage)
        if due:
            row.update(attempts=notice.attempts + 1, due=due)
        else:
            sent, is_lost = notice.parts_sent + 1, bool(reply.failure) and not reply.is_unconfirmed
            row.update(attempts=0, parts_sent=sent, is_done=is_lost or sent >= parts)
            if is_lost and notice.kind == "story" and not reply.is_outage:
                stories.release_open_orders(notice)
        if not notice.webhook:
            failures.record([notice], reply)
            _apply_to_other_mail(reply, due)
    if notice.webhook:
        webhooks.record_reply(notice.webhook, reply)
    elif reply.failure:
        _log.error("An e-mail failed, and %s be tried again. %s", "will" if due else "will not", reply.failure)


def _next_try(notice: models.Notice, reply: Reply) -> datetime | None:
    if notice.attempts >= len(reply.waits):
        return None
    return timezone.now() + timedelta(seconds=max(reply.waits[notice.attempts], min(reply.retry_after, _LONGEST_WAIT)))


def _apply_to_other_mail(reply: Reply, next_try: datetime | None) -> None:
    """In an outage one e-mail is tried for all, or each would wait out its own timeout and its own tries."""
    now, held = timezone.now(), _waiting_mail().filter(waits_for_server=True)
    if not reply.is_outage:
        _bring_back_lost_mail()
        held.update(waits_for_server=False, due=now)
    elif next_try:
        behind = _waiting_mail().filter(due__lte=now, waits_for_server=False, lease=None)
        failures.record(behind, reply)
        behind.update(waits_for_server=True)
        held.filter(due__lt=next_try).update(due=next_try)
    else:
        held.filter(created__lt=now - _LOST_WITH_AN_OUTAGE).update(is_done=True, due=now, failure=reply.failure)
