"""The published entries, as the GM's picker shows them."""

from typing import NamedTuple

from campaigns.services.desk import Desk
from rebellion import describe
from rebellion.published import PUBLISHED, Published
from rebellion.roster import Ally, Team
from rebellion.words import same


class Offer(NamedTuple):
    id: str
    entry: Published
    is_team: bool
    perks: list[str]
    added: Ally | Team | None


def books(desk: Desk) -> dict[int, list[Offer]]:
    desk.require_gm()
    sheet = desk.sheet
    found: dict[int, list[Offer]] = {}
    for id, entry in PUBLISHED.items():
        member = entry.member
        is_team = isinstance(member, Team)
        peers: tuple[Ally | Team, ...] = sheet.teams if is_team else sheet.allies
        perks = [describe.perk_text(sheet, perk) + " (off)" * (not perk.on) for perk in member.perks]
        added = next((peer for peer in peers if same(peer.name, member.name)), None)
        found.setdefault(entry.book, []).append(Offer(id, entry, is_team, perks, added))
    return found
