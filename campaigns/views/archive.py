"""Taking a campaign with you."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.services.archive import export_campaign
from campaigns.services.desk import Desk
from campaigns.views.access import PAGE, in_campaign
from campaigns.views.downloads import download
from rebellion.gamefile.sheet_writer import write_game

_JSON = "application/json"


@in_campaign(PAGE, gm=True)
def export(request: HttpRequest, desk: Desk) -> HttpResponse:
    campaign = desk.campaign
    return download(export_campaign(campaign.pk), f"{campaign.name} export week {campaign.week}.json", _JSON)


@in_campaign(PAGE, gm=True)
def week_file(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    campaign = desk.campaign
    # Weeks that were undone keep their rows.
    week = get_object_or_404(campaign.weeks, number=number, number__lte=campaign.week)
    text = json.dumps(write_game(desk.as_known(week.sheet), campaign.preset), indent=2, ensure_ascii=False)
    return download(f"{text}\n", f"{campaign.name} week {number}.json", _JSON)
