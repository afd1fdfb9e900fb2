"""A week's story may replace an earlier one, and its notice also says that the next orders are open."""

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import models
from campaigns.notifications.news import KEPT


def sent_stories(campaign: models.Campaign, notice: models.Notice) -> QuerySet[models.Notice]:
    """Of that notice's week, to its reader."""
    same_reader = models.Notice.objects.filter(campaign=campaign, webhook=notice.webhook_id, user=notice.user_id)
    return same_reader.filter(kind="story", week=notice.week, is_done=True, parts_sent__gt=0, failure="")


def replaces_a_story(campaign: models.Campaign, notice: models.Notice) -> bool:
    """The outbox forgets what it sent long ago, and then the log's struck end of that week has to do."""
    old_ends = campaign.log.filter(kind="week", week=notice.week, undone=True, created__lt=timezone.now() - KEPT)
    return sent_stories(campaign, notice).exists() or old_ends.exists()


def forget_replaced(campaign: models.Campaign, notice: models.Notice) -> None:
    """Only the last story that its reader got is no news, even if the week now ends as it first did."""
    sent = sent_stories(campaign, notice)
    if last := sent.last():
        sent.exclude(pk=last.pk).delete()


def join_open_orders(campaign: models.Campaign, notices: list[models.Notice]) -> None:
    """A notice of open orders counts as sent if its reader is about to get the story of the week before."""
    if not (opened := [notice for notice in notices if notice.kind == "open"]):
        return
    stories = models.Notice.objects.filter(campaign=campaign, kind="story", week=campaign.week - 1)
    readers = set(stories.filter(is_done=False, lease=None, parts_sent=0).values_list("webhook", "user"))
    for notice in opened:
        notice.is_done = (notice.webhook_id, notice.user_id) in readers


def release_open_orders(story: models.Notice) -> None:
    """The story was given up, so the open orders that it carried go alone."""
    same_reader = models.Notice.objects.filter(campaign=story.campaign_id, webhook=story.webhook_id, user=story.user_id)
    same_reader.filter(kind="open", week=story.week + 1, parts_sent=0, failure="").update(is_done=False)
