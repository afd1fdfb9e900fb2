"""The GM adds, edits and removes teams, allies, caches, effects and prisoners."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.reader import CampaignReader
from campaigns.roster.effect_forms import EffectForm
from campaigns.roster.forms import (
    AllyForm,
    NewAllyForm,
    PlacedCacheForm,
    PrisonerForm,
    PublishedAllyForm,
    RosterEntryForm,
    TeamForm,
)
from campaigns.roster.selectors import offered_team_name, on_roster, published_by_book
from campaigns.roster.services import remove_roster_entry, save_roster_entry
from campaigns.roster.views.notices import tell_of_namesake
from campaigns.web import audiences
from campaigns.web.access import (
    campaign_form,
    campaign_page,
    done,
    roster_entry_or_404,
    writer_of,
)
from campaigns.web.fields import reason_field
from campaigns.web.responses import form_view, menu_view, posted
from rebellion.edits import effect_edits
from rebellion.errors import IllegalError
from rebellion.sheet.effects import Effect
from rebellion.sheet.roster import Ally, Cache, Prisoner, Team
from rebellion.sheet.state import Sheet
from rebellion.story.published import PUBLISHED, TRAITS, Published, as_published, known_level, lacks_published


class _Kind(NamedTuple):
    struct: type[Any]
    form: Callable[[Any, Sheet, Any], RosterEntryForm]
    noun: str
    remove: str
    removed: str
    intro: str = ""  # for a new one


def _ally_form(data: Any, _: Sheet, ally: Ally | None) -> RosterEntryForm:
    return AllyForm(data, roster_entry=ally) if ally else NewAllyForm(data)


_PERKS_NEXT = "Once it is saved, give it perks from its card."
_KINDS = {
    "teams": _Kind(
        Team,
        lambda data, _, team: TeamForm(data, roster_entry=team),
        "a team",
        "Remove",
        "is off the roster",
        f"Players see a team at once. {_PERKS_NEXT}",
    ),
    "allies": _Kind(Ally, _ally_form, "an ally", "Remove", "is off the roster", _PERKS_NEXT),
    "caches": _Kind(Cache, PlacedCacheForm, "a cache", "Collect it", "is collected"),
    "effects": _Kind(Effect, EffectForm, "an effect of your own", "End it now", "is over", _PERKS_NEXT),
    "prisoners": _Kind(Prisoner, PrisonerForm, "a prisoner", "Release", "is released, at no cost in notoriety"),
}


def _page_of(roster_entry: object) -> str:
    return "city" if isinstance(roster_entry, Cache) else "roster"


def reason_to_remove(request: HttpRequest, form: forms.BaseForm) -> str | None:
    """None unless Remove was pressed. Of the form, only its reason then has to be right."""
    if "discard" not in request.POST or "reason" in form.errors:
        return None
    return str(form.cleaned_data["reason"])


@campaign_form(gm=True)
def edit_entry(request: HttpRequest, reader: CampaignReader, kind: str, number: int | None = None) -> HttpResponse:
    if kind not in _KINDS:
        raise Http404
    struct, form_of, noun, remove, removed, intro = _KINDS[kind]
    old = None if number is None else roster_entry_or_404(reader, struct, number)
    form = form_of(posted(request), reader.visible_sheet, old)
    if not old:
        if struct is Team:
            form.initial["name"] = offered_team_name(reader)
        return _edit(request, reader, form, title=f"Add {noun}", intro=intro)
    form.fields["reason"] = reason_field(audiences.of_log(reader, hidden=old.id in reader.full_state.hidden))
    name = "The prisoner" if struct is Prisoner else old.name
    if (reason := reason_to_remove(request, form)) is not None:
        remove_roster_entry(writer_of(request), old, reason)
        return done(request, _page_of(old), f"{name} {removed}. Undo, on the dashboard, takes that back.")
    return _edit(request, reader, form, title=name, remove=remove)


def _edit(request: HttpRequest, reader: CampaignReader, form: RosterEntryForm, **context: str) -> HttpResponse:
    audience = audiences.of_new_secret(reader) if "hidden" in form.fields else audiences.of_log(reader)
    form.fields.setdefault("reason", reason_field(audience))

    def save() -> HttpResponse:
        saved, notice = form.result(), ""
        if form.edited("name") and isinstance(saved, Ally | Team) and lacks_published(saved):
            saved, notice = as_published(saved), _published_notice(saved)
        save_roster_entry(writer_of(request), saved, form.cleaned_data["reason"])
        if form.edited("name"):
            tell_of_namesake(request, saved)
        return done(request, _page_of(saved), notice)

    return form_view(request, form, save, "web/form_page.html", reader=reader, submit="Save", **context)


def _published_notice(named: Ally | Team) -> str:
    """An ally keeps the level that they had, so the GM is told if it may be wrong."""
    notice = f"{named.name} now has the perks from the books."
    if isinstance(named, Team) or named.level == (level := known_level(named.name)):
        return notice
    books = "compare it with your book" if level is None else f"the books give {level}"
    return f"{notice} Their level is {named.level}: {books}."


@campaign_page(gm=True)
def effect_kinds(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    events = effect_edits.LASTING.values()
    return menu_view(request, "roster/effect_kinds.html", reader=reader, title="Add an effect", events=events)


@campaign_form(gm=True)
def event_effect(request: HttpRequest, reader: CampaignReader, event_id: str) -> HttpResponse:
    if not (event := effect_edits.LASTING.get(event_id)):
        raise Http404
    form = EffectForm(posted(request), reader.visible_sheet, effect_edits.of_event(reader.visible_sheet, event))
    return _edit(request, reader, form, title=event.name, intro="Only its lasting effect begins. Nothing is rolled.")


@campaign_form(gm=True)
def published(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    entry = PUBLISHED.get(request.POST.get("entry") or request.GET.get("entry", ""))
    if entry and "complete" in request.POST:
        return _complete_published(request, reader, entry)
    if entry and isinstance(entry.roster_entry, Ally):
        return _published_ally(request, reader, entry, entry.roster_entry)
    if entry and request.method == "POST":
        return _add_published(request, reader, entry, entry.roster_entry)
    context = {"reader": reader, "title": "From the books", "books": published_by_book(reader), "traits": TRAITS}
    return render(request, "roster/published.html", context)


def _complete_published(request: HttpRequest, reader: CampaignReader, entry: Published) -> HttpResponse:
    added = on_roster(reader.visible_sheet, entry)
    if not (added and lacks_published(added)):
        raise IllegalError(f"{entry.roster_entry.name} has changed on the roster, so nothing was done.")
    save_roster_entry(writer_of(request), as_published(added))
    return done(request, "published", f"{_published_notice(added)} {entry.advice}".strip())


def _published_ally(request: HttpRequest, reader: CampaignReader, entry: Published, ally: Ally) -> HttpResponse:
    form = PublishedAllyForm(posted(request), ally)

    def save() -> HttpResponse:
        return _add_published(request, reader, entry, form.result())

    return form_view(request, form, save, reader=reader, title=f"Add {ally.name}", submit="Add the ally")


def _add_published(request: HttpRequest, reader: CampaignReader, entry: Published, added: Ally | Team) -> HttpResponse:
    save_roster_entry(writer_of(request), added)
    tell_of_namesake(request, added)
    seen = "hidden until you reveal them" if isinstance(added, Ally) and added.hidden else "and players see them now"
    return done(request, "published", f"Added {added.name}, {seen}. {entry.advice}".strip())
