"""A campaign's invite link, and joining by it."""

from django.db import transaction
from django.db.models import F

from campaigns.models import Campaign, Invite, User
from campaigns.services.desk import Desk
from rebellion.errors import IllegalError


def renew(desk: Desk) -> None:
    revoke(desk)
    Invite.objects.create(campaign=desk.campaign)


def revoke(desk: Desk) -> None:
    desk.require_gm()
    Invite.objects.filter(campaign=desk.campaign).delete()


def join(invite: Invite, user: User) -> None:
    with transaction.atomic():
        # The lock of `writing`, which an outsider cannot use.
        Campaign.objects.filter(pk=invite.campaign_id).update(revision=F("revision") + 1)
        if not Invite.objects.filter(token=invite.token).exists():
            raise IllegalError("The GM has just revoked this invitation.")
        invite.campaign.memberships.get_or_create(user=user)
