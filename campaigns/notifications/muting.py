"""Turning off one campaign's e-mail. It is no part of the game, so it raises no revision."""

from django.db.models import QuerySet

from campaigns.models import Membership, User


def memberships_of(user: User | int) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user, campaign__deleted=None).select_related("campaign")


def named_membership(user_id: int, campaign: str) -> Membership | None:
    """`campaign` is its key, as the link in an e-mail gives it."""
    return next((row for row in memberships_of(user_id) if str(row.campaign_id) == campaign), None)


def mute(membership: Membership) -> None:
    Membership.objects.filter(pk=membership.pk).update(is_muted=True)


def set_muted_campaigns(user: User, campaign_ids: list[int]) -> None:
    memberships_of(user).filter(campaign__in=campaign_ids).update(is_muted=True)
    memberships_of(user).exclude(campaign__in=campaign_ids).update(is_muted=False)
