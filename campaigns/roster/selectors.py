"""The roster and the published entries, as their pages show them."""

from typing import NamedTuple

from campaigns.core.reader import CampaignReader
from campaigns.core.sheet_display import EffectRow, Term, effects, manager_of
from campaigns.roster.services import may_set_focus, unclaimed_officers
from campaigns.secrets.services import past_secrets
from rebellion.actions.teams import upgrade_cost
from rebellion.edits import officer_edits, perk_edits, sheet_edits
from rebellion.engine.secrecy import can_hide, hidden_in, players_sheet
from rebellion.narration import describe
from rebellion.narration.team_names import free_team_name
from rebellion.sheet import derived, limits
from rebellion.sheet.roster import ABILITIES, ROLES, SKILLS, Ally, Holder, Officer, Team
from rebellion.sheet.state import Sheet
from rebellion.sheet.team_kinds import KINDS, upgrades
from rebellion.story.published import PUBLISHED, Published, lacks_published
from rebellion.words import same


class PerkRow(NamedTuple):
    id: int
    text: str
    on: bool
    secret: bool


class OfficerRow(NamedTuple):
    officer: Officer
    status: str
    player: str
    abilities: list[tuple[str, int]]
    teams: int
    perks: list[PerkRow]
    own: bool
    claimable: bool
    skills: list[tuple[str, int]]
    hidden: bool
    retired: bool


class Upgrade(NamedTuple):
    kind: str
    cost: int
    action: str


class TeamRow(NamedTuple):
    team: Team
    manager: Term | None
    upgrades: list[Upgrade]
    perks: list[PerkRow]
    actions: tuple[str, ...]


class AllyRow(NamedTuple):
    ally: Ally
    perks: list[PerkRow]
    officer: Officer | None


class EffectCard(NamedTuple):
    row: EffectRow
    perks: list[PerkRow]
    holds_perks: bool
    can_hide: bool


def _perks(sheet: Sheet, seen: Sheet, holder: Holder) -> list[PerkRow]:
    """`seen` is the sheet as players have it."""
    shown = (seen.holder(holder.id) or holder).perks
    return [PerkRow(perk.id, describe.perk_text(sheet, perk), perk.on, perk not in shown) for perk in holder.perks]


def officer_rows(reader: CampaignReader) -> list[OfficerRow]:
    sheet, free = reader.visible_sheet, unclaimed_officers(reader)
    seen, hidden = players_sheet(sheet), hidden_in(sheet)
    players: dict[int | None, str] = {each.user_id: each.name for each in reader.memberships}
    return [
        OfficerRow(
            officer,
            sheet.status_of(officer),
            players.get(reader.player_ids[officer.id], ""),
            list(zip(ABILITIES, officer.modifiers, strict=True)),
            len(sheet.managed_by(officer)),
            _perks(sheet, seen, officer),
            reader.plays(officer.id),
            officer in free,
            [
                (sheet.options.skill_name(skill), bonus)
                for skill, bonus in zip(SKILLS, officer.skills, strict=True)
                if bonus is not None
            ],
            officer.id in hidden,
            officer_edits.is_retired(officer),
        )
        for officer in sheet.officers
    ]


def roster_context(reader: CampaignReader) -> dict[str, object]:
    sheet = reader.visible_sheet
    seen, everyone = players_sheet(sheet), officer_rows(reader)
    current = [row for row in everyone if not row.retired]
    return {
        "officers": current,
        "retired": [row for row in everyone if row.retired],
        "roles": [(role, text, [row for row in current if row.officer.role == role]) for role, text in ROLES.items()],
        "teams": [
            TeamRow(
                team,
                manager_of(sheet, team),
                [Upgrade(kind, upgrade_cost(sheet, kind), KINDS[kind].actions[-1]) for kind in upgrades(team.kind)],
                _perks(sheet, seen, team),
                sheet.actions_of(team),
            )
            for team in sheet.teams
        ],
        "allies": [AllyRow(a, _perks(sheet, seen, a), officer_edits.office_of(sheet, a)) for a in sheet.allies],
        "effect_cards": [
            EffectCard(row, _perks(sheet, seen, row.effect), perk_edits.can_hold(row.effect), can_hide(row.effect))
            for row in effects(sheet)
        ],
        "past_secrets": past_secrets(reader.full_state) if reader.is_gm else [],
        "prisoners": [(prisoner, sheet.holder(prisoner.team)) for prisoner in sheet.prisoners],
        "membership": derived.membership(sheet),
        "breaches": limits.breaches(sheet),
        "managers_fixed": sheet_edits.managers_are_fixed(sheet, reader.visible_plan()),
        "may_set_focus": may_set_focus(reader),
    }


class PublishedRow(NamedTuple):
    id: str
    entry: Published
    is_team: bool
    perks: list[str]
    added: Ally | Team | None
    in_name_only: bool


def published_by_book(reader: CampaignReader) -> dict[int, list[PublishedRow]]:
    reader.require_gm()
    sheet = reader.visible_sheet
    found: dict[int, list[PublishedRow]] = {}
    for id, entry in PUBLISHED.items():
        is_team = isinstance(entry.roster_entry, Team)
        perks = [describe.perk_text(sheet, perk) + ("" if perk.on else " (off)") for perk in entry.roster_entry.perks]
        added = on_roster(sheet, entry)
        found.setdefault(entry.book, []).append(
            PublishedRow(id, entry, is_team, perks, added, bool(added and lacks_published(added)))
        )
    return found


def on_roster(sheet: Sheet, entry: Published) -> Ally | Team | None:
    peers: tuple[Ally | Team, ...] = sheet.teams if isinstance(entry.roster_entry, Team) else sheet.allies
    return next((peer for peer in peers if same(peer.name, entry.roster_entry.name)), None)


def offered_team_name(reader: CampaignReader) -> str:
    """One that nothing on the sheet has, and that no queued order is about to take."""
    on_sheet = [holder.name for holder in reader.visible_sheet.holders]
    return free_team_name([*on_sheet, *(row.order.name for row in reader.queue)])
