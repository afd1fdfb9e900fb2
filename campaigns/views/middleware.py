"""Answers that a page's script can act on, where a browser would get a whole page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from campaigns.views.responses import htmx

Handler = Callable[[HttpRequest], HttpResponse]


def htmx_aware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if htmx(request) or "Rookery-Revision" in request.headers:
            response = _for_script(request, response)
        patch_vary_headers(response, ["HX-Request"])
        add_never_cache_headers(response)
        return response

    return middleware


def _for_script(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if response.status_code == 302:
        # A script would follow it unawares, and put a whole page inside a fragment.
        url = response.headers["Location"]
        if url.startswith(reverse("login")):
            return _logged_out()
        return HttpResponseClientRedirect(url) if htmx(request) else response
    if response.status_code == 403 and request.method == "POST" and not hasattr(request, "csrf_processing_done"):
        if not request.user.is_authenticated:
            return _logged_out()
        # Each login changes the CSRF token. Only a script of this site can read the new one from here.
        response.headers["Rookery-Token"] = get_token(request)
        response.headers["Rookery-User"] = str(request.user.pk)
    return response


def _logged_out() -> HttpResponse:
    return HttpResponse(status=401, headers={"WWW-Authenticate": "Session"})
