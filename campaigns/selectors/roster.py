"""The roster, as its page shows it."""

from typing import NamedTuple

from campaigns.selectors.sheet import Term, manager_of
from campaigns.services import roster
from campaigns.services.desk import Desk
from rebellion import describe, edits, limits, standing
from rebellion.city import SETTLEMENT
from rebellion.kinds import KINDS, upgrades
from rebellion.roster import ABILITIES, ROLES, Ally, Holder, Officer, Team
from rebellion.secrecy import BLANK
from rebellion.sheet import Sheet


class OfficerRow(NamedTuple):
    officer: Officer
    status: str
    player: str
    abilities: list[tuple[str, int]]
    teams: int
    perks: list[str]
    own: bool
    claimable: bool


class Upgrade(NamedTuple):
    kind: str
    cost: int
    action: str


class TeamRow(NamedTuple):
    team: Team
    manager: Term | None
    upgrades: list[Upgrade]
    perks: list[str]


class AllyRow(NamedTuple):
    ally: Ally
    perks: list[str]


def _perks(sheet: Sheet, holder: Holder) -> list[str]:
    return [describe.perk_text(sheet, perk) + " (off)" * (not perk.on) for perk in holder.perks if perk != BLANK]


def officers(desk: Desk) -> list[OfficerRow]:
    sheet, free = desk.sheet, roster.unclaimed(desk)
    players: dict[int | None, str] = {member.user_id: member.user.username for member in desk.members}
    return [
        OfficerRow(
            officer,
            sheet.status_of(officer),
            players.get(desk.officer_rows[officer.id].player_id, ""),
            list(zip(ABILITIES, officer.modifiers, strict=True)),
            len(sheet.managed_by(officer)),
            _perks(sheet, officer),
            desk.plays(officer.id),
            officer in free,
        )
        for officer in sheet.officers
    ]


def overview(desk: Desk) -> dict[str, object]:
    sheet = desk.sheet
    city = standing.city(sheet)
    return {
        "officers": officers(desk),
        "roles": [(role, text, [o.name for o in sheet.officers if o.role == role]) for role, text in ROLES.items()],
        "teams": [
            TeamRow(
                team,
                manager_of(sheet, team),
                [Upgrade(kind, KINDS[kind].cost, KINDS[kind].actions[-1]) for kind in upgrades(team.kind)],
                _perks(sheet, team),
            )
            for team in sheet.teams
        ],
        "allies": [AllyRow(ally, _perks(sheet, ally)) for ally in sheet.allies],
        "caches": [(cache, standing.is_shielded(sheet, cache)) for cache in sheet.caches],
        "prisoners": [(prisoner, sheet.holder(prisoner.team)) for prisoner in sheet.prisoners],
        "city": city,
        "settlement": list(zip(SETTLEMENT, city.modifiers, sheet.city.modifiers, strict=True)),
        "danger": standing.danger(sheet),
        "membership": standing.membership(sheet),
        "breaches": limits.breaches(sheet),
        "managers_fixed": edits.managers_are_fixed(sheet, desk.plan()),
        "may_set_focus": roster.may_set_focus(desk),
    }
