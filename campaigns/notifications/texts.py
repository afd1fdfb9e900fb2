"""The words of each notice. They are made from what a player sees, except for the reason in a GM's e-mail."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings
from django.urls import reverse

from campaigns.chronicle import recap
from campaigns.chronicle.recap import as_markdown
from campaigns.core.reader import CampaignReader
from campaigns.notifications.news import News
from rebellion.words import listed

_TO_ITS_READERS = ("deadline", "roll", "choice", "displaced")
_SENTENCES = {
    "open": "orders are open for week {week}",
    "deadline": "the deadline for week {week} is near, and you are not ready",
    "moved": "the deadline for week {week} has changed",
    "roll": "your roll is wanted",
    "choice": "your choice is wanted",
    "displaced": "an order of yours is void or has lost its slot, so you are no longer ready",
    "ready": "everyone is ready for week {week}",
    "waits": "week {week} waits for the GM",
    "story": "the story of week {week}",
    "played": "weeks {subject} to {week} have been played",
    "test": "this is a test. News of the rebellion will arrive here",
}


class Post(NamedTuple):
    text: str
    mentions: list[str]


class Email(NamedTuple):
    subject: str
    body: str
    path: str  # of the page that it links to


def for_discord(guest: CampaignReader, news: News, discord_ids: Mapping[int, str]) -> Post:
    """`discord_ids` is by the user's key. A message mentions only those whose turn it is."""
    if news.kind == "story":
        return Post(recap.recap(guest, news.week), [])
    text, mentions = f"{_sentence(news)}.", list[str]()
    if news.kind in (*_TO_ITS_READERS, "waits"):
        mentions = list(dict.fromkeys(id for each in news.readers if (id := discord_ids.get(each.user_id))))
    if news.kind in _TO_ITS_READERS:
        names = (f"<@{id}>" if (id := discord_ids.get(m.user_id)) else as_markdown(m.name) for m in news.readers)
        text = f"{listed(names)}, {text}"
    elif mentions:
        text += " " + " ".join(f"<@{id}>" for id in mentions)
    if due := _deadline(guest, news):
        text += f" Orders are due <t:{int(due.timestamp())}:F>."  # Discord shows each reader their own time
    link = f" <{settings.PUBLIC_URL}{_path(guest, news)}>" if settings.PUBLIC_URL else ""
    return Post(f"**{as_markdown(guest.campaign.name)}**: {text}{link}", mentions)


def for_email(guest: CampaignReader, news: News, zone: str) -> Email:
    """With no `zone`, a deadline is given in the GM's."""
    sentence = _sentence(news)
    body = f"{sentence[0].upper()}{sentence[1:]}."
    if news.kind == "story":
        body = recap.plain_story(guest, news.week)
    elif news.detail:
        body += f" It has stopped at {news.detail}."
    elif due := _deadline(guest, news):
        zone = zone or guest.pace.zone
        local = due.astimezone(ZoneInfo(zone))
        body += f" Orders are due on {local:%A} {local.day} {local:%B at %H:%M} ({zone})."
    return Email(f"{guest.campaign.name}: {sentence}", body, _path(guest, news))


def _sentence(news: News) -> str:
    return _SENTENCES[news.kind].format(week=news.week, subject=news.subject)


def _deadline(guest: CampaignReader, news: News) -> datetime | None:
    return (
        guest.pace.deadline
        if news.kind in ("open", "deadline", "moved", "roll") and not guest.pace.is_overdue
        else None
    )


def _path(guest: CampaignReader, news: News) -> str:
    return reverse("chronicle" if news.kind == "played" else "week", args=[guest.campaign.pk])
