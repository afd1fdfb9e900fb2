"""The Roster page, and its forms."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms.city import CityForm
from campaigns.forms.members import AllyForm, CacheForm, MemberForm, TeamForm
from campaigns.forms.roster import FocusForm, ManagerForm, SeatedOfficerForm
from campaigns.selectors import roster as rows
from campaigns.selectors import sheet
from campaigns.services import roster
from campaigns.services.desk import Desk
from campaigns.views.access import BUTTON, FORM, PAGE, done, in_campaign, member_or_404
from campaigns.views.responses import form_view, posted
from rebellion.roster import Ally, Cache, Officer, Team

_KINDS: dict[str, tuple[type[Any], type[MemberForm], str]] = {
    "teams": (Team, TeamForm, "a team"),
    "allies": (Ally, AllyForm, "an ally"),
    "caches": (Cache, CacheForm, "a cache"),
}


@in_campaign(PAGE)
def page(request: HttpRequest, desk: Desk) -> HttpResponse:
    context = {"desk": desk, "title": "Roster", **sheet.overview(desk.sheet), **rows.overview(desk)}
    return render(request, "roster/page.html", context)


@in_campaign(PAGE)
def welcome(request: HttpRequest, desk: Desk) -> HttpResponse:
    return render(request, "roster/welcome.html", {"desk": desk, "title": "Welcome", "officers": rows.officers(desk)})


@in_campaign(FORM)
def officer(request: HttpRequest, desk: Desk, number: int | None = None) -> HttpResponse:
    old = None if number is None else member_or_404(desk, Officer, number)
    if old and not desk.plays(old.id):
        raise PermissionDenied("That is another player’s officer.")
    form = SeatedOfficerForm(posted(request), desk, old)

    def save() -> HttpResponse:
        saved = roster.save_officer(desk, form.result())
        if "player" in form.entered():
            roster.hand_over(desk, saved, form.cleaned_data["player"])
        return done(request, desk, "roster", f"{saved.name} is saved.")

    intro = "Enter ability modifiers, such as +3, and not scores, such as 16."
    return form_view(
        request, form, save, desk=desk, title=old.name if old else "New officer", intro=intro, submit="Save"
    )


@in_campaign(BUTTON)
def claim(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    claimed = member_or_404(desk, Officer, number)
    roster.claim(desk, claimed)
    return done(request, desk, "roster", f"You play {claimed.name}.")


@in_campaign(FORM)
def manager(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    team = member_or_404(desk, Team, number)
    form = ManagerForm(posted(request), desk.sheet, team)

    def save() -> HttpResponse:
        roster.assign_manager(desk, team, form.cleaned_data["manager"])
        return done(request, desk, "roster")

    intro = "The team adds its manager’s Charisma bonus to the checks of its actions."
    return form_view(request, form, save, desk=desk, title=f"Manager of {team.name}", intro=intro, submit="Save")


@in_campaign(FORM)
def focus(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = FocusForm(posted(request), initial={"focus": desk.sheet.focus})

    def save() -> HttpResponse:
        roster.set_focus(desk, form.cleaned_data["focus"])
        return done(request, desk, "roster")

    return form_view(request, form, save, desk=desk, title="The rebellion’s focus", submit="Save")


@in_campaign(FORM, gm=True)
def city(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = CityForm(posted(request), city=desk.sheet.city)

    def save() -> HttpResponse:
        roster.set_city(desk, form.result())
        return done(request, desk, "roster")

    return form_view(request, form, save, desk=desk, title="The city", submit="Save")


@in_campaign(FORM, gm=True)
def member(request: HttpRequest, desk: Desk, kind: str, number: int | None = None) -> HttpResponse:
    if kind not in _KINDS:
        raise Http404
    struct, form_class, noun = _KINDS[kind]
    old = None if number is None else member_or_404(desk, struct, number)
    if old and "remove" in request.POST:
        roster.remove_member(desk, old)
        return done(request, desk, "roster", f"{old.name} is off the roster. Undo, on the dashboard, brings it back.")
    form = form_class(posted(request), member=old)
    form.track_changes()

    def save() -> HttpResponse:
        roster.save_member(desk, form.result())
        return done(request, desk, "roster")

    title, remove = (old.name, "Collect it" if struct is Cache else "Remove") if old else (f"Add {noun}", "")
    return form_view(request, form, save, desk=desk, title=title, submit="Save", remove=remove)
