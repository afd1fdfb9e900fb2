"""The GM's overrides of the course of a week. Each is logged with its reason."""

from rebellion import week
from rebellion.dice import D100
from rebellion.engine.facts import Act, Facts
from rebellion.engine.game import Game
from rebellion.engine.questions import Check
from rebellion.engine.secrecy import hidden_in
from rebellion.errors import IllegalError
from rebellion.events import EVENTS
from rebellion.phases import activity, upkeep
from rebellion.sheet import checks
from rebellion.sheet.orders import Plan, Request
from rebellion.sheet.ranks import RANKS
from rebellion.sheet.state import Sheet
from rebellion.words import counted

MAX_GRANTED = 20
MAX_RAID_ACTIONS = 300  # in one week
_ALWAYS_PLAYED = ("close", "end")  # effects expire in these steps, so they cannot be skipped
# The possible targets of a notoriety check: a label, and the target in halves of the notoriety.
NOTORIETY_SHARES = {
    "whole": ("the notoriety", 2),
    "half": ("half the notoriety", 1),
    "twice": ("twice the notoriety", 4),
}


def _log_ruling(game: Game, title: str, reason: str, *, act: Act = "", event: str = "") -> None:
    game.phase = week.next_step(game.sheet, game.plan).phase
    game.begin("ruling", "ruling", title)
    game.describe("{}", reason)
    game.record(Facts(act, event, note=reason))


def grant_action(game: Game, reason: str) -> None:
    if not week.is_ahead(game.sheet, game.plan, "order"):
        raise IllegalError("This week’s Activity phase is closed.")
    if game.sheet.turn.granted - game.sheet.turn.raid_actions >= MAX_GRANTED:
        raise IllegalError(f"A week is limited to {MAX_GRANTED} extra actions.")
    _log_ruling(game, "An extra action", reason)
    game.sheet.turn.granted += 1


def can_call_raid(sheet: Sheet, plan: Plan) -> bool:
    """During the Activity phase, between two orders, or after it until the event chance is rolled."""
    step = week.next_step(sheet, plan)
    return not plan.paused and (step.phase == "activity" or step.id == "chance")


def call_raid(game: Game, reason: str) -> None:
    """The rank's actions are given again, and every team may act once more. Weekly limits still count."""
    sheet, turn = game.sheet, game.sheet.turn
    if not can_call_raid(sheet, game.plan):
        raise IllegalError("A raid is called between two orders, or before the event chance is rolled.")
    actions = RANKS[sheet.rank].actions
    if turn.raid_actions + actions > MAX_RAID_ACTIONS:
        raise IllegalError(f"The raids of one week are limited to {MAX_RAID_ACTIONS} actions.")
    turn.at = "order"
    _log_ruling(game, "A raid", reason, act="raid")
    game.say("The rebellion has {} more, and every team may act again.", counted(actions, "action"))
    turn.granted += actions
    turn.raid_actions += actions
    turn.acted_before_raid = tuple(dict.fromkeys(turn.acted_before_raid + turn.acted))
    turn.acted = ()


def can_skip_step(sheet: Sheet, plan: Plan) -> bool:
    return week.next_step(sheet, plan).id not in _ALWAYS_PLAYED


def step_subject(sheet: Sheet, plan: Plan) -> int | None:
    """The id of the roster entry or effect that makes the next step due. A visible one is preferred."""
    ids_making_due = upkeep.ids_making_due(sheet, plan, week.next_step(sheet, plan).id)
    shown = {holder.id for holder in sheet.holders} - hidden_in(sheet)
    return min(ids_making_due, key=lambda id: id not in shown, default=None)


def dropped_with_step(sheet: Sheet, plan: Plan) -> list[Request]:
    return upkeep.requests_of(plan, week.next_step(sheet, plan).id)


def dropped_with_phase(sheet: Sheet, plan: Plan) -> list[Request]:
    return list(plan.requests) if week.next_step(sheet, plan).phase == "upkeep" else []


