"""The history, week by week."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.selectors import history
from campaigns.services.desk import Desk
from campaigns.views.access import PAGE, in_campaign


@in_campaign(PAGE)
def page(request: HttpRequest, desk: Desk) -> HttpResponse:
    shown, weeks = history.week_page(desk, request.GET.get("page"))
    return render(request, "chronicle/page.html", {"desk": desk, "title": "Chronicle", "page": shown, "weeks": weeks})
