"""Stories and passages are for reading aloud, so they hold only what players may know, whoever reads them.

They are made when they are read, so hiding something later removes it.
"""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns import models
from campaigns.core import history
from campaigns.core.history import EntryInfo
from campaigns.core.reader import CampaignReader, CommentInfo, comment_info
from campaigns.models.frozen import thaw
from rebellion.engine.log import Change, Entry
from rebellion.engine.secrecy import players_entry
from rebellion.narration import event_text, order_text, story
from rebellion.narration.event_text import Consequence

_FIGURES = ("rank", "supporters", "treasury", "notoriety")
_NEVER_TOLD = ("start", "unused", "ruling", "custom", "undo")
_ANSWER_WEEKS = 1  # an answer that comes within this many weeks is told in the week that asked


class EventCard(NamedTuple):
    entry_id: int  # 0 while its step is paused
    week: int
    event: str
    title: str
    mood: str
    passage: str
    consequences: list[Consequence]
    comments: list[CommentInfo]
    hooks: tuple[str, ...]  # only for a GM
    is_secret: bool  # a GM reads it, and players cannot


class Story(NamedTuple):
    week: int
    text: str
    events: list[EventCard]
    changes: list[Change]
    end_entry: int  # the entry that ended the week, or 0 while it is open


class PassageChoice(NamedTuple):
    passages: list[str]
    number: int
    own_text: str

    @property
    def text(self) -> str:
        return self.own_text or self.passages[self.number]


class CommentedEvent(NamedTuple):
    row: EntryInfo
    comment: CommentInfo


def story_of(reader: CampaignReader, week: int) -> Story | None:
    if not 0 < week <= reader.campaign.week:
        return None
    return reader.cached(("story", week, bool(reader.share_token)), lambda: _load_story(reader, week))


def _load_story(reader: CampaignReader, week: int) -> Story | None:
    rows = models.Week.objects.filter(campaign=reader.campaign.pk, number__range=(week, week + 1))
    figures = {row["number"]: row for row in rows.values("number", "summary", *_FIGURES)}
    if not (opening := figures.get(week)):
        return None
    is_open = week == reader.campaign.week
    closing = {name: getattr(reader.visible_sheet, name) for name in _FIGURES} if is_open else figures[week + 1]
    guest = reader.as_player()
    told, public = _told_rows(reader, week), _told_rows(guest, week)
    return Story(
        week,
        opening["summary"] or _story_text(guest, week, public),
        week_cards(reader, told, public),
        [Change(name, opening[name], closing[name]) for name in _FIGURES if opening[name] != closing[name]],
        next((row.pk for row in told if (row.entry.kind, row.entry.topic) == ("week", "end")), 0),
    )


def _story_text(reader: CampaignReader, week: int, told: list[EntryInfo]) -> str:
    """Most weeks have no answer of the GM's to look up."""
    weeks = range(week, min(week + _ANSWER_WEEKS, reader.campaign.week) + 1)
    has_answers = any(row.entry.kind == "answer" for number in weeks for row in history.week_entries(reader, number))
    answers = _answers(reader, week, week)[week] if has_answers else []
    return story.tell(week, [row.entry for row in told], answers)


def told_entries(reader: CampaignReader) -> QuerySet[models.LogEntry]:
    """Those that a story may be made of. Pass them through `history.readable`."""
    return history.entries(reader).filter(undone=False).exclude(kind__in=_NEVER_TOLD)


def _told_rows(reader: CampaignReader, week: int) -> list[EntryInfo]:
    return [row for row in history.week_entries(reader, week) if row.entry.kind not in _NEVER_TOLD]


def story_texts(reader: CampaignReader, weeks: dict[int, list[EntryInfo]]) -> dict[int, str]:
    """The story that is made for each week, from a player's reader and its rows."""
    answers = _answers(reader, min(weeks), max(weeks))
    return {
        week: story.tell(week, [row.entry for row in rows if row.week == week and not row.undone], answers[week])
        for week, rows in weeks.items()
    }


def _answers(reader: CampaignReader, first: int, last: int) -> dict[int, list[story.Answer]]:
    """By week, those that players may read, whoever the reader is."""
    todos = models.Todo.objects.filter(
        campaign=reader.campaign.pk,
        answer__week__range=(first, last + _ANSWER_WEEKS),
        answer__undone=False,
        answer__audience=models.LogEntry.Audience.ALL,
    )
    found = defaultdict(list)
    for kind, asked_in, answer in todos.values_list("kind", "entry__week", "answer__data"):
        if entry := players_entry(thaw(answer, Entry), history.secrets_of(reader).hidden):
            is_prompt = entry.week - asked_in <= _ANSWER_WEEKS
            found[asked_in if is_prompt else entry.week].append(story.Answer(kind, entry))
    return found


