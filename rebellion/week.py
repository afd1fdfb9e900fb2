"""A week as a list of steps."""

from rebellion.game import Game
from rebellion.orders import Plan
from rebellion.phases import activity, event, upkeep
from rebellion.phases.step import Step
from rebellion.sheet import Sheet

PHASES = ("upkeep", "activity", "event")
STEPS = (*upkeep.STEPS, *activity.STEPS, *event.STEPS)
_PLACE = {step.id: place for place, step in enumerate(STEPS)}


def _place(sheet: Sheet, plan: Plan) -> int:
    return _PLACE[plan.paused or sheet.turn.at]


def is_ahead(sheet: Sheet, plan: Plan, id: str) -> bool:
    """Whether that step can still come this week."""
    return _place(sheet, plan) <= _PLACE[id] and not _is_skipped(sheet, STEPS[_PLACE[id]])


def has_begun(sheet: Sheet, plan: Plan) -> bool:
    return bool(plan.paused or _place(sheet, plan))


def next_step(sheet: Sheet, plan: Plan) -> Step:
    return next(step for step in STEPS[_place(sheet, plan) :] if step.due(sheet, plan) and not _is_skipped(sheet, step))


def advance(game: Game) -> None:
    """Play the next step, and the idle ones that follow it."""
    week = game.sheet.week
    step = next_step(game.sheet, game.plan)
    while True:
        _run(game, step)
        step = next_step(game.sheet, game.plan)
        if game.sheet.week != week or not step.idle(game.sheet, game.plan):
            return


def _run(game: Game, step: Step) -> None:
    game.phase = step.phase
    game.plan.paused = ""
    game.sheet.turn.at = step.then or STEPS[(_PLACE[step.id] + 1) % len(STEPS)].id
    step.run(game)


def _is_skipped(sheet: Sheet, step: Step) -> bool:
    return step.phase == "upkeep" and upkeep.is_skipped(sheet, step.id)
