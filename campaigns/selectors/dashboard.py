"""Where the week stands, for the GM."""

from typing import NamedTuple

from campaigns.models import Membership
from campaigns.selectors.sheet import Term, manager_of, terms
from campaigns.services import handing, resolving
from campaigns.services.desk import Desk
from rebellion import standing
from rebellion.log import Entry
from rebellion.phases.activity import next_order, unused_actions
from rebellion.phases.step import Step
from rebellion.questions import Check, Question, Roll, Skill
from rebellion.roster import Team
from rebellion.secrecy import players_entry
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
    order: int | None
    log: list[Entry]  # its results so far; all of them, if it has no question
    question: Question | None
    kind: str
    terms: list[Term]
    askees: list[Membership]
    can_hand: bool
    ticket: str
    key: str  # of the question alone, so that what is being typed outlives a change of modifiers

    @property
    def hint(self) -> str:
        if not isinstance(self.question, Check | Roll):
            return ""
        return f"{self.question.dice.count}–{self.question.dice.most}"


def hero(desk: Desk, now: Attempt) -> Hero:
    log, question = now.log, now.pause.question if now.pause else None
    if not desk.is_gm:
        question = handing.open_question(desk, now)
        log = [seen for entry in log if (seen := players_entry(entry, desk.hidden))]
    order = next_order(desk.sheet, desk.plan()) if now.step.id == "order" else None
    told = [entry for entry in log if entry.kind != "unused"]  # standbys left over do not name the step
    entry = (told[-1] if question else told[0]) if told else None
    return Hero(
        now.step,
        position(desk.sheet, now) if now.step.id == "order" else now.step.phase.capitalize(),
        entry.title if entry else now.step.title,
        entry.detail if entry else "",
        order.id if order else None,
        [e for e in log if not e.minor and (e.lines or e.changes or e.tasks or e is not entry)],
        question,
        type(question).__name__.lower() if question else "",
        terms(desk.sheet, question.modifiers) if isinstance(question, Check | Skill) else [],
        handing.askees(desk, now),
        bool(handing.open_question(desk, now)) and not all(member.is_gm for member in desk.members),
        resolving.ticket(desk, now),
        resolving.question_key(desk, now),
    )


def players_hero(desk: Desk) -> Hero | None:
    """The open question, if it is this player's to answer."""
    if desk.is_gm or desk.campaign.screened:
        return None
    now = resolving.current(desk)
    return hero(desk, now) if handing.is_asked(desk, now) else None


def position(sheet: Sheet, now: Attempt) -> str:
    if now.step.id == "order":
        return f"Order {len(sheet.turn.taken) + 1} of {standing.slots(sheet).total + sheet.turn.granted}"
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
