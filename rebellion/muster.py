"""Who serves, in which role and with which perks. It is counted once, and again when the roster changes."""

from typing import Any

from rebellion.perks import ManagerGrants
from rebellion.roster import Ally, Holder, Officer, Team


def status_of(officer: Officer, allies: tuple[Ally, ...]) -> str:
    """An ally who serves as an officer shares that ally's status."""
    return next((a.status for a in allies if a.id == officer.ally and a.status != "present"), officer.status)


class Muster:
    __slots__ = ("perks", "roles", "serving", "sums", "team")

    def __init__(self, officers: tuple[Officer, ...], allies: tuple[Ally, ...], teams: tuple[Team, ...]) -> None:
        self.team: dict[int | None, Team] = {team.id: team for team in teams}
        self.serving: dict[int | None, Officer] = {
            o.id: o for o in officers if (status_of(o, allies) if o.ally else o.status) == "active"
        }
        self.roles: dict[str, tuple[Officer, ...]] = {}
        for officer in self.serving.values():
            self.roles[officer.role] = (*self.roles.get(officer.role, ()), officer)
        self.perks: dict[type, tuple[tuple[Holder, Any], ...]] = {}
        present = [ally for ally in allies if ally.status == "present"]
        holders: list[Holder] = [*self.serving.values(), *present, *[t for t in teams if t.status == "ready"]]
        for holder in holders:
            for perk in holder.perks:
                if perk.on:
                    self.perks[type(perk)] = (*self.perks.get(type(perk), ()), (holder, perk))
        self.sums: dict[object, Any] = {}  # for `checks`, to keep what it works out from this roster

    def granted_by(self, manager: int | None) -> list[str]:
        """The actions that this officer brings to their teams."""
        if not (officer := self.serving.get(manager)):
            return []
        grants = self.perks.get(ManagerGrants, ())
        return [action for holder, perk in grants if holder.id in (officer.id, officer.ally) for action in perk.actions]
