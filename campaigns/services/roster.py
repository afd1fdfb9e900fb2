"""Changes to the sheet outside the week's steps, and who may make them."""

from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from campaigns import models
from campaigns.services import rules
from campaigns.services.desk import Desk
from rebellion import edits
from rebellion.city import City
from rebellion.errors import IllegalError
from rebellion.roster import Ally, Cache, Officer, Team
from rebellion.sheet import StandingAnswers


def first_order_resolved(desk: Desk) -> bool:
    return desk.campaign.log.filter(kind="order", undone=False).exists()


def may_set_role(desk: Desk, officer: Officer) -> bool:
    return desk.is_gm or edits.role_is_free(officer, first_order_resolved=first_order_resolved(desk))


def may_set_focus(desk: Desk) -> bool:
    return desk.is_gm or not first_order_resolved(desk)


def save_officer(desk: Desk, officer: Officer) -> Officer:
    """A player's new officer is theirs."""
    old = desk.sheet.find(Officer, officer.id)
    if old and not desk.plays(old.id):
        raise PermissionDenied("That is another player’s officer.")
    if old and old.role != officer.role and not may_set_role(desk, old):
        raise IllegalError("A change of role now takes the Change Officer Role action, or the GM.", "role")
    if not desk.is_gm and (whole := desk.whole.find(Officer, officer.id)):
        # A player's copy lacks the perks that are secret.
        officer = replace(officer, perks=whole.perks)
    officer = rules.edit(desk, lambda game: edits.enter(game, officer), undoable=False)
    if not old and not desk.is_gm:
        _seat(desk, officer, desk.user.pk)
    return officer


def unclaimed(desk: Desk) -> list[Officer]:
    return [o for o in desk.sheet.officers if o.is_pc and desk.officer_rows[o.id].player_id is None]


def claim(desk: Desk, officer: Officer) -> None:
    if officer not in unclaimed(desk):
        raise IllegalError(f"{officer.name} cannot be claimed now. The GM can hand them over.")
    _seat(desk, officer, desk.user.pk)


def hand_over(desk: Desk, officer: Officer, player: int | None) -> None:
    desk.require_gm()
    _seat(desk, officer, player)


def _seat(desk: Desk, officer: Officer, player: int | None) -> None:
    row: models.Officer = desk.officer_rows[officer.id]
    row.player_id = player
    row.save(update_fields=["player"])


def assign_manager(desk: Desk, team: Team, manager: int | None) -> None:
    whole = desk.whole.find(Team, team.id) or team
    rules.edit(desk, lambda game: edits.assign_manager(game, whole, manager), undoable=False)


def set_focus(desk: Desk, focus: str) -> None:
    if not may_set_focus(desk):
        raise IllegalError("The first order has resolved, so only the GM can change the focus.", "focus")
    rules.edit(desk, lambda game: edits.set_focus(game, focus), undoable=False)


def save_member(desk: Desk, member: Team | Ally | Cache) -> None:
    desk.require_gm()
    rules.edit(desk, lambda game: edits.enter(game, member), undoable=True)


def remove_member(desk: Desk, member: Team | Ally | Cache) -> None:
    desk.require_gm()
    rules.edit(desk, lambda game: edits.strike(game, member), undoable=True)


def set_city(desk: Desk, city: City) -> None:
    desk.require_gm()
    rules.edit(desk, lambda game: edits.set_city(game, city), undoable=True)


def set_standing_answers(desk: Desk, answers: StandingAnswers) -> None:
    rules.edit(desk, lambda game: edits.set_standing_answers(game, answers), undoable=False)
