"""The GM's changes to the trackers on the sheet."""

from msgspec.structs import replace

from campaigns.core import commit
from campaigns.core.writer import CampaignWriter
from rebellion.errors import IllegalError
from rebellion.sheet.story import Tracker
from rebellion.story import trackers
from rebellion.story.text import signed_dice


def save_tracker(writer: CampaignWriter, tracker: Tracker) -> None:
    """Hiding and revealing outlast an undo, so each is an edit of its own. The other changes are made while hidden."""
    writer.require_gm()
    old = writer.full_sheet.find(Tracker, tracker.id)
    if old and tracker.hidden:
        set_hidden(writer, old, hidden=True)
    edited = replace(tracker, hidden=tracker.hidden or bool(old and old.hidden))
    saved = commit.edit_sheet(writer, lambda game: trackers.save_tracker(game, edited))
    set_hidden(writer, saved, hidden=tracker.hidden)


def set_hidden(writer: CampaignWriter, tracker: Tracker, *, hidden: bool) -> None:
    writer.require_gm()
    commit.edit_sheet(writer, lambda game: trackers.set_tracker_hidden(game, tracker, hidden=hidden), lasting=True)


def remove_tracker(writer: CampaignWriter, tracker: Tracker) -> None:
    writer.require_gm()
    commit.edit_sheet(writer, lambda game: trackers.remove_tracker(game, tracker))


def press_button(writer: CampaignWriter, tracker: Tracker, label: str, amount: str = "") -> None:
    """`amount` is what the button showed."""
    writer.require_gm()
    if not (button := next((button for button in tracker.buttons if button.label == label), None)):
        raise IllegalError(f"{tracker.name} no longer has that button.")
    if amount and amount != signed_dice(button.by):
        raise IllegalError(f"{label} is now {signed_dice(button.by)}, so nothing was done. Press it again.")
    commit.edit_sheet(writer, lambda game: trackers.press_button(game, tracker, button))
