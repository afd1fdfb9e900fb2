"""Hand-overs: pages and files that are made to be shown to others. They hold only what every player may know.

There are three kinds: a link that needs no account, a `campaign_page(hand_over=True)`, and a player's view.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage, Message
from django.http import HttpRequest, HttpResponse

from campaigns.core.reader import CampaignReader

_LINKS = ("/s/", "/t/")  # the read-only link and the table's screen
_NOTICE_TAG = "hand-over"


class HandOver(NamedTuple):
    """All that a hand-over's page knows of whoever asked for it. It is for the menu, which is never printed."""

    asker_is_gm: bool = False
    awaited: str = ""


def links_without_login(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Without the browser's cookies, not even a link's error page can show a login or use up its notices."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(_LINKS):
            request.COOKIES = {}
        return get_response(request)

    return middleware


def wants_gms_copy(request: HttpRequest) -> bool:
    return request.GET.get("copy") == "gm"


def mark(request: HttpRequest, asker: CampaignReader | None = None) -> None:
    """From here on, the request's pages show none of the login's notices or drafts."""
    request.hand_over = HandOver(asker.is_gm, asker.awaited) if asker else HandOver()  # type: ignore[attr-defined]


def hand_over_of(request: HttpRequest) -> HandOver | None:
    return getattr(request, "hand_over", None)


def notice_tags(request: HttpRequest) -> str:
    """A notice that a hand-over itself caused may be shown on one."""
    return _NOTICE_TAG if hand_over_of(request) else ""


def take_notices(request: HttpRequest) -> list[Message]:
    """Those that this page may show. The others go on waiting."""
    stored = messages.get_messages(request)
    if not (isinstance(stored, BaseStorage) and stored):
        return []  # reading them writes a cookie, even if there are none
    waiting = list(stored)
    if not hand_over_of(request):
        return waiting
    if not (own := [notice for notice in waiting if notice.extra_tags == _NOTICE_TAG]):
        stored.used = False
        return []
    for notice in waiting:
        if notice.extra_tags != _NOTICE_TAG:
            stored.add(notice.level, notice.message)
    return own


def file_name(reader: CampaignReader, ending: str) -> str:
    """The mark of a GM's copy comes first, where a long name cannot cut it off."""
    return f"{'GM only ' if reader.is_gm else ''}{reader.campaign.name} {ending}"
