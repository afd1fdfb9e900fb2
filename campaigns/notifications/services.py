"""A user's changes to their e-mail address."""

from django.utils import timezone

from campaigns.accounts.services import lock_account
from campaigns.models import Notice, User
from campaigns.notifications import account_mail
from rebellion.errors import IllegalError

# The same words for every limit, so that they do not say whether it was this address that others asked about.
NO_LINK = "No new link was sent, because too many have been asked for lately. Press Resend in an hour."


def propose_address(user: User, address: str, zone: str) -> bool:
    """A confirmed address stays in use until the new one is confirmed. False if no link is sent."""
    user = lock_account(user)
    if address == user.email:
        raise IllegalError("That is your address already.", "address")
    user.unconfirmed_email, user.zone = address, zone
    user.save(update_fields=["unconfirmed_email", "zone"])
    return _ask_for_link(user)


def resend_confirmation(user: User) -> bool:
    user = lock_account(user)
    if not user.unconfirmed_email:
        raise IllegalError("No address is waiting to be confirmed.")
    return _ask_for_link(user)


def _ask_for_link(user: User) -> bool:
    is_queued = account_mail.queue_confirmation(user)
    user.confirmation_failure = "" if is_queued else NO_LINK
    user.save(update_fields=["confirmation_failure"])
    return is_queued


def retry_mail(user: User) -> None:
    """Their notices that failed go back in the outbox, which drops those that are out of date."""
    User.objects.filter(pk=user.pk).update(email_failure="")
    failed = Notice.objects.filter(user=user).exclude(failure="")
    failed.update(is_done=False, attempts=0, parts_sent=0, due=timezone.now())


def confirm_address(user: User, token: str) -> bool:
    user = lock_account(user)
    if not account_mail.confirms(user, token):
        return False
    user.email, user.unconfirmed_email = user.unconfirmed_email, ""
    user.email_failure = user.confirmation_failure = ""
    user.save(update_fields=["email", "unconfirmed_email", "email_failure", "confirmation_failure"])
    return True
