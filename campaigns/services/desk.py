"""One member's view of a campaign, loaded once for a request."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from msgspec.structs import replace

from campaigns import models
from campaigns.models.frozen import thaw
from campaigns.services.store import Store
from rebellion import standing
from rebellion.orders import Order, Plan, Request
from rebellion.questions import Answer
from rebellion.roster import Officer
from rebellion.sheet import Sheet


class Desk:
    """Raises Membership.DoesNotExist for an outsider. A service that writes needs one from `writing`."""

    def __init__(self, campaign_id: int, user: models.User) -> None:
        self.member = models.Membership.objects.select_related("campaign").get(campaign=campaign_id, user=user)
        self.campaign = self.member.campaign
        self.user = user
        self.is_gm = self.member.is_gm

    def require_gm(self) -> None:
        if not self.is_gm:
            raise PermissionDenied("Only a GM can do that.")

    def forget(self) -> None:
        """Read the queue and the paused step afresh, after a write."""
        for name in ("orders", "requests", "paused"):
            self.__dict__.pop(name, None)

    @cached_property
    def store(self) -> Store:
        return Store(self.campaign)

    @property
    def sheet(self) -> Sheet:
        """As it is saved. Change a copy."""
        return self.store.saved

    @cached_property
    def members(self) -> list[models.Membership]:
        return list(self.campaign.memberships.select_related("user"))

    @property
    def officer_rows(self) -> dict[int, models.Officer]:
        return self.store.rows[Officer]

    def plays(self, officer: int | None) -> bool:
        """Whether this member may act for the officer. A GM may for anyone."""
        row = self.officer_rows.get(officer or 0)
        return self.is_gm or (row is not None and row.player_id == self.user.pk)

    @property
    def own_officers(self) -> list[Officer]:
        return [officer for officer in self.sheet.officers if self.plays(officer.id)]

    @cached_property
    def orders(self) -> list[models.Order]:
        """This week's, in order, whether still queued or not."""
        rows = models.Order.objects.filter(campaign=self.campaign, week=self.campaign.week)
        return list(rows.exclude(status=models.Status.WITHDRAWN).select_related("author", "officer"))

    @property
    def queue(self) -> list[models.Order]:
        return [row for row in self.orders if row.status == models.Status.QUEUED]

    @cached_property
    def requests(self) -> list[models.UpkeepRequest]:
        """Those still queued, for this week's Upkeep or a later one."""
        rows = models.UpkeepRequest.objects.filter(campaign=self.campaign, week__gte=self.campaign.week)
        return list(rows.filter(status=models.Status.QUEUED))

    @cached_property
    def paused(self) -> models.Step | None:
        return self.campaign.steps.filter(paused=True).first()

    @property
    def answers(self) -> list[Answer]:
        return thaw(self.paused.answers, list[Answer]) if self.paused and self.paused.answers else []

    def order_of(self, row: models.Order) -> Order:
        # The name lapses, rather than voiding the order, when there is no +2 to give.
        named = row.strategist and standing.slots(self.sheet).strategist and not self.sheet.turn.strategist_used
        return replace(thaw(row.data, Order), id=row.pk, by=row.by, strategist=named)

    def request_of(self, row: models.UpkeepRequest) -> Request:
        return replace(thaw(row.data, Request), id=row.pk)

    def plan(self) -> Plan:
        return Plan(
            tuple(self.order_of(row) for row in self.queue),
            tuple(self.request_of(row) for row in self.requests if row.week == self.campaign.week),
            paused=self.paused.key if self.paused else "",
        )


@contextmanager
def writing(campaign_id: int, user: models.User) -> Iterator[Desk]:
    """Raising the revision is the lock, on both databases. Nothing is read until it is held."""
    with transaction.atomic():
        models.Campaign.objects.filter(pk=campaign_id).update(revision=F("revision") + 1)
        yield Desk(campaign_id, user)
