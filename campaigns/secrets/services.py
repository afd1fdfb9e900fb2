"""Hiding and revealing allies and effects, and the GM's notes."""

from django.utils import timezone

from campaigns import models
from campaigns.core import commit
from campaigns.core.state import CampaignState
from campaigns.core.writer import CampaignWriter
from rebellion.edits import sheet_edits
from rebellion.sheet.effects import Effect
from rebellion.sheet.roster import Ally


def set_hidden(writer: CampaignWriter, roster_entry: Ally | Effect, *, hidden: bool) -> None:
    writer.require_gm()
    commit.edit_sheet(writer, lambda game: sheet_edits.set_hidden(game, roster_entry, hidden=hidden), lasting=True)
    if hidden:
        unsign_orders(writer, roster_entry.id)


def unsign_orders(writer: CampaignWriter, ally_id: int) -> None:
    """For an ally who has just been hidden, since the shared queue says in whose name an order was given."""
    models.Order.objects.filter(campaign=writer.campaign, officer__ally__number=ally_id).update(officer=None)


def past_secrets(state: CampaignState) -> list[models.Ally | models.Effect]:
    """Hidden allies and effects that are gone from the sheet, and still hidden in the chronicle."""
    where = {"campaign": state.campaign, "gone": True, "hidden": True}
    return [*models.Ally.objects.filter(**where), *models.Effect.objects.filter(**where)]


def reveal_past_secret(writer: CampaignWriter, number: int) -> None:
    writer.require_gm()
    for row in past_secrets(writer):
        if row.number == number:
            row.hidden = False
            row.save(update_fields=["hidden"])


def write_gm_note(writer: CampaignWriter, subject: str, number: int, text: str) -> None:
    """An empty text deletes the note."""
    writer.require_gm()
    if text:
        values = {"text": text, "written": timezone.now()}
        writer.campaign.notes.update_or_create(subject=subject, number=number, defaults=values)
    else:
        writer.campaign.notes.filter(subject=subject, number=number).delete()
