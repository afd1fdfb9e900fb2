"""The GM makes an ally an officer, or replaces an officer."""

from msgspec.structs import replace

from campaigns import models
from campaigns.models.frozen import freeze, thaw
from campaigns.services import roster
from campaigns.services.desk import Desk
from rebellion import officer_edits
from rebellion.orders import Order
from rebellion.roster import Ally, Officer


def appoint(desk: Desk, ally: Ally, officer: Officer, reason: str = "") -> Officer:
    desk.require_gm()
    return roster.amend(desk, lambda game: officer_edits.appoint(game, ally, officer), reason, undoable=False)


def replace_officer(desk: Desk, old: Officer, new: Officer, reason: str = "") -> Officer:
    """A successor with id 0 joins the roster, and goes to the old officer's player."""
    desk.require_gm()
    if not new.id:
        new = roster.save_officer(desk, new)
        roster.hand_over(desk, new, desk.officer_rows[old.id].player_id)
        new = desk.whole.find(Officer, new.id) or new
    _pass_queue(desk, old, new)
    roster.amend(desk, lambda game: officer_edits.succeed(game, old, new), reason, undoable=False)
    return new


def _pass_queue(desk: Desk, old: Officer, new: Officer) -> None:
    for order in desk.queue:
        if order.officer and order.officer.number == old.id:
            order.officer = desk.officer_rows[new.id]
        order.data = freeze(officer_edits.passed_order(thaw(order.data, Order), old, new))
        order.save()
    for row in desk.requests:
        if request := officer_edits.passed_request(desk.request_of(row), old, new):
            row.data = freeze(replace(request, id=0))
        else:
            row.status = models.Status.WITHDRAWN
        row.save()
    desk.forget()
