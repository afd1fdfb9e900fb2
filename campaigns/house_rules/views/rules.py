"""The Rules page, and the GM's house rules, campaign name and calendar."""

from collections.abc import Container

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.house_rules import selectors
from campaigns.house_rules.forms import ActionRuleForm, RenameForm, StartDateForm
from campaigns.house_rules.selectors import action_terms
from campaigns.house_rules.services import (
    rename_campaign,
    set_action,
    set_event,
    set_option,
    set_preset,
    set_start_date,
)
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    campaign_page,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, posted
from rebellion.actions import ACTIONS
from rebellion.edits.house_rules import SWITCHES, USES_OPTION
from rebellion.errors import IllegalError
from rebellion.events import EVENTS
from rebellion.rulebook import book
from rebellion.rulebook.events import odds
from rebellion.sheet.options import OPTION_TEXT, PRESET_TEXT, ActionRule
from rebellion.words import MAX_NAME, title

_INTRO = "A value replaces the standard one in every case. Leave a box empty to keep the standard."


def rulebook(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    query = request.GET.get("q", "")[:MAX_NAME].strip()
    chapters = book.search(book.chapters(reader.visible_sheet, reader.campaign.preset), query)
    context = {
        "reader": reader,
        "title": "Rules",
        "preset": PRESET_TEXT[reader.campaign.preset],
        "query": query,
        "chapters": chapters,
        "found": sum(len(chapter.passages) for chapter in chapters),
    }
    return render(request, "house_rules/rulebook.html", context)


@campaign_page(gm=True)
def page(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    switches = selectors.switches(reader.visible_sheet.options, reader.campaign.preset)
    context = {
        "reader": reader,
        "title": "House rules",
        "presets": PRESET_TEXT,
        "switches": switches,
        "differs_from_preset": any(switch.changed and switch.in_presets for switch in switches),
        "uses_text": OPTION_TEXT[USES_OPTION],
        "actions": action_terms(reader.visible_sheet.options),
        "prices": selectors.price_rows(reader.visible_sheet.options.prices),
        "events": odds(reader.visible_sheet),
    }
    return render(request, "house_rules/page.html", context)


@campaign_button(gm=True)
def preset(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    chosen = _pressed(request, PRESET_TEXT)
    set_preset(writer, chosen)
    return done(request, "house-rules", f"The options are those of the {title(chosen)} preset.")


@campaign_button(gm=True)
def option(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    set_option(writer, _pressed(request, SWITCHES), on="on" in request.POST)
    return done(request, "house-rules")


@campaign_button(gm=True)
def event(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    set_event(writer, _pressed(request, EVENTS), on="on" in request.POST)
    return done(request, "house-rules")


@campaign_form(gm=True)
def action(request: HttpRequest, reader: CampaignReader, action_id: str) -> HttpResponse:
    if action_id not in ACTIONS:
        raise Http404
    name = ACTIONS[action_id].name
    if "discard" in request.POST:
        set_action(writer_of(request), ActionRule(action_id))
        return done(request, "house-rules", f"{name} is back to its standard terms.")
    form = ActionRuleForm(posted(request), action=ACTIONS[action_id], options=reader.visible_sheet.options)

    def save() -> HttpResponse:
        set_action(writer_of(request), form.result())
        return done(request, "house-rules", f"These terms for {name} hold from the next step on.")

    return form_view(
        request, form, save, reader=reader, title=name, intro=_INTRO, submit="Save", remove="Back to standard"
    )


def _pressed(request: HttpRequest, ids: Container[str]) -> str:
    if (id := request.POST.get("rule", "")) not in ids:
        raise IllegalError("That is not one of the choices.")
    return id


@campaign_form(gm=True)
def rename(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = RenameForm(posted(request), initial={"name": reader.visible_sheet.name})

    def save() -> HttpResponse:
        rename_campaign(writer_of(request), form.cleaned_data["name"])
        return done(request, "settings")

    return form_view(request, form, save, reader=reader, title="Rename the campaign", submit="Rename")


@campaign_form(gm=True)
def start_date(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    if "discard" in request.POST:
        set_start_date(writer_of(request), None)
        return done(request, "settings", "Weeks show no dates now.")
    form = StartDateForm(posted(request), start=reader.visible_sheet.start_date)

    def save() -> HttpResponse:
        set_start_date(writer_of(request), form.result())
        return done(request, "settings", "Weeks and deliveries show their dates.")

    intro = "Every other date is counted from this one."
    clear = "Clear the date" if reader.visible_sheet.start_date else ""
    title = "The first day of week 1"
    return form_view(request, form, save, reader=reader, title=title, intro=intro, submit="Save", remove=clear)
