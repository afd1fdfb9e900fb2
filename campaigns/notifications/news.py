"""Lists the news that is true of a campaign now. The outbox queues it, and drops what has stopped being true."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec

from campaigns.core.reader import MembershipInfo

# What a user can ask to be e-mailed about, and the kinds of notice that each covers.
TOPICS = {
    "open": ("Orders are open", ("open",)),
    "deadline": ("The deadline is near and I am not ready, or it has changed", ("deadline", "moved")),
    "turn": ("My roll or choice is wanted, or my order has lost its slot", ("roll", "choice", "displaced")),
    "story": ("The week’s story", ("story", "played")),
    "gm": ("As a GM: everyone is ready, or a decision waits", ("ready", "waits")),
}
# These say that someone is awaited. They are news again each time that they become true.
AWAITING = ("roll", "choice", "displaced", "waits")


class News(NamedTuple):
    kind: str
    week: int
    subject: str  # distinguishes it from other news of the same kind and week
    readers: Sequence[MembershipInfo]
    detail: str = ""  # for a GM's eyes only


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:24]
