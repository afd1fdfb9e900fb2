"""Who gets a campaign's notices by e-mail, and the links that each one ends with."""

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaigns import models
from campaigns.notifications import smtp
from campaigns.notifications.delivery import Reply
from campaigns.notifications.news import TOPICS
from campaigns.notifications.texts import Email


def is_on() -> bool:
    return bool(settings.MAIL_SERVER)


def can_reach(user: models.User) -> bool:
    return is_on() and bool(user.email)


def is_wanted(membership: models.Membership, kind: str) -> bool:
    user = membership.user
    wanted = (kinds for topic, (_, kinds) in TOPICS.items() if topic not in user.muted_notices)
    return can_reach(user) and not membership.is_muted and any(kind in kinds for kinds in wanted)


def link(path: str) -> str:
    """It is never made from a request, whose sender chooses the Host header."""
    return f"{settings.PUBLIC_URL or settings.LAN_URL or settings.OWN_URL}{path}"


def unsubscribe_token(user_id: int) -> str:
    """It is made from the key alone, so it outlasts a new name, password or address."""
    return salted_hmac("rookery.unsubscribe", str(user_id), algorithm="sha256").hexdigest()[:32]


def send_notice(membership: models.Membership, email: Email) -> Reply:
    user = membership.user
    unsubscribe = link(reverse("unsubscribe", args=[user.pk, unsubscribe_token(user.pk)]))
    body = (
        f"{email.body.rstrip()}\n\n{link(email.path)}\n\n-- \n"
        f"Rookery sent this to the account {user.username}.\n"
        f"Choose your notices: {link(reverse('account'))}#notices-settings\n"
        f"Stop those of this campaign: {unsubscribe}?campaign={membership.campaign_id}\n"
        f"Stop them all: {unsubscribe}\n"
    )
    headers = {"List-Unsubscribe": f"<{unsubscribe}>"}
    if unsubscribe.startswith("https:"):  # RFC 8058 allows one click for no other address
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return smtp.send(user.email, email.subject, body, headers)
