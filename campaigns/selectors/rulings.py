"""What the GM may overrule now, and what a rewind would take away."""

from typing import NamedTuple

from campaigns import models
from campaigns.services import rewind
from campaigns.services.desk import Desk
from rebellion import overrides, week
from rebellion.effects import Effect
from rebellion.log import Change
from rebellion.questions import Check, Pick, Skill
from rebellion.roster import Ally, Cache, Team
from rebellion.sheet import FIGURES, Sheet


class Word(NamedTuple):
    title: str
    text: str


class Loss(NamedTuple):
    weeks: int
    entries: int
    orders: int
    changes: list[Change]
    leaving: list[str]
    returning: list[str]


def words(desk: Desk, now: week.Attempt) -> dict[str, Word]:
    sheet, plan, step = desk.sheet, desk.plan(), now.step
    question = now.pause and now.pause.question
    name = now.log[0].title if now.log and step.id in ("order", "event") else step.title
    found = {}
    if isinstance(question, Check | Skill):
        found["check"] = Word("Change this check", "A one-off modifier, another DC, a total, or a declared outcome.")
    if isinstance(question, Pick):
        found["pick"] = Word("Pick it yourself", "In place of a random pick.")
    if step.phase == "event":
        found["event"] = Word("Choose the event", "In place of the draw, or of the event just drawn.")
    if sheet.turn.drawn:
        found["draw-again"] = Word("Draw again", f"{name} does not happen.")
    if week.is_ahead(sheet, plan, "order"):
        found["grant"] = Word("Grant an extra action", "One more slot, for this week only.")
    if overrides.can_skip_step(sheet, plan):
        found["skip-step"] = Word(f"Skip {name}", "The week goes on with the next step.")
    if step.id != "end":
        found["skip-phase"] = Word(f"Skip the rest of {step.phase.capitalize()}", "What is queued for it lapses.")
    return found


def loss(desk: Desk, target: models.Week) -> Loss:
    now, then = desk.sheet, rewind.result(desk, target)
    return Loss(
        now.week - then.week,
        rewind.entries_lost(desk, target).count(),
        rewind.orders_lost(desk, target).count(),
        [Change(f, getattr(now, f), getattr(then, f)) for f in FIGURES if getattr(now, f) != getattr(then, f)],
        _only_in(now, then),
        _only_in(then, now),
    )


def _only_in(sheet: Sheet, other: Sheet) -> list[str]:
    members: tuple[Team | Ally | Effect | Cache, ...] = sheet.teams + sheet.allies + sheet.effects + sheet.caches
    return [member.name for member in members if not other.find(type(member), member.id)]
