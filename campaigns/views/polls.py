"""Nearly every request is a poll with nothing new. One that was answered so a moment ago needs only one query."""

import threading
from time import monotonic
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse

from campaigns.services.desk import Desk
from campaigns.views.middleware import Handler

TRUSTED_SECONDS, _MOST = 30, 2000
# Removing a member, deleting the campaign and a restore all raise the revision. Logging out deletes the session.
_UNCHANGED = (
    "SELECT 1 FROM campaigns_campaign WHERE id = %s AND revision = %s "
    "AND EXISTS (SELECT 1 FROM django_session WHERE session_key = %s)"
)


class _Quiet(NamedTuple):
    campaign: int
    revision: int
    until: float


_quiet: dict[tuple[str, ...], _Quiet] = {}
_lock = threading.Lock()


def _key(request: HttpRequest) -> tuple[str, ...]:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), request.get_full_path()


def note_seen(request: HttpRequest, desk: Desk) -> None:
    """This login has just been let in at this address, and its page is up to date."""
    with _lock:
        key = (*_key(request), desk.edition)
        _quiet.pop(key, None)
        _quiet[key] = _Quiet(desk.campaign.pk, desk.campaign.revision, monotonic() + TRUSTED_SECONDS)
        if len(_quiet) > _MOST:
            del _quiet[next(iter(_quiet))]


def quiet_polls(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        polled = request.method == "GET" and request.META.get("HTTP_ROOKERY_REVISION")
        if polled and (known := _quiet.get((*_key(request), polled))) and monotonic() < known.until:
            with connection.cursor() as cursor:
                cursor.execute(_UNCHANGED, [known.campaign, known.revision, _key(request)[0]])
                if cursor.fetchone():
                    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware
