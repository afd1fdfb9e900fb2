"""What the account page and the home page show about notices."""

from typing import NamedTuple

from django.utils import timezone

from campaigns.models import Notice, User
from campaigns.notifications import mail, muting
from campaigns.notifications.delivery import LOSS_SHOWN_FOR
from campaigns.notifications.news import TOPICS


class NoticeSettings(NamedTuple):
    discord_id: str
    has_mail: bool
    address: str
    unconfirmed: str
    confirmation_failure: str
    chosen: int
    topics: int
    zone: str
    muted_campaigns: list[str]


class MailFailure(NamedTuple):
    reason: str  # empty if the outbox no longer holds it
    waiting: int  # 0 if it is about an e-mail that was given up
    unreached: list[str]  # the names of those whose last e-mail failed

    @property
    def is_pressing(self) -> bool:
        return bool(self.waiting or (self.reason and self.unreached))


def settings_of(user: User) -> NoticeSettings:
    chosen = len(TOPICS.keys() - set(user.muted_notices))
    return NoticeSettings(
        user.discord_id,
        mail.is_on(),
        user.email,
        user.unconfirmed_email,
        user.confirmation_failure,
        chosen,
        len(TOPICS),
        user.zone,
        [row.campaign.name for row in muting.memberships_of(user).filter(is_muted=True)],
    )


def lacks_address(user: User) -> bool:
    return mail.is_on() and not (user.email or user.unconfirmed_email)


def mail_failure_for(user: User) -> MailFailure | None:
    """Only the site's owner is told."""
    if not (user.is_owner and mail.is_on()):
        return None
    emails = Notice.objects.filter(webhook=None)
    failed = emails.exclude(failure="").order_by("due")
    retried = failed.filter(is_done=False).last()
    notice = retried or failed.filter(due__gt=timezone.now() - LOSS_SHOWN_FOR).last()
    unreached = list(User.objects.exclude(email_failure="").order_by("username").values_list("username", flat=True))
    if not notice:
        return MailFailure("", 0, unreached) if unreached else None
    return MailFailure(notice.failure, emails.filter(is_done=False).count() if retried else 0, unreached)
