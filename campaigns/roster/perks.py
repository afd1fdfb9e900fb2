"""The GM's changes to perks, and a player's own trait."""

from collections.abc import Callable

from campaigns.core.writer import CampaignWriter
from campaigns.roster.services import edit_with_reason
from rebellion.edits import perk_edits
from rebellion.engine.game import Game
from rebellion.sheet.perks import Bonus, Perk
from rebellion.sheet.roster import Holder, Officer


def add_perk(writer: CampaignWriter, holder: Holder, perk: Perk, reason: str = "") -> None:
    writer.require_gm()
    _edit_perks(writer, holder, lambda game: perk_edits.add(game, holder, perk), reason)


def change_perk(writer: CampaignWriter, holder: Holder, perk: Perk, reason: str = "") -> None:
    writer.require_gm()
    _edit_perks(writer, holder, lambda game: perk_edits.change(game, holder, perk), reason)


def remove_perk(writer: CampaignWriter, holder: Holder, perk: Perk, reason: str = "") -> None:
    """A queued move of it stays, so that an undo loses nothing. Upkeep drops that move, and says why."""
    writer.require_gm()
    _edit_perks(writer, holder, lambda game: perk_edits.remove(game, holder, perk.id), reason)


def set_trait(writer: CampaignWriter, officer: Officer, trait: Bonus, *, held: bool) -> None:
    """One that the GM has switched off stays so."""
    writer.reader.require_plays(officer.id)
    unfiltered, seen = (
        sheet.find(Officer, officer.id) or officer for sheet in (writer.full_sheet, writer.visible_sheet)
    )
    if held:
        _edit_perks(writer, unfiltered, lambda game: perk_edits.give_trait(game, unfiltered, trait), "")
    elif perk := perk_edits.find_trait(seen, trait):
        _edit_perks(writer, unfiltered, lambda game: perk_edits.remove(game, unfiltered, perk.id), "")


def _edit_perks(writer: CampaignWriter, holder: Holder, edit: Callable[[Game], None], reason: str) -> None:
    edit_with_reason(writer, edit, reason, lasting=isinstance(holder, Officer))
