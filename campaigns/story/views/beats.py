"""Writing a beat: its own facts, its changes, and the perks of what joins by it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from msgspec.structs import replace

from campaigns import models
from campaigns.core.reader import CampaignReader
from campaigns.roster import perk_forms
from campaigns.story import selectors, services
from campaigns.story.change_forms import CHANGE_FORMS, form_for
from campaigns.story.forms import BeatForm
from campaigns.story.views.pages import require_book
from campaigns.web import audiences
from campaigns.web.access import campaign_form, campaign_page, writer_of
from campaigns.web.forms import Form
from campaigns.web.responses import Done, form_view, menu_view, posted
from rebellion.narration.describe import perk_text
from rebellion.sheet.perks import Perk
from rebellion.sheet.state import Sheet
from rebellion.sheet.story import MAX_CHANGES, Beat, Change
from rebellion.story.books import BOOKS, CAUTION
from rebellion.story.change_ids import numbered_beat, perks_by_id, with_change, with_perk, without_change, without_perk
from rebellion.story.no_effect import unmatched_in_turn


def _row(reader: CampaignReader, beat_id: int) -> models.Beat:
    return get_object_or_404(reader.full_state.campaign.beats, pk=beat_id)


def _change(row: models.Beat, change_id: int) -> Change:
    if not (change := next((each for each in numbered_beat(row.beat).changes if each.id == change_id), None)):
        raise Http404
    return change


def _change_with_perks(row: models.Beat, change_id: int) -> Change:
    if not (change := _change(row, change_id)).holder:
        raise Http404
    return change


def _save(request: HttpRequest, row: models.Beat, beat: Beat) -> Done:
    services.save_beat(writer_of(request), row, beat)
    return Done(request, reverse("beat", args=[row.campaign_id, row.pk]))


def _save_change(request: HttpRequest, row: models.Beat, change: Change) -> Done:
    beat = numbered_beat(row.beat)
    return _save(request, row, replace(beat, changes=with_change(beat.changes, change)))


class _Line(NamedTuple):
    id: int | None
    text: str
    unmatched: str
    can_hold_perks: bool
    perks: list[tuple[int, str]]  # each with its id


def _line(sheet: Sheet, change: Change, text: str, unmatched: str) -> _Line:
    perks = [(id, perk_text(sheet, perk)) for id, perk in perks_by_id(change).items()]
    return _Line(change.id, text, unmatched, bool(change.holder), perks)


@campaign_page(gm=True)
def page(request: HttpRequest, reader: CampaignReader, beat_id: int) -> HttpResponse:
    row, sheet = _row(reader, beat_id), reader.visible_sheet
    card = next(card for card in selectors.books(reader)[row.book].cards if card.row.pk == row.pk)
    beat = numbered_beat(row.beat)
    unmatched = unmatched_in_turn(sheet, beat) if card.can_play else [""] * len(beat.changes)
    context = {
        "reader": reader,
        "title": row.beat.title,
        "card": card,
        "row": row,
        "book": BOOKS[row.book],
        "advice": f"{selectors.advice_for(row)} {CAUTION}" if row.source else "",
        "changes": [_line(sheet, *each) for each in zip(beat.changes, card.changes, unmatched, strict=True)],
        "kinds": [(kind, form.heading, form.hint) for kind, form in CHANGE_FORMS.items()],
        "most": MAX_CHANGES,
    }
    return render(request, "story/beat.html", context)


@campaign_form(gm=True)
def new(request: HttpRequest, reader: CampaignReader, book: int) -> HttpResponse:
    require_book(book)
    words = {"title": "A beat of your own", "submit": "Go on to its changes"}
    return _edit_facts(request, reader, models.Beat(book=book, repeatable=not book), Beat(""), **words)


@campaign_form(gm=True)
def edit(request: HttpRequest, reader: CampaignReader, beat_id: int) -> HttpResponse:
    row = _row(reader, beat_id)
    return _edit_facts(request, reader, row, row.beat, title=row.beat.title, submit="Save")


def _edit_facts(
    request: HttpRequest, reader: CampaignReader, row: models.Beat, beat: Beat, **words: Any
) -> HttpResponse:
    form = BeatForm(posted(request), row, beat)

    def save() -> HttpResponse:
        data = form.cleaned_data
        row.book, row.repeatable, row.happened = data["book"], data["repeatable"], data.get("happened", False)
        return _save(request, row, replace(beat, title=data["title"], text=data["text"]))

    return form_view(request, form, save, reader=reader, **words)


@campaign_form(gm=True)
def delete(request: HttpRequest, reader: CampaignReader, beat_id: int) -> HttpResponse:
    row = _row(reader, beat_id)

    def save() -> HttpResponse:
        services.delete_beat(writer_of(request), row)
        return Done(request, reverse("story-book", args=[reader.campaign.pk, row.book]), "The beat is deleted.")

    intro = "This cannot be undone. If the beat was played, what it did stays on the sheet and in the chronicle."
    return form_view(
        request, Form(posted(request)), save, reader=reader, title=f"Delete {row}", intro=intro, submit="Delete it"
    )


@campaign_form(gm=True)
def new_change(request: HttpRequest, reader: CampaignReader, beat_id: int, change_kind: str) -> HttpResponse:
    row = _row(reader, beat_id)
    if change_kind not in CHANGE_FORMS:
        raise Http404
    form = CHANGE_FORMS[change_kind](posted(request), reader.visible_sheet)

    def save() -> HttpResponse:
        return _save_change(request, row, form.result())

    return form_view(request, form, save, reader=reader, title=form.heading, intro=form.hint, submit="Add the change")


@campaign_form(gm=True)
def edit_change(request: HttpRequest, reader: CampaignReader, beat_id: int, change_id: int) -> HttpResponse:
    row = _row(reader, beat_id)
    change = _change(row, change_id)
    if "discard" in request.POST:
        beat = numbered_beat(row.beat)
        return _save(request, row, replace(beat, changes=without_change(beat.changes, change_id)))
    form = form_for(change)(posted(request), reader.visible_sheet, change)
    return _edit_part(request, reader, form, lambda: _save_change(request, row, form.result()))


def _edit_part(request: HttpRequest, reader: CampaignReader, form: Any, save: Callable[[], Done]) -> HttpResponse:
    words = {"title": form.heading, "intro": form.hint, "submit": "Save", "remove": "Remove"}
    return form_view(request, form, save, reader=reader, **words)


@campaign_page(gm=True)
def perk_kinds(request: HttpRequest, reader: CampaignReader, beat_id: int, change_id: int) -> HttpResponse:
    row = _row(reader, beat_id)
    _change_with_perks(row, change_id)
    kinds = [(kind, form.heading, form.hint) for kind, form in perk_forms.PERK_FORMS.items()]
    context = {"title": "A perk", "row": row, "change_id": change_id, "kinds": kinds}
    return menu_view(request, "story/beat.html#perk_kinds", reader=reader, **context)


def _perk_form(request: HttpRequest, reader: CampaignReader, kind: type[perk_forms.PerkForm], perk: Perk | None) -> Any:
    form = kind(posted(request), reader.visible_sheet, audiences.GM_ONLY, perk)
    del form.fields["reason"]  # preparation is not logged
    return form


@campaign_form(gm=True)
def new_perk(
    request: HttpRequest, reader: CampaignReader, beat_id: int, change_id: int, perk_kind: str
) -> HttpResponse:
    row = _row(reader, beat_id)
    change = _change_with_perks(row, change_id)
    if perk_kind not in perk_forms.PERK_FORMS:
        raise Http404
    form = _perk_form(request, reader, perk_forms.PERK_FORMS[perk_kind], None)

    def save() -> HttpResponse:
        return _save_change(request, row, with_perk(change, None, form.result()))

    return form_view(request, form, save, reader=reader, title=form.heading, intro=form.hint, submit="Add the perk")


@campaign_form(gm=True)
def edit_perk(
    request: HttpRequest, reader: CampaignReader, beat_id: int, change_id: int, beat_perk_id: int
) -> HttpResponse:
    row = _row(reader, beat_id)
    change = _change(row, change_id)
    if not (perk := perks_by_id(change).get(beat_perk_id)):
        raise Http404
    if "discard" in request.POST:
        return _save_change(request, row, without_perk(change, beat_perk_id))
    form = _perk_form(request, reader, perk_forms.form_for(perk), perk)
    return _edit_part(
        request, reader, form, lambda: _save_change(request, row, with_perk(change, beat_perk_id, form.result()))
    )
