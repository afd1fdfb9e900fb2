"""A file for the browser to save."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

_MAX_STEM = 200  # in bytes; file systems take 255


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    """`name` ends in its extension. Before that it may hold anything, such as a campaign's name."""
    stem, _, extension = name.rpartition(".")
    stem = slugify(stem, allow_unicode=True).encode()[:_MAX_STEM].decode(errors="ignore") or "campaign"
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem}.{extension}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
