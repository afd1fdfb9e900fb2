"""Where the week stands, for the GM."""

from typing import NamedTuple

from django.utils.text import slugify

from campaigns.selectors.sheet import Term, manager_of, terms
from campaigns.services import resolving
from campaigns.services.desk import Desk
from rebellion import standing
from rebellion.log import Entry
from rebellion.phases.activity import unused_actions
from rebellion.phases.step import Step
from rebellion.questions import Check, Question, Roll, Skill
from rebellion.roster import Team
from rebellion.sheet import Sheet
from rebellion.week import PHASES, Attempt


class Phase(NamedTuple):
    name: str
    numeral: str
    state: str  # "done", "now" or "later"
    note: str


class TeamRow(NamedTuple):
    team: Team
    manager: Term | None
    state: str
    bad: bool


class Hero(NamedTuple):
    """The step at hand."""

    step: Step
    position: str
    title: str
    detail: str
    log: list[Entry]  # its results so far; all of them, if it has no question
    question: Question | None
    kind: str
    terms: list[Term]
    ticket: str
    key: str  # of the question alone, so that what is being typed outlives a change of modifiers

    @property
    def hint(self) -> str:
        if not isinstance(self.question, Check | Roll):
            return ""
        return f"{self.question.dice.count}–{self.question.dice.most}"


def hero(desk: Desk, now: Attempt) -> Hero:
    question = now.pause.question if now.pause else None
    entry = (now.log[-1] if question else now.log[0]) if now.log else None
    return Hero(
        now.step,
        position(desk.sheet, now) if now.step.id == "order" else now.step.phase.capitalize(),
        entry.title if entry else now.step.title,
        entry.detail if entry else "",
        [e for e in now.log if not e.minor and (e.lines or e.changes or e.tasks or e is not entry)],
        question,
        type(question).__name__.lower() if question else "",
        terms(desk.sheet, question.modifiers) if isinstance(question, Check | Skill) else [],
        resolving.ticket(desk, now),
        f"{desk.campaign.moment}-{slugify(now.pause.key) if now.pause else now.step.id}",
    )


def position(sheet: Sheet, now: Attempt) -> str:
    if now.step.id == "order":
        return f"Order {len(sheet.turn.taken) + 1} of {standing.slots(sheet).total}"
    return now.log[0].title if now.step.id == "event" else now.step.title


def phases(sheet: Sheet, now: Attempt, orders: int) -> list[Phase]:
    place = PHASES.index(now.step.phase)
    later = {"activity": f"{orders} queued", "event": f"{standing.event_chance(sheet)}% chance"}
    here = "Waiting for orders" if now.step.id == "close" and unused_actions(sheet) else position(sheet, now)
    found = []
    for index, phase in enumerate(PHASES):
        state, note = (
            ("done", "Done") if index < place else ("now", here) if index == place else ("later", later[phase])
        )
        found.append(Phase(phase.capitalize(), "I" * (index + 1), state, note))
    return found


def teams(desk: Desk) -> list[TeamRow]:
    sheet = desk.sheet
    ordered = {order.team for order in desk.plan().orders}
    rows = []
    for team in sheet.teams:
        hindrance = team.status.capitalize() if team.status != "ready" else "Rivalry" * standing.is_feuding(sheet, team)
        busy = "Has acted" if team.id in sheet.turn.acted else "Has an order" if team.id in ordered else "Ready"
        state = "Returning" if team.id in sheet.turn.returning else hindrance or busy
        rows.append(TeamRow(team, manager_of(sheet, team), state, bool(hindrance)))
    return rows
