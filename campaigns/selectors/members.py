"""Who plays where: a user's campaigns, a campaign's members, and its invitation."""

from typing import NamedTuple

from campaigns.models import Campaign, Invite, Membership, User
from campaigns.services.desk import Desk
from campaigns.services.members import is_last_gm


class Seat(NamedTuple):
    member: Membership
    officers: list[str]
    last_gm: bool


def memberships(user: User) -> list[Membership]:
    return list(user.memberships.filter(campaign__deleted=None).select_related("campaign").order_by("-pk"))


def seats(desk: Desk) -> list[Seat]:
    rows = desk.officer_rows.values()
    return [
        Seat(member, [row.name for row in rows if row.player_id == member.user_id], is_last_gm(desk, member))
        for member in desk.members
    ]


def gm_names(campaign: Campaign) -> list[str]:
    return list(campaign.memberships.filter(is_gm=True).values_list("user__username", flat=True))


def belongs(user: User, campaign: Campaign) -> bool:
    return campaign.memberships.filter(user=user).exists()


def invite_of(campaign: Campaign) -> Invite | None:
    return Invite.objects.filter(campaign=campaign).first()


def invite_by(token: str) -> Invite | None:
    return Invite.objects.select_related("campaign").filter(token=token, campaign__deleted=None).first()
