"""Suggested orders for the free slots of the queue."""

from typing import NamedTuple

from campaigns import models
from campaigns.services import orders
from campaigns.services.desk import Desk
from rebellion.planning.goals import suggest
from rebellion.planning.outlook import Outlook, Prospect
from rebellion.secrecy import players_sheet


class Suggested(NamedTuple):
    prospect: Prospect
    reason: str


def suggested(desk: Desk, goal: str) -> list[Suggested]:
    """They count on no luck. The queue is shared, so even the GM's count on no secret."""
    plan = desk.plan()
    orders.require_open(desk)
    sheet = Outlook(players_sheet(desk.sheet), plan).unluckiest
    sheet.notoriety = desk.sheet.notoriety  # it bars no order, so today's figure serves better than the worst
    # A suggestion never takes the Strategist from a queued order, even from one that bad luck would void.
    sheet.turn.strategist_used |= any(row.strategist for row in desk.queue) or not orders.can_name_strategists(desk)
    found = suggest(sheet, goal)[: max(orders.MAX_ORDERS - len(desk.queue), 0)]
    plan.orders += tuple(suggestion.order for suggestion in found)
    prospects = Outlook(desk.sheet, plan).prospects[len(desk.queue) :]
    return [Suggested(p, s.reason) for p, s in zip(prospects, found, strict=True) if not (p.problem or p.standby)]


def take(desk: Desk, chosen: list[Suggested]) -> list[models.Order]:
    return [orders.queue(desk, suggestion.prospect.order, desk.first_officer) for suggestion in chosen]
