"""Going back to the start of a week."""

from django.db.models import QuerySet

from campaigns import models
from campaigns.services import catching_up, rules
from campaigns.services.desk import Desk
from rebellion import undo
from rebellion.errors import IllegalError
from rebellion.sheet import Sheet

_LASTING = ("start", "officer", "custom", "undo")  # what these entries tell of is not taken back


def result(desk: Desk, week: models.Week) -> Sheet:
    return desk.with_todays_secrecy(undo.rewind(desk.whole, week.sheet))


def entries_lost(desk: Desk, week: models.Week) -> QuerySet[models.LogEntry]:
    return desk.campaign.log.filter(week__gte=week.number, undone=False).exclude(kind__in=_LASTING)


def orders_lost(desk: Desk, week: models.Week) -> QuerySet[models.Order]:
    rows = models.Order.objects.filter(campaign=desk.campaign, week__gt=week.number)
    return rows.exclude(status=models.Status.WITHDRAWN)


def ticket(desk: Desk) -> str:
    """Names the game as it was when the GM read what would go."""
    return f"{desk.campaign.moment}-{desk.campaign.log.latest('pk').pk}"


def rewind(desk: Desk, week: models.Week, reason: str, claimed: str) -> None:
    desk.require_gm()
    campaign, was = desk.campaign, desk.campaign.week
    if claimed != ticket(desk) or week.number > was:
        raise IllegalError("The game has moved on since this was opened, so nothing was rewound. Open it again.")
    sheet = result(desk, week)
    entries_lost(desk, week).update(undone=True)
    for queued in (models.Order.objects, models.UpkeepRequest.objects):
        rows = queued.filter(campaign=campaign).exclude(status=models.Status.WITHDRAWN)
        rows.filter(week=week.number).update(status=models.Status.QUEUED)
        rows.filter(week__gt=week.number).update(status=models.Status.WITHDRAWN)
    orders = models.Order.objects.filter(campaign=campaign)
    orders.filter(week=week.number, suggested=True).update(status=models.Status.WITHDRAWN)
    orders.filter(week__gt=week.number).update(source=None)  # so that standing orders are copied again
    catching_up.stop(desk)
    campaign.steps.all().delete()
    campaign.memberships.update(ready=False)
    rules.lift_screen(desk, models.LogEntry.Audience.GM)
    rules.move_on(desk)
    rules.save(desk, sheet, [])
    rules.note(desk, "undo", "Rewound", f"From week {was} to the start of week {week.number}", reason)
