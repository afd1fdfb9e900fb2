"""The Rules page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.services.desk import Desk
from campaigns.views.access import PAGE, in_campaign


@in_campaign(PAGE)
def page(request: HttpRequest, desk: Desk) -> HttpResponse:
    return render(request, "rules/page.html", {"desk": desk, "title": "Rules"})
