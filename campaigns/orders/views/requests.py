"""Requests for Upkeep: transfers, restorations and moved bonuses."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import models
from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.orders import requests
from campaigns.orders.request_forms import MoveForm, RequestForm, RestoreForm, TransferForm
from campaigns.orders.selectors import request_timing
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, posted
from rebellion.errors import IllegalError
from rebellion.gold import Gold
from rebellion.sheet import derived
from rebellion.sheet.roster import Team


@campaign_form()
def transfer(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    if not reader.own_officers:
        raise IllegalError("Gold is moved by an officer. Create or claim one on the Roster.")
    return _request_form(request, reader, TransferForm(posted(request), reader), "Deposit or withdraw")


@campaign_form()
def move_bonus(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    return _request_form(request, reader, MoveForm(posted(request), reader), "Move a bonus")


@campaign_form()
def restore(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    if not (team := reader.visible_sheet.find(Team, number)):
        raise IllegalError("That team is no longer on the roster.")
    cost = Gold(derived.restoration_cost(reader.visible_sheet))
    price = f"It costs the minimum treasury at that time, which is now {cost}."
    return _request_form(request, reader, RestoreForm(posted(request), reader, team.id), f"Restore {team.name}", price)


def _request_form(
    request: HttpRequest, reader: CampaignReader, form: RequestForm, title: str, terms: str = ""
) -> HttpResponse:
    def save() -> HttpResponse:
        requests.queue_request(writer_of(request), form.result())
        return done(request, "plan", f"Queued for the Upkeep of week {form.week}.")

    intro = f"{request_timing(reader, form.step)} {terms}".strip()
    return form_view(request, form, save, reader=reader, title=title, intro=intro, submit="Queue it")


@campaign_button()
def cancel(request: HttpRequest, writer: CampaignWriter, request_id: int) -> HttpResponse:
    row = get_object_or_404(models.UpkeepRequest, campaign=writer.campaign, pk=request_id)
    if not writer.is_gm and row.request.member in writer.hidden:
        raise Http404
    requests.cancel_request(writer, row)
    return done(request, "plan")
