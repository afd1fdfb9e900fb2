"""The Rules page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.services.desk import Desk
from rebellion.options import PRESET_TEXT
from rebellion.rulebook import book
from rebellion.words import MAX_NAME


def page(request: HttpRequest, desk: Desk) -> HttpResponse:
    query = request.GET.get("q", "")[:MAX_NAME].strip()
    chapters = book.search(book.chapters(desk.sheet, desk.campaign.preset), query)
    context = {
        "desk": desk,
        "title": "Rules",
        "preset": PRESET_TEXT[desk.campaign.preset],
        "query": query,
        "chapters": chapters,
        "found": sum(len(chapter.passages) for chapter in chapters),
    }
    return render(request, "rules/page.html", context)
