"""An export whose figures were edited by hand. Each figure is kept as the file has it, and the log says so.

Wherever the file's next figure is not the one that the log has come to, a correction is put in between.
"""

from collections import defaultdict, deque
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.core.writer import SITE_NAME
from campaigns.export import schema
from campaigns.models import LogEntry
from rebellion.edits.differences import with_settings
from rebellion.engine.facts import Facts
from rebellion.engine.log import Change, Entry
from rebellion.sheet.state import FIGURES, Sheet
from rebellion.words import title

Figures = dict[str, int]
TITLE = "Correction from the import"
REASON = "The imported file was edited by hand"


class Corrected(NamedTuple):
    """The corrections stand at the end of the archive's lists, so that every reference to a place still holds."""

    archive: schema.Archive
    log_order: list[int]  # the places of the entries, in the order in which to save them
    step_order: list[int]


def with_corrections(archive: schema.Archive, now: datetime) -> Corrected:
    return _Corrector(archive, now).run()


def _figures(sheet: Sheet) -> Figures:
    return {figure: getattr(sheet, figure) for figure in FIGURES}


def _with(sheet: Sheet, figures: Figures) -> Sheet:
    return sheet if _figures(sheet) == figures else replace(sheet, **figures)


class _Corrector:
    def __init__(self, archive: schema.Archive, now: datetime) -> None:
        self.archive, self.now = archive, now
        self.log, self.steps = list(archive.log), list(archive.steps)
        self.log_order, self.step_order = list[int](), list[int]()
        self.openings = {week.opening.week: week.opening for week in archive.weeks}
        first = archive.weeks[0].opening
        self.figures, self.week, self.phase = _figures(first), first.week, archive.log[0].entry.phase
        self.ahead = deque(range(1, len(self.steps) + 1))  # the steps that the log has not reached
        self.last_step: schema.Step | None = None  # the last that can be undone, of those that it has passed
        self.catch_up = archive.catch_up

    def run(self) -> Corrected:
        archive, entries_of = self.archive, defaultdict(list)
        for place, logged in enumerate(archive.log, 1):
            if not logged.undone:
                entries_of[logged.step].append(place)
        for place, logged in enumerate(archive.log, 1):
            self._mark_catch_up(place)
            step = logged.step if logged.step and not logged.undone and self._can_undo(logged.step) else None
            if step:
                self._reach(step)
            if not logged.undone:
                self._read(logged, step)
            self.log_order.append(place)
            if step and place == entries_of[step][-1]:
                self._leave(step)
        self._reach(len(archive.steps) + 1)
        self._correct_between_steps(archive.sheet)
        corrected = replace(archive, log=tuple(self.log), steps=tuple(self.steps), catch_up=self.catch_up)
        return Corrected(corrected, self.log_order, self.step_order)

    def _can_undo(self, place: int) -> bool:
        step = self.steps[place - 1]
        return step.undoable and not step.struck and step.after is not None

    def _mark_catch_up(self, place: int) -> None:
        """Its rewind strikes the entries from its first one on, so its sheet must have the log's figures."""
        if (record := self.catch_up) and record.sheet and record.first_entry == place and not record.struck:
            self.catch_up = replace(record, sheet=_with(record.sheet, self.figures))

    def _reach(self, place: int) -> None:
        """Pass the steps before this one, and begin it."""
        while self.ahead and self.ahead[0] <= place:
            reached = self.ahead.popleft()
            step = self.steps[reached - 1]
            if self._can_undo(reached):
                self._correct_between_steps(step.before)
            elif step.after and not step.undoable:
                # Going back makes such a change again, and it never changes a figure.
                self.steps[reached - 1] = replace(step, after=_with(step.after, _figures(step.before)))
            self.step_order.append(reached)
            if reached < place and self._can_undo(reached):
                self._leave(reached)

    def _leave(self, place: int) -> None:
        step = self.steps[place - 1]
        assert step.after
        if step.after.week == step.before.week:
            self._correct(_figures(step.after), place)
        else:  # the next week's opening is the same sheet, and a rewind starts from that
            self.steps[place - 1] = replace(step, after=_with(step.after, self.figures))
        self.last_step = step

    def _read(self, logged: schema.Logged, step: int | None) -> None:
        entry = logged.entry
        if entry.week == self.week and entry.kind not in ("answer", "undo"):  # those two outlast going back
            self.phase = entry.phase
        self._correct({change.figure: change.before for change in reversed(entry.changes)}, step)
        opening = self.openings.get(entry.week + 1) if (entry.kind, entry.topic) == ("week", "end") else None
        if opening:
            self._correct(_figures(opening), step)
            self.week, self.phase = opening.week, "upkeep"
        self.figures |= {change.figure: change.after for change in entry.changes}

    def _correct_between_steps(self, sheet: Sheet) -> None:
        """It is a step of its own if undo can reach back past it, like an adjustment of the GM's."""
        if _figures(sheet) == self.figures:
            return
        place = None
        if self.last_step:
            after = with_settings(sheet)
            self.steps.append(schema.Step("", TITLE, _with(after, self.figures), after, secret=self.last_step.secret))
            self.step_order.append(place := len(self.steps))
        self._correct(_figures(sheet), place)

    def _correct(self, figures: Mapping[str, int], step: int | None) -> None:
        audience = LogEntry.Audience.SCREEN if step and self.steps[step - 1].secret else LogEntry.Audience.ALL
        for figure, value in figures.items():
            if value != self.figures[figure]:
                entry = Entry(self.week, self.phase, "adjustment", figure, f"{title(figure)} corrected", REASON)
                entry.facts = Facts(note=REASON)
                entry.changes = [Change(figure, self.figures[figure], value)]
                self.log.append(schema.Logged(entry, audience, self.now, SITE_NAME, step=step))
                self.log_order.append(len(self.log))
                self.figures[figure] = value
