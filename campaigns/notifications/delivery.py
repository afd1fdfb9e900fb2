"""What Discord and e-mail have in common."""

import ssl
from datetime import timedelta
from typing import NamedTuple

import truststore

_MINUTE, _HOUR = 60, 60 * 60
# The seconds to wait after each failed try. A message is given up when its waits are used up.
TEMPORARY_WAITS = (
    *(2**power for power in range(1, 9)),
    *(minutes * _MINUTE for minutes in (5, 5, 15, 30)),
    *(hours * _HOUR for hours in (1, 2, 4, 6, 6, 6, 6, 6, 6)),
)
REFUSAL_WAITS = (_HOUR, 3 * _HOUR, 8 * _HOUR, 16 * _HOUR)  # time for a host to mend a setting, or a quota to renew
ONE_WAIT = (_MINUTE,)
LOSS_SHOWN_FOR = timedelta(days=3)


class Reply(NamedTuple):
    """How an attempt to send went."""

    failure: str = ""
    waits: tuple[int, ...] = ()
    retry_after: float = 0  # in seconds, if the other side named a wait
    is_outage: bool = False  # the mail server would fail every other message too
    is_gone: bool = False  # Discord does not know the webhook
    is_about_recipient: bool = False  # the mail server refused the address, so its user may read why
    is_unconfirmed: bool = False  # all of it was sent and no answer came, so it may have arrived

    @property
    def may_retry(self) -> bool:
        return bool(self.waits)


def tls_context() -> ssl.SSLContext:
    """It trusts what the system trusts. Python's own list is empty in python.org's build for macOS."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
