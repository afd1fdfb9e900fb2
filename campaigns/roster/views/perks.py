"""The perk builder."""

from django.http import Http404, HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.roster import perks
from campaigns.roster.perk_forms import PERK_FORMS, form_for
from campaigns.roster.views.entries import reason_to_remove
from campaigns.web import audiences
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    campaign_page,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, menu_view, posted
from rebellion.edits.perk_edits import can_hold
from rebellion.engine.secrecy import hidden_in
from rebellion.sheet.perks import Perk
from rebellion.sheet.roster import Holder, find_perk


def _holder_or_404(reader: CampaignReader, number: int) -> Holder:
    holder = reader.visible_sheet.holder(number)
    if not (holder and can_hold(holder)):
        raise Http404
    return holder


def _audience(reader: CampaignReader, holder: Holder) -> str:
    return audiences.of_perk_change(reader, hidden=holder.id in hidden_in(reader.visible_sheet))


def _perk_or_404(holder: Holder, perk_id: int) -> Perk:
    if not (perk := find_perk(holder, perk_id)):
        raise Http404
    return perk


@campaign_page(gm=True)
def kinds(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    holder = _holder_or_404(reader, number)
    offered = [(kind, form.heading, form.hint) for kind, form in PERK_FORMS.items()]
    title = f"A perk for {holder.name}"
    return menu_view(request, "roster/perk_kinds.html", reader=reader, title=title, holder=holder, kinds=offered)


@campaign_form(gm=True)
def new(request: HttpRequest, reader: CampaignReader, number: int, perk_kind: str) -> HttpResponse:
    holder = _holder_or_404(reader, number)
    if perk_kind not in PERK_FORMS:
        raise Http404
    form = PERK_FORMS[perk_kind](posted(request), reader.visible_sheet, _audience(reader, holder))

    def save() -> HttpResponse:
        perks.add_perk(writer_of(request), holder, form.result(), form.cleaned_data["reason"])
        return done(request, "roster")

    title = f"{holder.name}: {form.heading.lower()}"
    return form_view(request, form, save, reader=reader, title=title, intro=form.hint, submit="Add the perk")


@campaign_form(gm=True)
def edit(request: HttpRequest, reader: CampaignReader, number: int, perk_id: int) -> HttpResponse:
    holder = _holder_or_404(reader, number)
    perk = _perk_or_404(holder, perk_id)
    form = form_for(perk)(posted(request), reader.visible_sheet, _audience(reader, holder), perk)
    if (reason := reason_to_remove(request, form)) is not None:
        perks.remove_perk(writer_of(request), holder, perk, reason)
        return done(request, "roster", "The perk is removed.")

    def save() -> HttpResponse:
        perks.change_perk(writer_of(request), holder, form.result(), form.cleaned_data["reason"])
        return done(request, "roster")

    return form_view(
        request,
        form,
        save,
        reader=reader,
        title=f"{holder.name}: {form.heading.lower()}",
        intro=form.hint,
        submit="Save",
        remove="Remove",
    )


@campaign_button(gm=True)
def switch(request: HttpRequest, writer: CampaignWriter, number: int, perk_id: int) -> HttpResponse:
    holder = _holder_or_404(writer.reader, number)
    perks.change_perk(writer, holder, replace(_perk_or_404(holder, perk_id), on=request.POST.get("on") == "1"))
    return done(request, "roster")
