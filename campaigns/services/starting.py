"""A campaign's first moment."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.models import Campaign, Invite, User
from campaigns.services.rules import start_campaign
from rebellion.gamefile.reader import Script
from rebellion.sheet import Sheet

MAX_CAMPAIGNS = 100


def has_room(user: User, *, lock: bool = False) -> bool:
    """Deleted campaigns count until they are purged. The lock makes two starts at once take turns."""
    if lock:
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
    return user.memberships.filter(is_gm=True).count() < MAX_CAMPAIGNS


def start(user: User, sheet: Sheet, preset: str, weeks: Sequence[Script] = ()) -> Campaign:
    """With its invite link ready. Raises RefusedError if the weeks do not play."""
    with transaction.atomic():
        campaign = start_campaign(user, sheet, preset, weeks)
        Invite.objects.create(campaign=campaign)
    return campaign
