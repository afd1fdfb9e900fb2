"""Orders that repeat. Each week gets copies of the last one's."""

from django.db.models import Max
from msgspec.structs import replace

from campaigns import models
from campaigns.models.frozen import freeze, thaw
from campaigns.services.desk import Desk
from rebellion.orders import Order
from rebellion.sheet import Sheet


def afresh(row: models.Order) -> Order:
    """For another week. The GM allowed it for its own week only, and a new team gets a new id."""
    order = replace(thaw(row.data, Order), allowed="", strategist=row.strategist)
    return replace(order, target=None) if order.action == "recruit_team" else order


def coming(desk: Desk) -> tuple[Order, ...]:
    """Those that next week will have."""
    return tuple(afresh(row) for row in desk.orders if row.repeats)


def drop_copy(row: models.Order) -> None:
    """Before `row` changes. After an undo, next week may hold a copy of it as it was."""
    if row.repeats:
        models.Order.objects.filter(source=row, repeats=True, status=models.Status.QUEUED).update(
            status=models.Status.WITHDRAWN, source=None
        )


def next_position(campaign: models.Campaign, week: int) -> int:
    last: int = models.Order.objects.filter(campaign=campaign, week=week).aggregate(n=Max("position", default=0))["n"]
    return last + 1


def carry_over(desk: Desk, sheet: Sheet) -> None:
    """As the week of `sheet` opens. After an undo it may already hold copies. An order lapses with its team."""
    standing = [row for row in desk.orders if row.repeats]
    rows = models.Order.objects.filter(campaign=desk.campaign, week=sheet.week, source__isnull=False)
    copied = {row.source_id for row in rows}
    wanted = [(row, order) for row in standing if row.pk not in copied for order in [afresh(row)]]
    wanted = [(row, order) for row, order in wanted if order.team is None or sheet.team(order.team)]
    models.Order.objects.bulk_create(
        models.Order(
            campaign=desk.campaign,
            week=sheet.week,
            position=position,
            source=row,
            data=freeze(replace(order, strategist=False)),
            **{
                key: getattr(row, key)
                for key in ("action", "author", "author_name", "officer", "strategist", "repeats")
            },
        )
        for position, (row, order) in enumerate(wanted, next_position(desk.campaign, sheet.week) if wanted else 0)
    )
