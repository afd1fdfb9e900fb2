from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django_htmx.http import HttpResponseClientRefresh

from campaigns.views.responses import htmx

Handler = Callable[[HttpRequest], HttpResponse]


def htmx_aware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if htmx(request) and response.status_code == 302:
            # The login has expired. A reload asks for it on a whole page, not inside a fragment.
            response = HttpResponseClientRefresh()
        patch_vary_headers(response, ["HX-Request"])
        add_never_cache_headers(response)
        return response

    return middleware
