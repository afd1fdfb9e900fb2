"""The checklist of rank boons."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms.boons import BoonForm
from campaigns.selectors.boons import checklists, choice_of
from campaigns.services import boons
from campaigns.services.desk import Desk
from campaigns.views.access import FORM, PAGE, done, in_campaign, member_or_404
from campaigns.views.responses import form_view, posted
from rebellion.ranks import RANKS, TOP_RANK, boons_up_to
from rebellion.roster import Officer


@in_campaign(PAGE)
def page(request: HttpRequest, desk: Desk) -> HttpResponse:
    context = {"desk": desk, "title": "Rank boons", "checklists": checklists(desk)}
    return render(request, "rules/boons.html", context | {"coming": RANKS.get(desk.sheet.rank + 1)})


@in_campaign(FORM)
def boon(request: HttpRequest, desk: Desk, number: int, rank: int) -> HttpResponse:
    officer = member_or_404(desk, Officer, number)
    boons.require_own(desk, officer)
    if rank not in boons_up_to(TOP_RANK):
        raise Http404
    if "discard" in request.POST:
        boons.untick(desk, officer, rank)
        return done(request, desk, "boons")
    chosen = choice_of(desk, officer, rank)
    form = BoonForm(posted(request), rank=RANKS[rank], initial={"choice": chosen})

    def save() -> HttpResponse:
        boons.take(desk, officer, rank, form.result())
        return done(request, desk, "boons")

    return form_view(
        request,
        form,
        save,
        desk=desk,
        title=f"Rank {rank} boon",
        intro=f"{officer.name} gains {RANKS[rank].boon}.",
        submit="Tick it off" if chosen is None else "Save",
        remove="" if chosen is None else "Untick",
    )
