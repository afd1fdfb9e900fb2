"""A step's hand on the log."""

from typing import Any

from rebellion.log import Entry, Said, Task, phrase
from rebellion.sheet import Sheet
from rebellion.tables import Scope


class Scribe:
    """With no `log`, nothing is recorded and no text is built."""

    def __init__(self, sheet: Sheet, log: list[Entry] | None) -> None:
        self.sheet = sheet
        self.log = log
        self.phase = ""
        self.scope: Scope = ("", None)

    def begin(self, kind: str, topic: str, heading: str, *, subject: int | None = None, mood: str = "") -> None:
        """Open an entry. All that follows belongs to it."""
        self.scope = (topic, subject)
        if self.log is not None:
            self.log.append(Entry(self.sheet.week, self.phase, kind, topic, heading, mood=mood))

    def describe(self, template: str, *parts: Any, minor: bool = False) -> None:
        if self.log:
            entry = self.log[-1]
            entry.detail, entry.about = phrase(template, parts)
            entry.minor = minor

    def mark(self, *, about: int | None = None, swayed_by: tuple[int, ...] = (), for_gm: bool = False) -> None:
        """Note who is behind the entry, so that it can be kept from players while they are hidden."""
        if self.log:
            entry = self.log[-1]
            entry.about += (about,) if about else ()
            entry.swayed_by += swayed_by
            entry.for_gm |= for_gm

    def say(self, template: str, *parts: Any) -> None:
        if self.log:
            text, about = phrase(template, parts)
            self.log[-1].lines.append(Said(text, about=about))

    def hand_to_gm(self, kind: str, template: str, *parts: Any) -> None:
        if self.log:
            self.log[-1].tasks.append(Task(kind, phrase(template, parts)[0]))
