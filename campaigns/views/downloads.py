"""A file to save."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: bytes, name: str, content_type: str) -> HttpResponse:
    safe = re.sub(r"[^\w.]+", "-", name).strip(".-")
    headers = {"Content-Disposition": content_disposition_header(True, safe)}
    return HttpResponse(content, content_type=f"{content_type}; charset=utf-8", headers=headers)