def skip_step(game: Game, reason: str) -> None:
    sheet, plan, turn = game.sheet, game.plan, game.sheet.turn
    step = week.next_step(sheet, plan)
    if step.id in _ALWAYS_PLAYED:
        raise IllegalError("This step only tidies up, and cannot be skipped.")
    if step.id == "order" and (order := activity.next_order(sheet, plan)):
        game.phase = step.phase
        activity.skip_order(game, order, "void", f"Skipped by the GM: {reason}", "gm", typed=reason)
        return
    _log_ruling(game, f"{EVENTS[turn.drawn].name if turn.drawn else step.title} skipped", reason, event=turn.drawn)
    game.mark(about=step_subject(sheet, plan))
    if step.id == "scheduled":
        turn.landed = True
        game.mark(for_gm=all(scheduled.id in hidden_in(sheet) for scheduled in sheet.scheduled))
    for request in dropped_with_step(sheet, plan):
        upkeep.drop_request(game, request, "The GM skipped this step.")
    if step.phase == "event":
        # Skipping the event must not count as a quiet week, which would double next week's event chance.
        turn.calm = True
        turn.drawn = ""
        if step.id == "draw":
            turn.draws_left -= 1
    turn.at = week.after(step)


def skip_phase(game: Game, reason: str) -> None:
    sheet, plan, turn = game.sheet, game.plan, game.sheet.turn
    step = week.next_step(sheet, plan)
    if step.id == "end":
        raise IllegalError("Nothing is left of this phase.")
    _log_ruling(game, f"The rest of {step.phase.capitalize()} skipped", reason)
    if step.phase == "upkeep":
        for request in dropped_with_phase(sheet, plan):
            upkeep.drop_request(game, request, "The GM skipped the rest of Upkeep.")
        turn.at = "order"
    elif step.phase == "activity":
        activity.close(game, skipped=True)
        turn.at = "chance"
    else:
        turn.draws_left = 0
        turn.drawn = ""
        turn.calm = True
        turn.at = "draw"


def choose_event(game: Game, event: str, reason: str) -> None:
    """The event replaces the pending draw or the event just drawn. If there is neither, it is an extra event."""
    sheet, turn = game.sheet, game.sheet.turn
    step = week.next_step(sheet, game.plan)
    if step.phase != "event":
        raise IllegalError("An event can be chosen once the Activity phase is closed.", "event")
    if why := EVENTS[event].why_impossible(sheet):
        has_hidden = event == "ally_in_peril" and any(ally.hidden for ally in sheet.allies)
        aside = " A hidden ally does not count." if has_hidden else ""
        raise IllegalError(f"{EVENTS[event].name} cannot happen, because {why}.{aside}", "event")
    _log_ruling(game, f"The GM chooses {EVENTS[event].name}", reason, event=event)
    if step.id == "draw":
        turn.draws_left -= 1
    turn.draws_made += 1
    turn.drawn, turn.at = event, "draw"


def draw_again(game: Game, reason: str) -> None:
    turn = game.sheet.turn
    if not turn.drawn:
        raise IllegalError("No event is waiting to be resolved.")
    _log_ruling(game, f"{EVENTS[turn.drawn].name} is drawn again", reason, event=turn.drawn)
    turn.drawn, turn.at = "", "draw"
    turn.draws_left += 1


def notoriety_target(sheet: Sheet, share: str) -> int:
    return sheet.notoriety * NOTORIETY_SHARES[share][1] // 2


def notoriety_check(game: Game, reason: str, share: str = "whole") -> None:
    """The result is not logged as a success or a failure, because being recognized is not always bad."""
    _log_ruling(game, "Notoriety check", reason)
    target = notoriety_target(game.sheet, share)
    recognized = game.roll(D100, f"Against {NOTORIETY_SHARES[share][0]} ({target})", good=True) <= target
    game.say("The rebels are recognized." if recognized else "The rebels are not recognized.")


def plain_check(game: Game, check: str, dc: int | None, reason: str) -> None:
    week.require_focus(game.sheet)
    _log_ruling(game, f"{check.capitalize()} check", reason)
    game.attempt(Check(check, dc, checks.modifiers(game.sheet, check), "Success", "Failure"))
