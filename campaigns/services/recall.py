"""What was worked out from a campaign at one revision. After a write every open page asks, and only the first pays."""

import threading
from collections.abc import Hashable
from typing import Any

from campaigns.models import Campaign

_MOST = 40  # campaigns
_kept: dict[int, tuple[object, dict[Hashable, Any]]] = {}
_lock = threading.Lock()


def recall(campaign: Campaign) -> dict[Hashable, Any]:
    """The campaign must have been read in a snapshot, and not in a write, whose revision may yet be rolled back."""
    stamp = campaign.created, campaign.revision
    with _lock:
        known, found = _kept.pop(campaign.pk, (None, {}))
        _kept[campaign.pk] = stamp, (found := found if known == stamp else {})
        if len(_kept) > _MOST:
            del _kept[next(iter(_kept))]
    return found
