"""Taking a campaign with you."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.core import history
from campaigns.core.reader import CampaignReader
from campaigns.export.authors import assign_authors
from campaigns.export.exporting import export_campaign
from campaigns.export.forms import AuthorsForm
from campaigns.web.access import (
    campaign_page,
)
from campaigns.web.hand_overs import file_name
from campaigns.web.responses import download
from campaigns.web.views import GmFormView
from rebellion.gamefile.sheet_writer import write_game

_JSON = "application/json"


@campaign_page(gm=True)
def export(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    campaign = reader.campaign
    return download(export_campaign(campaign.pk), file_name(reader, f"export week {campaign.week}.json"), _JSON)


@campaign_page(gm=True)
def week_file(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    campaign = reader.campaign
    # Weeks that were undone keep their rows.
    week = get_object_or_404(reader.full_state.campaign.weeks, number=number, number__lte=campaign.week)
    text = json.dumps(write_game(history.past_sheet(reader, week.sheet), campaign.preset), indent=2, ensure_ascii=False)
    return download(f"{text}\n", file_name(reader, f"week {number}.json"), _JSON)


class Authors(GmFormView):
    form_class = AuthorsForm
    title = "Who wrote what"
    intro = (
        "Say which member each name from the import is. They can then change what they wrote and queued. "
        "Someone who joins under one of these names is matched to it."
    )

    def load(self) -> None:
        self.form_kwargs = {"reader": self.reader}

    def form_valid(self, form: AuthorsForm) -> HttpResponse:
        assign_authors(self.writer, form.chosen())
        return self.done("settings", "The authors are saved.")
