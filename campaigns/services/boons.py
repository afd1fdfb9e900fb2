"""The checklist of rank boons. It is no part of the sheet, so no undo touches it."""

from django.core.exceptions import PermissionDenied

from campaigns import models
from campaigns.services.desk import Desk
from rebellion.errors import IllegalError
from rebellion.ranks import boons_up_to
from rebellion.roster import Officer


def require_own(desk: Desk, officer: Officer) -> None:
    if not desk.plays(officer.id):
        raise PermissionDenied("That is another player’s officer.")


def take(desk: Desk, officer: Officer, rank: int, choice: str) -> None:
    require_own(desk, officer)
    if not officer.is_pc:
        raise IllegalError(f"{officer.name} is an NPC, and boons are for PCs.")
    if rank not in boons_up_to(desk.sheet.rank):
        raise IllegalError(f"The rebellion has earned no boon of rank {rank}.")
    models.Boon.objects.update_or_create(officer=desk.officer_rows[officer.id], rank=rank, defaults={"choice": choice})


def untick(desk: Desk, officer: Officer, rank: int) -> None:
    require_own(desk, officer)
    desk.officer_rows[officer.id].boons.filter(rank=rank).delete()
