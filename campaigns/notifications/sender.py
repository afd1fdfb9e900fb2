"""Sends what is in the outbox. A crash may repeat a message, but never loses one."""

import logging
import traceback
from datetime import datetime, timedelta

from django.db import Error
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns import models
from campaigns.core.transactions import snapshot, write_once
from campaigns.notifications import composing, presence, webhooks
from campaigns.notifications.delivery import Reply

LEASE = timedelta(seconds=30)
_LONGEST_BACK_OFF, _LONGEST_WAIT = 5 * 60, 24 * 60 * 60  # in seconds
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


def _due(now: datetime) -> QuerySet[models.Notice]:
    """A channel's messages keep their order."""
    waiting = models.Notice.objects.filter(is_done=False)
    earlier = waiting.filter(webhook=OuterRef("webhook"), pk__lt=OuterRef("pk")).exclude(presence.is_delayed(now))
    return waiting.filter(Q(lease=None) | Q(lease__lte=now), ~Exists(earlier), due__lte=now)


def _claim(notice: models.Notice) -> bool:
    as_read = {name: getattr(notice, name) for name in ("pk", "lease", "attempts", "parts_sent", "is_done")}
    with write_once():
        return bool(models.Notice.objects.filter(**as_read).update(lease=timezone.now() + LEASE))


def _drop(notice: models.Notice) -> None:
    """It is deleted, since it may become true again. If a write has come between, it is judged once more."""
    row = models.Notice.objects.filter(pk=notice.pk)
    with write_once():
        campaign = models.Campaign.objects.select_for_update().filter(pk=notice.campaign_id or 0)  # waits for a write
        if not notice.campaign or campaign.filter(revision=notice.campaign.revision).exists():
            row.delete()
        row.update(lease=None)


def _record(notice: models.Notice, reply: Reply, parts: int) -> None:
    row = models.Notice.objects.filter(pk=notice.pk)
    with write_once():
        row.update(failure=reply.failure)
        if reply.may_retry:
            back_off = min(2 ** min(notice.attempts + 1, 16), _LONGEST_BACK_OFF)
            due = timezone.now() + timedelta(seconds=max(back_off, min(reply.retry_after, _LONGEST_WAIT)))
            row.update(lease=None, attempts=notice.attempts + 1, due=due)
            if reply.is_outage:  # or each of them would wait out its own timeout
                models.Notice.objects.filter(is_done=False, webhook=None, due__lt=due).update(due=due)
        else:
            sent = notice.parts_sent + 1
            row.update(lease=None, attempts=0, parts_sent=sent, is_done=bool(reply.failure) or sent >= parts)
    if notice.webhook:
        webhooks.record_reply(notice.webhook, reply)
    elif reply.failure:
        _log.error(
            "An e-mail was not sent%s. %s", ", and will be tried again" if reply.may_retry else "", reply.failure
        )
