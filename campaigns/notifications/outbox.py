"""Notices are queued in the game's own transaction, so one exists only if its change was saved."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from campaigns import models
from campaigns.chronicle import recap
from campaigns.core.reader import CampaignReader, uncached_reader
from campaigns.core.state import CampaignState
from campaigns.core.writer import CampaignWriter
from campaigns.notifications import mail
from campaigns.notifications.awaited import current_news
from campaigns.notifications.news import AWAITING, News, digest
from campaigns.resolution import catch_up

MAX_STORIES = 3  # of one catch-up; after more weeks, only the last gets its story
_WHILE_CATCHING_UP = timedelta(seconds=10)  # long enough for the next week to replace the notice
_KEPT = timedelta(days=30)


def queue_news(writer: CampaignWriter, began: datetime) -> None:
    """At the end of every write. What is queued or sent already has the same key, and is passed over."""
    webhook = models.Webhook.objects.filter(campaign=writer.campaign, suspended=False).values_list("pk", flat=True)
    webhook_id = webhook.first() if writer.may_have(models.Webhook) else None
    if not (webhook_id or (mail.is_on() and any(mail.can_reach(row.user) for row in writer.memberships))):
        return
    guest = uncached_reader(writer, is_gm=False)
    _queue_story(writer, guest, webhook_id, began)
    notices = list(notices_for(writer, webhook_id, current_news(writer, guest)))
    sent = models.Notice.objects.filter(campaign=writer.campaign, kind__in=AWAITING, is_done=True, failure="")
    sent.exclude(key__in=[notice.key for notice in notices]).delete()
    _insert(notices)


def notices_for(state: CampaignState, webhook_id: int | None, found: Iterable[News]) -> Iterator[models.Notice]:
    """One for the channel, and one for each reader who wants it by e-mail."""
    rows = {row.user_id: row for row in state.memberships}
    for news in found:
        readers = [each.user_id for each in news.readers if mail.is_wanted(rows[each.user_id], news.kind)]
        for hook, user in [*([(webhook_id, None)] if webhook_id else []), *((None, user) for user in readers)]:
            yield models.Notice(
                key=digest((state.campaign.pk, hook, user, news.kind, news.week, news.subject)),
                campaign=state.campaign,
                webhook_id=hook,
                user_id=user,
                kind=news.kind,
                week=news.week,
                subject=news.subject,
            )


def _insert(notices: Iterable[models.Notice]) -> None:
    models.Notice.objects.bulk_create(notices, ignore_conflicts=True)


def _queue_story(writer: CampaignWriter, guest: CampaignReader, webhook_id: int | None, began: datetime) -> None:
    """If this write ended a week. One that is undone and ends the same way is no news."""
    ended = writer.campaign.week - 1
    fresh = writer.campaign.log.filter(kind="week", week=ended, undone=False, created__gte=began)
    if not fresh.exists():
        return
    progress = catch_up.progress(writer)
    found, first = [News("story", ended, digest(recap.recap(guest, ended)), guest.memberships)], ended
    is_long = bool(progress and progress.row.weeks > MAX_STORIES)
    if progress and is_long and progress.played > 1:
        first = progress.row.first_week
        found.insert(0, News("played", ended, str(first), guest.memberships))
    notices = list(notices_for(writer, webhook_id, found))
    if progress and is_long and not progress.is_over:
        for notice in notices:
            notice.due += _WHILE_CATCHING_UP
    older = models.Notice.objects.filter(campaign=writer.campaign, kind__in=("story", "played"), week__gte=first)
    older.filter(is_done=False).exclude(key__in=[notice.key for notice in notices]).delete()
    _insert(notices)


def delete_old_notices() -> None:
    """Those that were sent in a week that is still being played are kept, or they would be sent again."""
    may_go = Q(is_done=False) | Q(campaign=None) | Q(week__lt=F("campaign__week") - 1)
    models.Notice.objects.filter(may_go, created__lt=timezone.now() - _KEPT).delete()
