"""Whose wrong passwords django-axes counts together, and how long they must wait."""

from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone


def _key(name: str) -> str:
    # A digest always fits the column, though folding can make a name longer.
    return sha256(ascii(name.casefold()).encode()).hexdigest()


def name_of(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    return _key((credentials or {}).get("username") or "")


def address_of(request: HttpRequest) -> str:
    """A household has a whole /64 of IPv6 addresses, so that counts as one."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", "").partition("%")[0])
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False).network_address)
    return str(address)


def wait(request: HttpRequest, name: str) -> timedelta:
    tries = AccessAttempt.objects.filter(username=_key(name), ip_address=address_of(request))
    now = timezone.now()
    left: timedelta = max(tries.values_list("attempt_time", flat=True), default=now) + settings.AXES_COOLOFF_TIME - now
    return left


def forgive(name: str) -> None:
    AccessAttempt.objects.filter(username=_key(name)).delete()
