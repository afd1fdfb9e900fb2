"""The rolls that a page shows as they land."""

from typing import NamedTuple

from django.utils import timezone

from campaigns.chronicle.stories import EventCard, event_cards, order_passage
from campaigns.core.history import EntryInfo
from campaigns.core.reader import CampaignReader
from campaigns.week.status import table_name
from rebellion.engine.answer_sources import BY_DEFAULT, BY_STANDING_ANSWER
from rebellion.engine.facts import name_of
from rebellion.engine.log import Checked, Entry, Rolled


class Result(NamedTuple):
    entry: Entry
    pk: int  # 0 while its step is paused
    roller: str
    passage: str

    @property
    def names_roller(self) -> bool:
        """Whether the entry's detail already says who rolled."""
        facts = self.entry.facts
        return self.roller in (facts.account, name_of(facts.officer), name_of(facts.subject))


def _rollers(entry: Entry) -> list[str]:
    return [line.by for line in entry.lines if isinstance(line, Checked | Rolled)]


def latest_result(reader: CampaignReader, rows: list[EntryInfo], by: str | None = None) -> Result | None:
    """The newest roll of the paused step or of those entries; with `by`, the newest that this account had a hand in."""

    def matches(entry: Entry) -> bool:
        return bool(_rollers(entry)) if by is None else by in _rollers(entry)

    for entry in reversed(reader.rolls_so_far):
        if matches(entry):
            return Result(entry, 0, _roller(reader, entry), "")
    for row in reversed(rows):
        if matches(row.entry):
            return Result(row.entry, row.pk, _roller(reader, row.entry), order_passage(reader, row))
    return None


def _roller(reader: CampaignReader, entry: Entry) -> str:
    name = _rollers(entry)[0]
    if name == reader.membership.name:
        return "You"
    if membership := next((each for each in reader.memberships if each.name == name), None):
        return "The GM" if membership.is_gm else table_name(reader, membership)
    # Any other name is of someone who has since left or been renamed.
    return "The GM" if name in ("", BY_STANDING_ANSWER, BY_DEFAULT) else name


def this_weeks_events(reader: CampaignReader, rows: list[EntryInfo]) -> list[EventCard]:
    """With the one that is being resolved, so that it can be read aloud before anyone rolls for it."""
    step, week = reader.step, reader.campaign.week
    secrecy = "all" if reader.campaign.screened else ""
    coming = step.log if step and step.step.id == "event" else []
    unsaved = [EntryInfo(0, week, entry, "", False, "", None, None, secrecy, timezone.now()) for entry in coming]
    return event_cards(reader, [*rows, *unsaved])
