"""Undoing a step, rewinding the game, and taking a rewind back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import models
from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.resolution import catch_up
from campaigns.resolution.ruling_forms import ReasonForm
from campaigns.rewind import undo
from campaigns.rewind.selectors import catch_up_in, loss_of
from campaigns.rewind.services import moment_of, rewind_to, rewind_token, take_back_rewind
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    done,
    writer_of,
)
from campaigns.web.responses import Done, form_view, posted
from rebellion.errors import IllegalError


@campaign_form(gm=True)
def rewind_week(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    week = get_object_or_404(reader.full_state.campaign.weeks.filter(number__lte=reader.campaign.week), number=number)
    return _rewind_form(request, reader, week)


@campaign_form(gm=True)
def rewind_catch_up(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    row = catch_up.latest(reader.full_state)
    if not row:
        raise IllegalError("There is no catch-up to rewind. The Chronicle rewinds to the start of any week.")
    return _rewind_form(request, reader, row)


def _rewind_form(request: HttpRequest, reader: CampaignReader, target: models.Week | models.CatchUp) -> HttpResponse:
    moment = moment_of(target)
    form = ReasonForm(posted(request), rewind_token(reader.full_state))

    def save() -> HttpResponse:
        rewind_to(writer_of(request), target, form.cleaned_data["reason"], form.cleaned_data["step_token"])
        return Done(request, reverse("week", args=[reader.campaign.pk]), f"It is {moment.name} again.")

    return form_view(
        request,
        form,
        save,
        reader=reader,
        title=f"Rewind to {moment.name}?",
        extra="rewind/loss.html",
        loss=loss_of(reader, moment),
        nearer_catch_up=catch_up_in(reader, target) if isinstance(target, models.Week) else None,
        submit="Rewind",
    )


@campaign_button(gm=True)
def take_back(request: HttpRequest, writer: CampaignWriter, rewind_id: int) -> HttpResponse:
    take_back_rewind(writer, rewind_id)
    return done(request, "week", f"The rewind is taken back, and it is week {writer.full_sheet.week} again.")


@campaign_button(gm=True)
def undo_step(request: HttpRequest, writer: CampaignWriter, step_id: int) -> HttpResponse:
    return done(request, "week", f"Undone: {undo.undo_step(writer, step_id)}.")
