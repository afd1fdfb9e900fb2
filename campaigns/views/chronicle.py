"""The history, week by week."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.selectors import history
from campaigns.services.desk import Desk
from campaigns.views.access import PAGE, in_campaign


@in_campaign(PAGE)
def page(request: HttpRequest, desk: Desk) -> HttpResponse:
    opened = request.GET.get("week", "")
    number = history.page_of(desk, int(opened)) if opened.isdecimal() and len(opened) < 9 else request.GET.get("page")
    shown, weeks = history.week_page(desk, number)
    context = {"desk": desk, "title": "Chronicle", "page": shown, "weeks": weeks, "opened": opened}
    context["links"] = history.corrections(desk)
    return render(request, "chronicle/page.html", context)


@in_campaign(PAGE)
def entry(request: HttpRequest, desk: Desk, entry_id: int) -> HttpResponse:
    rows = history.readable(desk, desk.campaign.log.filter(pk=entry_id))
    if not rows:
        raise Http404
    query = request.GET.dict() | {"week": str(min(rows[0].week, desk.campaign.week))}
    return redirect(reverse("chronicle", args=[desk.campaign.pk], query=query, fragment=f"entry-{entry_id}"))
