"""Resolving steps, handing out questions, to-dos, the screen, and catching up."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.core import delegation
from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.resolution import catch_up, table_settings, todos
from campaigns.resolution.forms import CatchUpForm, DelegateForm, StandingForm, TableSettingsForm, TodoForm
from campaigns.resolution.services import SPANS, require_current_step, start_run, stop_run
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, posted
from rebellion.actions import action_of
from rebellion.errors import IllegalError
from rebellion.words import listed


@campaign_button(gm=True)
def run(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    if "stop" in request.POST:
        stop_run(writer)
        return done(request, "week")
    require_current_step(writer, request.POST.get("step_token", ""))
    span = request.POST.get("span", "")
    if span not in SPANS:
        raise IllegalError("Choose a step, a phase or the week.")
    if stop := start_run(writer, span):
        messages.warning(request, stop)
    return done(request, "week")


@campaign_form(gm=True)
def delegate_question(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    data = posted(request)
    now = (
        require_current_step(reader.full_state, data.get("step_token", ""))
        if data is not None
        else reader.full_state.attempt()
    )
    if data and "take_back" in data:
        table_settings.hand_question(writer_of(request), now, None)
        return done(request, "week")
    form = DelegateForm(
        data, reader, delegation.step_token(reader.full_state, now), delegation.natural_roller(reader.full_state, now)
    )

    def save() -> HttpResponse:
        table_settings.hand_question(writer_of(request), now, form.cleaned_data["player"])
        return done(request, "week")

    intro = "It appears on their page. You can still answer it yourself, or take it back."
    return form_view(request, form, save, reader=reader, title="Ask a player", intro=intro, submit="Ask")


@campaign_form(gm=True)
def change_table_settings(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = TableSettingsForm(
        posted(request),
        initial={key: getattr(reader.full_state.campaign, key) for key in TableSettingsForm.base_fields},
    )

    def save() -> HttpResponse:
        table_settings.set_table_settings(writer_of(request), **form.cleaned_data)
        return done(request, "settings")

    return form_view(request, form, save, reader=reader, title="At the table", submit="Save")


@campaign_form()
def standing_answers(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = StandingForm(posted(request), reader.visible_sheet.answers)

    def save() -> HttpResponse:
        table_settings.set_standing_answers(writer_of(request), form.result())
        return done(request, "plan", "The standing answers are saved.")

    intro = (
        "When a phase or a week is resolved in one go, it follows these and waits for nobody. "
        "A mitigation needs an officer who has stored its skill on the Roster."
    )
    return form_view(request, form, save, reader=reader, title="Standing answers", intro=intro, submit="Save")


@campaign_form(gm=True)
def start_catch_up(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = CatchUpForm(posted(request), reader.visible_sheet.week)

    def save() -> HttpResponse:
        data = form.cleaned_data
        catch_up.start(writer_of(request), data["weeks"], data["goal"] or "", defaults=data["defaults"])
        return done(request, "week")

    standing = listed(action_of(reader.visible_sheet.options, row.action).name for row in reader.orders if row.repeats)
    intro = (
        f"The standing orders are {standing}." if standing else "No order repeats, so choose a goal to fill the weeks."
    )
    intro += " Every week goes into the chronicle, and a rewind takes them back."
    if reader.campaign.always_screen:
        intro += " Each Event phase behind the screen waits for your reveal."
    return form_view(request, form, save, reader=reader, title="Catch up", intro=intro, submit="Play the weeks")


@campaign_button(gm=True)
def continue_catch_up(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    if "dismiss" in request.POST:
        catch_up.dismiss(writer)
    elif "stop" in request.POST:
        catch_up.stop(writer)
    else:
        catch_up.set_held(writer, is_held=False)
    return done(request, "week")


@campaign_button(gm=True)
def screen_event(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    if "reveal" in request.POST:
        table_settings.reveal_event(writer)
        return done(request, "week", "The players now see the Event phase.")
    table_settings.screen_this_week(writer, wanted=request.POST.get("screen") == "1")
    return done(request, "week")


@campaign_form(gm=True)
def todo(request: HttpRequest, reader: CampaignReader, todo_id: int) -> HttpResponse:
    row = get_object_or_404(reader.full_state.campaign.todos, pk=todo_id)
    form = TodoForm(posted(request), reader, row)

    def save() -> HttpResponse:
        todos.answer_todo(writer_of(request), row, form.cleaned_data["text"], for_gm=form.cleaned_data["for_gm"])
        return done(request, "week")

    return form_view(request, form, save, reader=reader, title=todos.title(row), intro=row.text, submit="Mark it done")
