"""The e-mails that confirm an address and reset a password, and the limits on causing them.

The limits are counted from the outbox. These rows name no user, so deleting an account resets no count.
A row's subject starts with a digest of the address, and its link is made only when it is sent.
"""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from uuid import uuid4

from django.core.signing import BadSignature, TimestampSigner
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.accounts.services import reset_link_lifetime, reset_path
from campaigns.models import Notice, User
from campaigns.notifications import mail, smtp
from campaigns.notifications.delivery import Reply
from rebellion.errors import IllegalError
from rebellion.words import same

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
CONFIRM_WITHIN = _DAY
PER_VISITOR = 5  # requests for a reset in a quarter of an hour
PER_ACCOUNT = 5  # requests for a confirmation in a day
PER_ADDRESS = 3  # e-mails of one kind in a day; after those, one an hour
PER_SITE = 60  # e-mails of one kind in an hour


def queue_confirmation(user: User) -> bool:
    """False if the address's or the site's limit drops it. Neither depends on whether an account has the address."""
    refusal = "You have asked for too many confirmation links today. Try again tomorrow."
    request = _request(f"account {user.pk}", PER_ACCOUNT, _DAY, refusal)
    allowed = _within_limits("confirm", [_confirmation_of(user)])
    Notice.objects.bulk_create([request, *allowed], ignore_conflicts=True)
    return any(Notice.objects.filter(key=each.key, subject=each.subject).exists() for each in allowed)


def queue_reset(name_or_address: str, visitor: str) -> None:
    """It makes the same queries whether or not an account matches."""
    refusal = "Too many links have been asked for from your network. Try again in 15 minutes."
    request = _request(f"visitor {visitor}", PER_VISITOR, _HOUR / 4, refusal)
    accounts = User.objects.exclude(email="").values_list("username", "email")
    subjects = {_digest(each[1]) for each in accounts if any(same(name_or_address, text) for text in each)}
    Notice.objects.bulk_create([request, *_within_limits("reset", sorted(subjects))], ignore_conflicts=True)


def _digest(text: str) -> str:
    return salted_hmac("rookery.account-mail", text, algorithm="sha256").hexdigest()[:32]


def _confirmation_of(user: User) -> str:
    mailbox = re.sub(r"\+[^@]*", "", user.unconfirmed_email.casefold())  # Name+1@ and name+2@ reach one person
    return f"{_digest(mailbox)} {user.pk}"


def _recent(kind: str, span: timedelta) -> QuerySet[Notice]:
    return Notice.objects.filter(campaign=None, kind=kind, created__gt=timezone.now() - span)


def _request(asker: str, most: int, span: timedelta, refusal: str) -> Notice:
    """A row that is never sent, and only counts that someone asked."""
    if _recent("request", span).filter(subject=_digest(asker)).count() >= most:
        raise IllegalError(refusal)
    return Notice(key=uuid4().hex, kind="request", subject=_digest(asker), is_done=True)


def _within_limits(kind: str, subjects: list[str]) -> list[Notice]:
    today, an_hour_ago = list(_recent(kind, _DAY)), timezone.now() - _HOUR
    is_site_full = sum(row.created > an_hour_ago for row in today) >= PER_SITE
    allowed = []
    for subject in subjects:
        address = subject.split()[0]
        earlier = [row for row in today if row.subject.startswith(address)]
        if len(earlier) >= PER_ADDRESS and earlier[-1].created > an_hour_ago:
            continue
        # A day's first reset always goes, or strangers could keep the site full and so lock everyone out.
        if is_site_full and (earlier or kind != "reset"):
            continue
        # Two requests at one moment get the same key, so they cannot both pass the limit.
        key = f"{kind} {address} {earlier[-1].key if earlier else timezone.now().date()}"
        allowed.append(Notice(key=_digest(key), kind=kind, subject=subject))
    return allowed


def _signer(user: User) -> TimestampSigner:
    """A new password ends the link, since whoever asked for it may have stolen the old one."""
    salt = f"rookery.confirm {user.pk} {user.unconfirmed_email} {user.get_session_auth_hash()}"
    return TimestampSigner(salt=salt, sep=".")


def confirmation_token(user: User) -> str:
    return _signer(user).sign("address")


def confirms(user: User, token: str) -> bool:
    try:
        _signer(user).unsign(token, max_age=CONFIRM_WITHIN)
    except BadSignature:
        return False
    return bool(user.unconfirmed_email)


def parts_of(notice: Notice) -> list[Callable[[], Reply]]:
    """There are none if it is a day old, was asked for again, or is no longer needed."""
    latest = _recent(notice.kind, _DAY).filter(subject=notice.subject).last()
    if not mail.is_on() or latest != notice or not (users := readers_of(notice)):
        return []
    return _confirmation(users[0]) if notice.kind == "confirm" else _reset(users)


def readers_of(notice: Notice) -> list[User]:
    """The accounts that a confirmation or a reset is for. A reset leaves out those that have logged in since."""
    if notice.kind == "confirm":
        asker = User.objects.filter(pk=int(notice.subject.split()[1]))
        return [user for user in asker if _confirmation_of(user) == notice.subject]
    locked_out = User.objects.exclude(email="").exclude(last_login__gt=notice.created).order_by("pk")
    return [user for user in locked_out if _digest(user.email) == notice.subject]


def _confirmation(user: User) -> list[Callable[[], Reply]]:
    # It may reach a stranger, so it holds nothing that the user wrote, not even their name.
    body = (
        "Someone gave this address for their account on Rookery. If it was you, confirm it here within a day:\n\n"
        f"{mail.link(reverse('email-confirm', args=[confirmation_token(user)]))}\n\n"
        "If it was not you, ignore this message. No notices are sent until the address is confirmed.\n"
    )
    return [partial(smtp.send, user.unconfirmed_email, "Confirm your address for Rookery", body)]


def _reset(users: list[User]) -> list[Callable[[], Reply]]:
    """One e-mail serves all the accounts that share the address."""
    links = "".join(f"Set a new password for {user.username}:\n{mail.link(reset_path(user))}\n\n" for user in users)
    body = (
        f"Someone asked to reset your password on Rookery.\n\n{links}"
        f"A link works once, within {reset_link_lifetime()}. If you did not ask, ignore this message. "
        "Your password stays as it is.\n"
    )
    return [partial(smtp.send, users[0].email, "Reset your password for Rookery", body)]
