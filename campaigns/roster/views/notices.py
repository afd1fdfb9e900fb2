"""What the GM is told wherever a hidden ally is added."""

from django.contrib import messages
from django.http import HttpRequest

from campaigns.core.writer import CampaignWriter
from rebellion.sheet.roster import Ally
from rebellion.words import all_named


def tell_of_namesake(request: HttpRequest, writer: CampaignWriter, saved: object) -> None:
    """Say what became of an officer who has the name of the hidden ally who was just saved."""
    if not (isinstance(saved, Ally) and saved.hidden):
        return
    sheet = writer.full_sheet
    for officer in all_named(sheet.officers, saved.name):
        if sheet.is_hidden(officer):
            messages.info(request, f"The officer {officer.name} is this ally, and so is hidden too.")
        else:
            messages.warning(request, f"Players still see the officer {officer.name}, who is not this ally.")
