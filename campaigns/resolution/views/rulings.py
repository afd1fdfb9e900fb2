"""The GM's rulings. Each is logged with a reason."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.core import delegation, history
from campaigns.core.reader import CampaignReader
from campaigns.resolution import rulings, services
from campaigns.resolution.ruling_forms import (
    AdjustForm,
    EventForm,
    NotorietyCheckForm,
    OrganizationCheckForm,
    PickForm,
    ReasonForm,
    RulingForm,
    SkipForm,
)
from campaigns.resolution.services import answer_question, require_current_step
from campaigns.web import audiences
from campaigns.web.access import (
    campaign_form,
    campaign_page,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, menu_view, posted
from rebellion.edits import overrides
from rebellion.engine.game import Game
from rebellion.engine.questions import Check, Pick, Skill
from rebellion.errors import IllegalError
from rebellion.week import Attempt

_OVERRIDES: dict[str, Callable[[Game, dict[str, Any]], None]] = {
    "skip-phase": lambda game, data: overrides.skip_phase(game, data["reason"]),
    "event": lambda game, data: overrides.choose_event(game, data["event"], data["reason"]),
    "draw-again": lambda game, data: overrides.draw_again(game, data["reason"]),
}


@campaign_page(gm=True)
def menu(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    options = rulings.override_options(reader, reader.full_state.attempt()).items()
    return menu_view(request, "resolution/overrule.html", reader=reader, title="Overrule", options=options)


@campaign_form(gm=True)
def overrule(request: HttpRequest, reader: CampaignReader, override: str) -> HttpResponse:
    if override == "notoriety":
        return _call_check(request, reader, NotorietyCheckForm(posted(request), reader), "Call for a notoriety check")
    if override not in (*_OVERRIDES, "check", "pick", "grant", "raid", "skip-step"):
        raise Http404
    data = posted(request)
    now = (
        require_current_step(reader.full_state, data.get("step_token", ""))
        if data is not None
        else reader.full_state.attempt()
    )
    if override not in (options := rulings.override_options(reader, now)):
        raise IllegalError("That cannot be done at this point of the week.")
    question = now.pause.question if now.pause else None
    step_token = delegation.step_token(reader.full_state, now)
    form: ReasonForm
    audience = _audience(reader, now, override)
    if override == "check" and isinstance(question, Check | Skill):
        form = RulingForm(data, step_token, question, audience=audience)
    elif override == "pick" and isinstance(question, Pick):
        form = PickForm(data, step_token, question, audience=audience)
    elif override in ("skip-step", "skip-phase"):
        form = SkipForm(data, step_token, options[override].dropped, audience=audience)
    else:
        form = (EventForm if override == "event" else ReasonForm)(data, step_token, audience=audience)

    def save() -> HttpResponse:
        if isinstance(form, RulingForm | PickForm):
            answer_question(writer_of(request), form.answer())
        elif override == "grant":
            rulings.grant_action(writer_of(request), form.cleaned_data["reason"])
        elif override == "raid":
            rulings.call_raid(writer_of(request), form.cleaned_data["reason"])
        elif override == "skip-step":
            rulings.skip_step(writer_of(request), form.cleaned_data["reason"])
        else:
            services.overrule(writer_of(request), lambda game: _OVERRIDES[override](game, form.cleaned_data))
        return done(request, "week")

    return form_view(
        request, form, save, reader=reader, title=options[override].title, intro=options[override].text, submit="Do it"
    )


def _audience(reader: CampaignReader, now: Attempt, override: str) -> str:
    if rulings.is_about_hidden(reader, now, override):
        return audiences.ONCE_REVEALED
    if override == "raid":
        return audiences.LOG
    # The ruling itself may be what puts the screen up.
    return audiences.AFTER_SCREEN if reader.full_state.is_behind_screen(now.step.id) else audiences.LOG


@campaign_form(gm=True)
def call_check(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    return _call_check(
        request, reader, OrganizationCheckForm(posted(request), reader), "Call for an organization check"
    )


def _call_check(
    request: HttpRequest, reader: CampaignReader, form: OrganizationCheckForm | NotorietyCheckForm, title: str
) -> HttpResponse:
    def save() -> HttpResponse:
        data = form.cleaned_data
        reason, typed, secret = data["reason"], data["dice"], data["secret"]
        if isinstance(form, NotorietyCheckForm):
            rulings.call_check(writer_of(request), "notoriety", None, reason, typed, secret=secret, share=data["share"])
        else:
            rulings.call_check(writer_of(request), data["check"], data["dc"], reason, typed, secret=secret)
        return done(request, "week", "The check is made.")

    return form_view(request, form, save, reader=reader, title=title, submit="Make the check")


@campaign_form(gm=True)
def adjust(request: HttpRequest, reader: CampaignReader, entry_id: int | None = None) -> HttpResponse:
    corrected = None if entry_id is None else get_object_or_404(history.entries(reader), pk=entry_id, undone=False)
    form = AdjustForm(posted(request), reader)

    def save() -> HttpResponse:
        data = form.cleaned_data
        relative = data["how"] == "by"
        rulings.adjust_figure(
            writer_of(request), data["figure"], data["value"], data["reason"], relative=relative, corrects=corrected
        )
        return done(request, "chronicle" if corrected else "week")

    title = f"Correct {corrected} of week {corrected.week}" if corrected else "Adjust a figure"
    intro = (
        "The old entry stays as it is. This changes today’s sheet, and each links to the other." if corrected else ""
    )
    return form_view(request, form, save, reader=reader, title=title, intro=intro, submit="Adjust")
