"""Taking back the last step, through this week and the one before."""

from django.db.models import QuerySet

from campaigns import models
from campaigns.models.frozen import thaw
from campaigns.models.prepared import prepared
from campaigns.services import catching_up, discretion, rules
from campaigns.services.desk import Desk
from rebellion.errors import IllegalError
from rebellion.log import Checked, Entry, Rolled
from rebellion.secrecy import players_entry
from rebellion.sheet import Sheet
from rebellion.undo import restore
from rebellion.week import attempt
from rebellion.words import listed, quoted


@prepared
def _last_step(campaign: int) -> QuerySet[models.Step]:
    return models.Step.objects.filter(campaign=campaign).defer("before", "after").reverse()[:1]


def last_step(desk: Desk) -> models.Step | None:
    return next(_last_step(desk.campaign.pk), None)


def undo(desk: Desk, step_id: int) -> str:
    """Undo the last step, if that is still `step_id`. Returns its title."""
    desk.require_gm()
    step = desk.campaign.steps.last()
    if not step or step.pk != step_id:
        raise IllegalError("That is no longer the last step, so nothing was undone.")
    sheet, dropped, before = desk.whole, "", discretion.glance(desk)
    if step.before and step.after:
        sheet = desk.with_todays_secrecy(restore(sheet, thaw(step.before, Sheet), thaw(step.after, Sheet)))
        log = [row.entry for row in step.entries.all()]
        step.entries.update(undone=True)
        for queued in (models.Order.objects, models.UpkeepRequest.objects):
            queued.filter(step=step).update(status=models.Status.QUEUED)
    else:
        log = attempt(sheet, desk.whole_plan(), desk.answers).log
        dropped = " ".join(filter(None, [_dice_so_far(log), _rulings_so_far(desk)]))
    told = not step.secret and any(players_entry(entry, desk.hidden) for entry in log)
    step.delete()
    catching_up.stop(desk)  # or it would play the step again at once
    if step.key or told:  # the undo of a secret edit leaves a handed question where it is
        rules.move_on(desk)
    rules.save(desk, sheet, [])
    source = next((entry for entry in log if entry.title == step.title), None)
    rules.note(desk, "undo", "Undone", step.title, dropped, source=source, secret=step.secret)
    rules.drop_stale_answers(desk)
    rules.lower_empty_screen(desk)
    if told:
        desk.go_seen()
    else:
        discretion.settle(desk, before)
    return step.title


def _rulings_so_far(desk: Desk) -> str:
    reasons = [quoted(answer.ruling.reason) for answer in desk.answers if answer.ruling]
    return f"The GM’s word on it is taken back ({listed(reasons)})." if reasons else ""


def _dice_so_far(log: list[Entry]) -> str:
    """A paused step has no entries yet, so the trace keeps its dice."""
    lines = [line for entry in log for line in entry.lines]
    dice = [f"d20: {line.face}" for line in lines if isinstance(line, Checked) and line.face]
    dice += [f"d{line.dice.sides}: {face}" for line in lines if isinstance(line, Rolled) for face in line.faces]
    return f"Its dice so far are dropped ({listed(dice)})." if dice else ""
