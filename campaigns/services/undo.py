"""Taking back the last step, through this week and the one before."""

from campaigns import models
from campaigns.models.frozen import thaw
from campaigns.services import rules
from campaigns.services.desk import Desk
from rebellion.errors import IllegalError
from rebellion.log import Checked, Rolled
from rebellion.sheet import Sheet
from rebellion.undo import restore
from rebellion.week import attempt
from rebellion.words import listed


def last_step(desk: Desk) -> models.Step | None:
    return desk.campaign.steps.defer("before", "after").last()


def undo(desk: Desk, step_id: int) -> str:
    """Undo the last step, if that is still `step_id`. Returns its title."""
    desk.require_gm()
    step = desk.campaign.steps.last()
    if not step or step.pk != step_id:
        raise IllegalError("That is no longer the last step, so nothing was undone.")
    sheet, dropped = desk.sheet, ""
    if step.before and step.after:
        sheet = restore(sheet, thaw(step.before, Sheet), thaw(step.after, Sheet))
        step.entries.update(undone=True)
        for queued in (models.Order.objects, models.UpkeepRequest.objects):
            queued.filter(step=step).update(status=models.Status.QUEUED)
    else:
        dropped = _dice_so_far(desk)
    step.delete()
    desk.campaign.moment += 1
    rules.save(desk, sheet, [])
    rules.note(desk, "undo", "Undone", step.title, dropped)
    rules.drop_stale_answers(desk)
    return step.title


def _dice_so_far(desk: Desk) -> str:
    """A paused step has no entries yet, so the trace keeps its dice."""
    lines = [line for entry in attempt(desk.sheet, desk.plan(), desk.answers).log for line in entry.lines]
    dice = [f"{line.dice}: {line.total}" for line in lines if isinstance(line, Rolled)]
    dice += [f"d20: {line.face}" for line in lines if isinstance(line, Checked) and line.face]
    return f"Its dice so far are dropped ({listed(dice)})." if dice else ""
