"""What people write about an event. No undo or rewind takes it back."""

from campaigns import models
from campaigns.core.history import EntryInfo
from campaigns.core.writer import CampaignWriter
from rebellion.errors import IllegalError

MAX_COMMENTS = 100


def add_comment(writer: CampaignWriter, event: EntryInfo, text: str) -> None:
    comments = models.EventComment.objects.filter(entry=event.pk)
    if comments.count() >= MAX_COMMENTS:
        raise IllegalError(f"An event is limited to {MAX_COMMENTS} comments.", "text")
    comments.create(entry_id=event.pk, author=writer.user, by=writer.username, text=text)


def set_passage(writer: CampaignWriter, week: int, event: str, number: int, text: str = "") -> None:
    """`text` is the GM's own, which is read in place of the passage `number`."""
    writer.require_gm()
    writer.campaign.passages.update_or_create(week=week, event=event, defaults={"number": number, "text": text})
