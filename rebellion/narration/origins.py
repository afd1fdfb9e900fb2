"""Which entries tell where an effect came from, so that hiding the effect hides them too.

An entry cannot always say so itself, since the draw is logged before the effect exists. So the entries are linked to
the effect as they are read.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rebellion.actions import ACTIONS
from rebellion.engine.log import Entry, Said
from rebellion.events import EVENTS

_ANNOUNCING = ("chance", "ruling", "undo")  # the kinds of entry that may mention an event besides its own
KINDS = ("event", *_ANNOUNCING)


class CausedEffect(NamedTuple):
    """An effect whose source is an event or an action."""

    id: int
    source: str
    first_week: int

    @property
    def cause(self) -> str:
        return EVENTS[self.source].name if self.source in EVENTS else ACTIONS[self.source].name


class Logged(NamedTuple):
    id: int
    entry: Entry
    undone: bool


def weeks_of(effect: CausedEffect, naming: Sequence[Logged]) -> set[int]:
    """The weeks whose entries may mention the effect's cause. `naming` holds the entries that name the effect."""
    return {row.entry.week for row in naming if is_of_source(row.entry, effect)}


def linked(effect: CausedEffect, naming: Sequence[Logged], others: Sequence[Logged]) -> Iterator[Logged]:
    """The entries that mention the effect's cause, each marked as being about the effect.

    `others` holds the entries of `KINDS`, from `weeks_of`. Both lists are oldest first.
    """
    if effect.source not in EVENTS:
        return  # players gave the order, so it stays visible, without the line that is about the effect
    causes = [row for row in naming if is_of_source(row.entry, effect)]
    for row in [*causes, *_announcements(effect, causes, others)]:
        yield row._replace(entry=replace(row.entry, about=(*row.entry.about, effect.id)))
    for row in naming:
        if not is_of_source(row.entry, effect) and (entry := _as_side_effect(row.entry, effect)):
            yield row._replace(entry=entry)


def is_of_source(entry: Entry, effect: CausedEffect) -> bool:
    return entry.kind in ("event", "order") and entry.topic == effect.source


def _announcements(effect: CausedEffect, causes: list[Logged], others: Sequence[Logged]) -> Iterator[Logged]:
    """Entries that announce the event, such as its draw, unless they led to another, visible, occurrence of it."""
    ids, weeks = {row.id for row in causes}, {row.entry.week for row in causes}
    events = [row for row in others if is_of_source(row.entry, effect)]
    for row in others:
        entry = row.entry
        if entry.week not in weeks or entry.phase != "event" or entry.kind not in _ANNOUNCING:
            continue
        later = (e.id for e in events if e.id > row.id and (e.entry.week, e.undone) == (entry.week, row.undone))
        if _mentions(entry, effect) and next(later, None) in {None, *ids}:
            yield row


def _mentions(entry: Entry, effect: CausedEffect) -> bool:
    """A reason that the GM typed may name the event too."""
    events = [entry.facts.event, *(fact.value for fact in entry.told("drawn"))]
    typed = [entry.facts.note, *(fact.text for fact in entry.told("reason", "picked"))]
    return effect.source in events or any(effect.cause in text for text in typed)


def _as_side_effect(entry: Entry, effect: CausedEffect) -> Entry | None:
    """Mark the last lines of an Invasion or an execution, which make Low Morale persistent and mitigate it."""
    for first, line in enumerate(entry.lines):
        if isinstance(line, Said) and effect.id in line.about and line.fact and line.fact.what == "persistent":
            marked = [replace(each, about=(*each.about, effect.id)) for each in entry.lines[first:]]
            is_foretold = entry.kind == "event" and EVENTS[entry.topic].threatens == effect.source
            swayed_by = (*entry.swayed_by, effect.id) if is_foretold else entry.swayed_by
            return replace(entry, lines=entry.lines[:first] + marked, swayed_by=swayed_by)
    return None
