"""The City page and its forms."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.city import answers, services
from campaigns.city.forms import CampaignCityForm, EarlierForm, NotepadForm
from campaigns.city.selectors import city_context
from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.web import audiences
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    done,
    roster_entry_or_404,
    writer_of,
)
from campaigns.web.forms import Form
from campaigns.web.responses import form_view, posted
from rebellion.errors import IllegalError
from rebellion.sheet.roster import Cache

ANSWERS_PER_PAGE = 25


def page(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    return render(request, "city/page.html", {"reader": reader, "title": "City", **city_context(reader)})


def learned(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = EarlierForm(request.GET)
    before = form.cleaned_data["before"] if form.is_valid() else None
    context = {"learned": answers.learned(reader, ANSWERS_PER_PAGE, before), "before": before}
    return render(request, "city/learned.html", {"reader": reader, "title": "What we have learned", **context})


@campaign_form(gm=True)
def edit_city(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = CampaignCityForm(posted(request), reader.visible_sheet.city, audiences.of_log(reader))

    def save() -> HttpResponse:
        services.set_city(writer_of(request), form.result(), form.cleaned_data["reason"])
        return done(request, "city")

    return form_view(request, form, save, reader=reader, title="The city", submit="Save")


@campaign_button()
def renew(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    if request.POST.get("week") != str(writer.campaign.week):
        raise IllegalError(f"It is week {writer.campaign.week} now, so nothing was queued. Look again.")
    queued = services.renew_safe_house(writer, request.POST.get("place", ""))
    standby = " as a standby" if queued.standby else ""
    return done(request, "city", f"{queued.action.name} is queued{standby}. {queued.warning}".strip())


@campaign_form()
def collect(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    """It asks first, because Undo passes over what a player changed."""
    cache = roster_entry_or_404(reader, Cache, number)

    def save() -> HttpResponse:
        services.collect_cache(writer_of(request), cache)
        return done(request, "city", f"{cache.place} is collected.")

    intro = f"The party takes what is in it, and the cache is gone.\n{cache.contents}".strip()
    title = f"Collect {cache.place}"
    return form_view(request, Form(posted(request)), save, reader=reader, title=title, intro=intro, submit="Collect it")


@campaign_form()
def notepad(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = NotepadForm(posted(request), initial={"text": reader.campaign.notepad})

    def save() -> HttpResponse:
        services.write_notepad(writer_of(request), form.cleaned_data["text"])
        return done(request, "city")

    return form_view(request, form, save, reader=reader, title="Our notepad", submit="Save")