def order_passage(reader: CampaignReader, row: EntryInfo) -> str:
    """One sentence for an order that was carried out or void. A paused step's row, whose key is 0, gets none."""
    if row.entry.kind not in ("order", "void") or row.undone or not row.pk:
        return ""
    aloud = _as_read_aloud(reader, row.entry)
    return order_text.passage(aloud) if aloud else ""


def event_cards(reader: CampaignReader, rows: list[EntryInfo]) -> list[EventCard]:
    """For the events among `rows`. The entry of a paused step may be given in a row whose key is 0."""
    return [_card(reader, row, _told_rows(reader.as_player(), row.week)) for row in rows if _is_event(row)]


def week_cards(reader: CampaignReader, rows: list[EntryInfo], public_rows: list[EntryInfo]) -> list[EventCard]:
    """The same, given that week's rows as players see them, which saves loading them again."""
    return [_card(reader, row, public_rows) for row in rows if _is_event(row)]


def _is_event(row: EntryInfo) -> bool:
    return row.entry.kind == "event" and not row.undone


def _card(reader: CampaignReader, row: EntryInfo, public_rows: list[EntryInfo]) -> EventCard:
    entry, aloud = row.entry, _as_read_aloud(reader, row.entry)
    # Comments on an event that was undone come back with it, if it happens again in that week.
    comments = [
        comment
        for commented, comment in event_comments(reader)
        if (commented.week, commented.entry.topic) == (entry.week, entry.topic)
        and (commented.pk == row.pk or commented.undone)
    ]
    return EventCard(
        entry_id=row.pk,
        week=entry.week,
        event=entry.topic,
        title=entry.title,
        mood=entry.mood,
        passage=_passage_choice(reader, entry, public_rows).text,
        consequences=event_text.consequences(aloud or entry, reader.campaign.week),
        comments=comments,
        hooks=event_text.hooks(entry) if reader.is_gm else (),
        is_secret=row.withheld == "all" or not aloud,
    )


def passage_choice(reader: CampaignReader, entry: Entry) -> PassageChoice:
    """For an event's entry that the reader may see."""
    return _passage_choice(reader, entry, _told_rows(reader.as_player(), entry.week))


def _passage_choice(reader: CampaignReader, entry: Entry, public_rows: list[EntryInfo]) -> PassageChoice:
    orders = [row.entry for row in public_rows if row.entry.kind == "order" and not row.undone]
    passages = event_text.passages(_as_read_aloud(reader, entry) or entry, orders)
    chosen = reader.cached("passages", lambda: _chosen_passages(reader.campaign.pk))
    return PassageChoice(passages, *chosen.get((entry.week, entry.topic), (event_text.default_passage(entry), "")))


def _chosen_passages(campaign_id: int) -> dict[tuple[int, str], tuple[int, str]]:
    return {
        (row.week, row.event): (row.number, row.text) for row in models.Passage.objects.filter(campaign=campaign_id)
    }


def _as_read_aloud(reader: CampaignReader, entry: Entry) -> Entry | None:
    """With only the names that players may know. None if it is about something hidden."""
    seen = players_entry(entry, history.secrets_of(reader).hidden) if reader.is_gm else entry
    return seen if seen and seen.kind == entry.kind else None


def event_comments(reader: CampaignReader) -> list[CommentedEvent]:
    """All that the reader may see, oldest first. The read-only link shows none."""

    def load() -> list[CommentedEvent]:
        comments = list(models.EventComment.objects.filter(entry__campaign=reader.campaign.pk).select_related("entry"))
        rows = {row.pk: row for row in history.readable(reader, {comment.entry for comment in comments})}
        return [
            CommentedEvent(row, comment_info(comment))
            for comment in comments
            if (row := rows.get(comment.entry_id)) and row.entry.kind == "event"
        ]

    return [] if reader.share_token else reader.cached("event comments", load)


def find_event(reader: CampaignReader, week: int, event: str) -> Entry | None:
    """One that stands, or the one whose step is paused or about to be played."""
    entries = [row.entry for row in _told_rows(reader, week)] if week <= reader.campaign.week else []
    entries += reader.step.log if reader.step else []
    return next((e for e in entries if (e.kind, e.week, e.topic) == ("event", week, event)), None)


def event_row(reader: CampaignReader, entry_id: int) -> EntryInfo | None:
    rows = history.readable(reader, history.entries(reader).filter(pk=entry_id))
    return next((row for row in rows if row.entry.kind == "event"), None)
