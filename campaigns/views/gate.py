"""Turns away what no browser sends and no database takes, before any view sees it."""

import codecs
from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

_LARGEST_ID = 2**63 - 1


class Gate(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        # Django decodes with any charset that the request names, and UTF-7 can spell a lone surrogate.
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            raise BadRequest("Only UTF-8 is read.")
        if any(isinstance(value, int) and value > _LARGEST_ID for value in kwargs.values()):
            raise Http404
        return None
