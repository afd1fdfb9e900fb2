"""The GM plays the week forward."""

from hashlib import sha256
from random import Random

import msgspec
from msgspec.structs import replace

from campaigns import models
from campaigns.models.frozen import freeze
from campaigns.services import rules
from campaigns.services.desk import Desk
from rebellion import week
from rebellion.errors import IllegalError
from rebellion.orders import Order
from rebellion.phases.activity import actions_left
from rebellion.questions import Answer
from rebellion.week import Attempt

SPANS = ("step", "phase", "week")


def current(desk: Desk) -> Attempt:
    """The next step, as far as it has got."""
    return week.attempt(desk.sheet, desk.plan(), desk.answers)


def ticket(desk: Desk, now: Attempt) -> str:
    """Names the step and the question that a page shows, modifiers and all."""
    shown = (now.step.id, now.pause and (now.pause.key, now.pause.question), now.log)
    return f"{desk.campaign.moment}-{sha256(msgspec.json.encode(shown)).hexdigest()[:12]}"


def require_current(desk: Desk, claimed: str) -> Attempt:
    now = current(desk)
    if claimed != ticket(desk, now):
        raise IllegalError("The week has moved on since that page was drawn, so nothing was done. This is where it is.")
    return now


def answer(desk: Desk, given: Answer | None) -> None:
    """Answer the open question; or, with None, carry out a step that has none."""
    desk.require_gm()
    now = current(desk)
    answers = now.answers
    if now.pause:
        if not (given and now.pause.question.fits(given)):
            raise IllegalError("That does not answer the question.")
        answers = [*answers, replace(given, key=now.pause.key, by=desk.user.username)]
    _play(desk, answers, "step", None)


def run(desk: Desk, span: str, random: Random = rules.DICE) -> str:
    """Roll on to the end of the step, phase or week. Returns why it stopped short, if it did."""
    desk.require_gm()
    return _play(desk, desk.answers, span, random)


def _play(desk: Desk, answers: list[Answer], span: str, random: Random | None) -> str:
    sheet, plan = desk.sheet, desk.plan()
    played: list[rules.Played] = []
    while True:
        now = week.attempt(sheet, plan, answers, random, desk.user.username)
        title = now.log[0].title if now.log else now.step.title
        if now.pause:
            stop = f"{now.log[-1].title} needs a decision." if random else ""
            if now.answers:
                played.append(rules.Played([], _paused(desk, now, title, sheet.week)))
            break
        step = rules.new_step(desk, now.step.id, title, sheet, now.sheet)
        played.append(rules.Played(now.log, step, now.plan.outcomes))
        sheet, plan, answers = now.sheet, replace(now.plan, outcomes=()), []
        following = week.next_step(sheet, plan)
        stop = _void(now)
        if stop or span == "step" or sheet.week != step.week or (span == "phase" and following.phase != now.step.phase):
            break
        if following.id == "close" and actions_left(sheet):
            stop = "An action is still unused. Add an order, or close the Activity phase."
            break
    if desk.paused:
        desk.paused.delete()
    desk.campaign.moment += 1
    rules.save(desk, sheet, played)
    return stop


def _paused(desk: Desk, now: Attempt, title: str, number: int) -> models.Step:
    return models.Step(
        campaign=desk.campaign,
        week=number,
        key=now.step.id,
        title=title,
        revision=desk.campaign.revision,
        paused=True,
        answers=freeze(now.answers),
    )


def _void(done: Attempt) -> str:
    for item, status, reason in done.plan.outcomes:
        if status == "void" and isinstance(item, Order):
            return f"{done.log[0].title} is void, and its slot is free again. {reason}"
    return ""
