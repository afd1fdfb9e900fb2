"""Pages that the read-only link opens too."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.services.desk import Desk
from campaigns.services.snapshot import snapshot
from campaigns.views.responses import View


def for_guests(view: View) -> View:
    """Give the view a guest's desk in place of `share`, whoever is logged in."""

    @require_safe
    @snapshot()
    @wraps(view)
    def wrapper(request: HttpRequest, /, share: str, **kwargs: Any) -> HttpResponse:
        desk = Desk.of_guest(get_object_or_404(Campaign, share_token=share, deleted=None))
        if request.headers.get("Rookery-Revision") == desk.edition:
            return HttpResponse(status=204)
        response = view(request, desk, **kwargs)
        response.headers["X-Robots-Tag"] = "noindex"
        return response

    return wrapper
