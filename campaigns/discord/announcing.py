"""From a request to the courier, once the write stands."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.discord import news, webhooks
from campaigns.discord.courier import Courier
from campaigns.services.desk import Desk
from rebellion.errors import IllegalError

COURIER = Courier()


@contextmanager
def watching(desk: Desk) -> Iterator[None]:
    """Around a write. If players can notice it, there may be news."""
    unseen = desk.campaign.unseen_writes
    yield
    if desk.campaign.unseen_writes == unseen:
        _after_commit(desk.campaign.pk)


def send_test(desk: Desk) -> None:
    desk.require_gm()
    if not webhooks.status(desk.campaign.pk):
        raise IllegalError("There is no webhook to test.")
    desk.go_unseen()
    _after_commit(desk.campaign.pk, news.greeting(desk.campaign))


def _after_commit(campaign_id: int, test: str = "") -> None:
    def call() -> None:
        webhook = webhooks.status(campaign_id)
        if webhook and not COURIER.call(campaign_id, webhook.pk, test):
            webhooks.report(campaign_id, webhook.pk, "Too many messages were waiting on this site.")

    transaction.on_commit(call, robust=True)
