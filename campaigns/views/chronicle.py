"""The history: charts, weeks, search and the treasury ledger."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.forms.chronicle import SearchForm
from campaigns.selectors import history, history_charts, search, treasury, weeks
from campaigns.services.desk import Desk
from campaigns.views.addresses import address
from campaigns.views.responses import htmx

WEEKS_A_PAGE, WEEKS_TO_PRINT = 12, 100


def _number(request: HttpRequest, key: str) -> int:
    text = request.GET.get(key, "")
    return int(text) if text.isdecimal() and len(text) < 7 else 0


def page(request: HttpRequest, desk: Desk) -> HttpResponse:
    spans, form = weeks.spans(desk), SearchForm(request.GET, desk)
    query, number = form.query(), _number(request, "page") or 1
    opened = None if any(query) else weeks.week(desk, _number(request, "week"))
    context = {"desk": desk, "title": "Chronicle", "sheet": desk.sheet, "spans": spans, "form": form, "query": query}
    context["charts"] = history_charts.charts(desk.sheet, spans, opened.span.number if opened else None)
    if any(query):
        context |= {"hits": search.find(desk, query, number), "number": number}
    else:
        number = (desk.campaign.week - opened.span.number) // WEEKS_A_PAGE + 1 if opened else number
        shown = Paginator(spans[::-1], WEEKS_A_PAGE).get_page(number)
        context |= {"page": shown, "weeks": weeks.told(desk, list(shown)[::-1], whole=False)[::-1], "opened": opened}
    context["links"] = history.corrections(desk) if opened or any(query) else {}
    return render(request, "chronicle/page.html", context)


def week(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    if not (found := weeks.week(desk, number)):
        raise Http404
    context = {"desk": desk, "title": f"Week {number}", "week": found, "links": history.corrections(desk)}
    if htmx(request):
        return render(request, "chronicle/week.html#body", context)
    return render(request, "chronicle/week.html", context | {"first": treasury.opening(desk)[0], "alone": True})


def entry(request: HttpRequest, desk: Desk, entry_id: int) -> HttpResponse:
    rows = history.readable(desk, desk.campaign.log.filter(pk=entry_id))
    if not rows:
        raise Http404
    return redirect(f"{address(desk, 'chronicle-week', min(rows[0].week, desk.campaign.week))}#entry-{entry_id}")


def to_print(request: HttpRequest, desk: Desk) -> HttpResponse:
    spans = weeks.spans(desk)
    shown = Paginator(spans, WEEKS_TO_PRINT).get_page(request.GET.get("page"))
    context = {"desk": desk, "title": "Chronicle", "sheet": desk.sheet, "spans": spans, "page": shown, "on_paper": True}
    context |= {"charts": history_charts.charts(desk.sheet, spans, None), "links": history.corrections(desk)}
    return render(request, "chronicle/print.html", context | {"weeks": weeks.told(desk, list(shown), whole=True)})


def ledger(request: HttpRequest, desk: Desk) -> HttpResponse:
    shown = Paginator(treasury.entries(desk).order_by("-pk"), treasury.A_PAGE).get_page(request.GET.get("page"))
    context = {
        "desk": desk,
        "title": "Treasury ledger",
        "page": shown,
        "movements": treasury.movements(desk, list(shown)[::-1])[::-1],
        "opening": treasury.opening(desk),
        "accounts": treasury.accounts(desk),
    }
    return render(request, "chronicle/treasury.html", context)
