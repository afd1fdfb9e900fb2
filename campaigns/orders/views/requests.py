"""Requests for Upkeep: transfers, restorations and moved bonuses."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import models
from campaigns.core.writer import CampaignWriter
from campaigns.orders import requests
from campaigns.orders.forms.requests import MoveForm, RequestForm, RestoreForm, TransferForm
from campaigns.orders.selectors import request_timing
from campaigns.web.access import (
    campaign_button,
    done,
)
from campaigns.web.views import CampaignFormView
from rebellion.errors import IllegalError
from rebellion.gold import Gold
from rebellion.sheet import derived
from rebellion.sheet.roster import Team


class _Request(CampaignFormView):
    submit = "Queue it"
    terms = ""

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"reader": self.reader}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        return context | {"intro": f"{request_timing(self.reader, context['form'].step)} {self.terms}".strip()}

    def form_valid(self, form: RequestForm) -> HttpResponse:
        requests.queue_request(self.writer, form.result())
        return self.done("plan", f"Queued for the Upkeep of week {form.week}.")


class Transfer(_Request):
    form_class = TransferForm
    title = "Deposit or withdraw"

    def load(self) -> None:
        if not self.reader.own_officers:
            raise IllegalError("Gold is moved by an officer. Create or claim one on the Roster.")


class MoveBonus(_Request):
    form_class = MoveForm
    title = "Move a bonus"


class Restore(_Request):
    form_class = RestoreForm

    def load(self, number: int) -> None:
        if not (team := self.reader.visible_sheet.find(Team, number)):
            raise IllegalError("That team is no longer on the roster.")
        cost = Gold(derived.restoration_cost(self.reader.visible_sheet))
        self.terms = f"It costs the minimum treasury at that time, which is now {cost}."
        self.title, self.form_kwargs = f"Restore {team.name}", {"team": team.id}


@campaign_button()
def cancel(request: HttpRequest, writer: CampaignWriter, request_id: int) -> HttpResponse:
    row = get_object_or_404(models.UpkeepRequest, campaign=writer.campaign, pk=request_id)
    if not writer.is_gm and row.request.member in writer.hidden:
        raise Http404
    requests.cancel_request(writer, row)
    return done(request, "plan")
