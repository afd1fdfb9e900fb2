"""The checklist's page, and its form."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.reader import CampaignReader
from campaigns.roster.boon_rows import checklists, choice_of
from campaigns.roster.boons import take_all_boons, take_boon, untick_boon
from campaigns.web import audiences
from campaigns.web.access import (
    campaign_form,
    campaign_page,
    done,
    roster_entry_or_404,
    writer_of,
)
from campaigns.web.fields import NameField, SelectField
from campaigns.web.forms import Form
from campaigns.web.responses import form_view, posted
from rebellion.sheet.ranks import TOP_RANK, Rank, boons_up_to
from rebellion.sheet.roster import Officer


class BoonForm(Form):
    def __init__(self, *args: Any, rank: Rank, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if rank.feats:
            self.fields["choice"] = SelectField(
                {feat: feat for feat in rank.feats},
                label=rank.choice,
                widget=forms.RadioSelect,
                error_messages={"required": "Choose a feat."},
            )
        elif rank.choice:
            self.fields["choice"] = NameField(
                label=f"{rank.choice} chosen", required=False, audience=audiences.EVERYONE
            )

    def result(self) -> str:
        return str(self.cleaned_data.get("choice", ""))


@campaign_page()
def page(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    context = {"reader": reader, "title": "Rank boons", "checklists": checklists(reader)}
    sheet = reader.visible_sheet
    coming = sheet.options.prices.rank(sheet.rank + 1) if sheet.rank < TOP_RANK else None
    return render(request, "roster/boons.html", context | {"coming": coming})


@campaign_form()
def boon(request: HttpRequest, reader: CampaignReader, number: int, rank: int) -> HttpResponse:
    officer = roster_entry_or_404(reader, Officer, number)
    reader.require_plays(officer.id)
    if rank not in boons_up_to(TOP_RANK):
        raise Http404
    if "discard" in request.POST:
        untick_boon(writer_of(request), officer, rank)
        return done(request, "boons")
    if "all" in request.POST:
        take_all_boons(writer_of(request), officer)
        return done(request, "boons")
    chosen = choice_of(reader, officer, rank)
    form = BoonForm(posted(request), rank=reader.visible_sheet.options.prices.rank(rank), initial={"choice": chosen})

    def save() -> HttpResponse:
        take_boon(writer_of(request), officer, rank, form.result())
        return done(request, "boons")

    return form_view(
        request,
        form,
        save,
        reader=reader,
        title=f"Rank {rank} boon",
        intro=f"{officer.name} gains {reader.visible_sheet.options.prices.boon(rank)}.",
        submit="Tick it off" if chosen is None else "Save",
        remove="" if chosen is None else "Untick",
    )
