"""A campaign's addresses, and links that are opened on other devices."""

from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.services.desk import Desk


class Link(NamedTuple):
    url: str
    reachable: bool  # from another device

    def qr(self) -> SafeString:
        # Dark on white in both themes, which is what cameras read best.
        code = segno.make_qr(self.url, error="m")
        return SafeString(code.svg_inline(omitsize=True, dark="#191c25", light="#fff", svgclass=None, lineclass=None))


def address(desk: Desk, name: str, *args: object) -> str:
    """Of one of the campaign's routes, as this reader reaches it."""
    if desk.is_guest:
        return _reversed(f"shared-{name}", desk.campaign.share_token, *args)
    return _reversed(name, desk.campaign.pk, *args) + (f"?as={desk.member.pk}" if desk.is_preview else "")


@lru_cache(maxsize=4096)  # a page has a hundred links
def _reversed(name: str, *args: object) -> str:
    return reverse(name, args=args)


def shareable(request: HttpRequest, path: str) -> Link:
    own = f"{request.scheme}://{request.get_host()}"
    public = settings.PUBLIC_URL or (settings.LAN_URL if _is_loopback(request.get_host()) else own)
    return Link((public or own).rstrip("/") + path, bool(public))


def _is_loopback(host: str) -> bool:
    name, _ = split_domain_port(host)
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
