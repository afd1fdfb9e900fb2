"""A campaign's first moment."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.models import Campaign, Invite, User
from campaigns.services.rules import start_campaign
from rebellion.gamefile.reader import Script
from rebellion.sheet import Sheet


def start(user: User, sheet: Sheet, preset: str, weeks: Sequence[Script] = ()) -> Campaign:
    """With its invite link ready. Raises RefusedError if the weeks do not play."""
    with transaction.atomic():
        campaign = start_campaign(user, sheet, preset, weeks)
        Invite.objects.create(campaign=campaign)
    return campaign
