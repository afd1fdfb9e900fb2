"""Whose forwarded headers the server believes."""

from typing import Any

from django.conf import settings


def server_options() -> dict[str, Any]:
    """Waitress turns the proxy's headers into REMOTE_ADDR and the scheme, and strips them from anyone else."""
    if not settings.PROXY:
        return {}
    return {
        "trusted_proxy": settings.PROXY,
        "trusted_proxy_count": 1,  # the last address is the proxy's own word; a client can write those before it
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
