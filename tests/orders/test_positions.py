"""No two orders of a week share a place, whatever is done to the queue."""

import json

import pytest
from django.db import IntegrityError

from campaigns import models
from campaigns.orders.services import move_order, set_repeats, set_strategists, withdraw_order
from tests.support.archives import exported, imported
from tests.support.pages import client_of, submit
from tests.support.table import SHEET, Table

pytestmark = pytest.mark.django_db


def queue_of(table):
    return [(row.action, row.position) for row in table.state().queue]


def test_a_repeating_order_that_moves_ahead_of_its_teams_dismissal_can_be_edited():
    table = Table()
    client, traders = client_of(table.player("Isolde")), table.id("Traders")
    submit(client, table.url("orders/new/dismiss_team/"), target=traders)
    submit(client, table.url("orders/new/earn_gold/"), team=traders, repeats="on")
    assert queue_of(table) == [("earn_gold", 1), ("dismiss_team", 2)]
    for row in table.state().queue:
        assert submit(client, table.url(f"orders/{row.pk}/"), note="Again").status_code == 302
    assert queue_of(table) == [("earn_gold", 1), ("dismiss_team", 2)]
    assert table.state().queue[0].repeats


@pytest.mark.parametrize(
    "change",
    [
        lambda writer, row: set_repeats(writer, row, repeats=True),
        lambda writer, row: set_strategists(writer, row, named=True),
        withdraw_order,
    ],
)
def test_a_row_that_was_read_before_a_move_does_not_take_it_back(change):
    table = Table(officers=[*SHEET["officers"], {"name": "Odo", "role": "strategist"}])
    first, second = table.order("lie_low"), table.order("earn_gold", team="Traders")
    table.do(move_order, second, -1)
    table.do(change, first)
    assert list(models.Order.objects.values_list("pk", "position")) == [(second.pk, 1), (first.pk, 2)]


def test_the_database_refuses_two_orders_in_one_place():
    table = Table()
    for _ in range(2):
        table.order("lie_low")
    with pytest.raises(IntegrityError):
        models.Order.objects.update(position=1)


def test_an_export_with_two_orders_in_one_place_is_mended():
    table = Table()
    for action in ("lie_low", "recruit_supporters", "guarantee_event"):
        table.order(action)
    archive = json.loads(exported(table))
    for order, position in zip(archive["orders"], (3, 2, 2), strict=True):
        order["position"] = position
    mended = imported(json.dumps(archive).encode())
    assert queue_of(mended) == [("recruit_supporters", 2), ("guarantee_event", 3), ("lie_low", 4)]
