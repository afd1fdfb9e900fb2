"""The Story page, playing a beat, and the end of the campaign."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns import models
from campaigns.core import links
from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.resolution import todos
from campaigns.rewind import undo
from campaigns.roster.views.notices import tell_of_namesake
from campaigns.story import ending, rumors, selectors, services
from campaigns.story.forms import FinishForm, PlayForm
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    campaign_page,
    done,
    roster_entry_or_404,
    writer_of,
)
from campaigns.web.responses import form_view, posted
from rebellion.narration.log_text import change_text
from rebellion.sheet.story import Scheduled
from rebellion.story.beats import rolls_of
from rebellion.story.books import ANY_BOOK, BOOKS, CAUTION, READY_MADE, STORY_DCS, beats_of
from rebellion.story.no_effect import unmatched_in_turn
from rebellion.words import counted


def require_book(book: int) -> None:
    if book not in BOOKS:
        raise Http404


@campaign_page(gm=True)
def page(request: HttpRequest, reader: CampaignReader, book: int | None = None) -> HttpResponse:
    state, books = reader.full_state, selectors.books(reader)
    current = state.campaign.book
    shown = current if book is None else book
    require_book(shown)
    context = {
        "reader": reader,
        "title": "Story",
        "sheet": reader.visible_sheet,
        "books": [each for each in books.values() if each.number != ANY_BOOK],
        "current": current,
        "book": books[shown],
        "any_book": books[ANY_BOOK],
        "caution": CAUTION,
        "story_dc": STORY_DCS.get(shown),
        "undo": undo.next_undo(state),
        "rumors": rumors.stock(state),
        "todo": todos.waiting(state).filter(kind="rumor").first(),
    }
    return render(request, "story/page.html", context)


@campaign_button(gm=True)
def begin_book(request: HttpRequest, writer: CampaignWriter, book: int) -> HttpResponse:
    services.set_book(writer, book)
    return done(request, "story")


@campaign_button(gm=True)
def add_book(request: HttpRequest, writer: CampaignWriter, book: int) -> HttpResponse:
    require_book(book)
    return done(request, "story", f"{counted(services.add_ready_made(writer, beats_of(book)), 'beat')} added.")


@campaign_form(gm=True)
def play(request: HttpRequest, reader: CampaignReader, beat_id: int) -> HttpResponse:
    return _play(request, reader, get_object_or_404(reader.full_state.campaign.beats, pk=beat_id))


@campaign_form(gm=True)
def play_ready_made(request: HttpRequest, reader: CampaignReader, source: str) -> HttpResponse:
    """The campaign's copy of it, which is added if there is none."""
    if source not in READY_MADE:
        raise Http404
    campaign = reader.full_state.campaign
    if not (row := campaign.beats.filter(source=source).first()):
        row = services.unsaved_row(READY_MADE[source])
        row.beat = links.linker_for(campaign, reader.visible_sheet).beat(row.beat)
    return _play(request, reader, row)


def _play(request: HttpRequest, reader: CampaignReader, row: models.Beat) -> HttpResponse:
    services.require_playable(row)
    sheet, beat = reader.visible_sheet, row.beat
    unmatched = unmatched_in_turn(sheet, beat)
    form = PlayForm(posted(request), sheet, beat, unmatched)

    def save() -> HttpResponse:
        secret, faces = form.cleaned_data["secret"], form.cleaned_data.get("faces", ())
        entries = services.play_beat(
            writer_of(request),
            row,
            form.answers(),
            secret=secret,
            faces=faces,
            hidden=form.of_allies("hidden"),
            levels=form.of_allies("level"),
        )
        for ally in writer_of(request).full_sheet.allies:
            if ally.id > sheet.last_id:
                tell_of_namesake(request, ally)
        in_secret = any(entry.kind == "beat" and entry.entry.for_gm for entry in entries)
        played = f"Played{' in secret' if in_secret else ''}: {beat.title}."
        changes = [f"{change_text(change)}." for entry in entries for change in entry.entry.changes]
        return done(request, "story", " ".join([played, *changes]))

    return form_view(
        request,
        form,
        save,
        reader=reader,
        title=beat.title,
        lead="story/beat.html#summary",
        beat=beat,
        changes=list(zip((selectors.change_summary(sheet, each) for each in beat.changes), unmatched, strict=True)),
        advice=selectors.advice_for(row),
        submit="Roll and apply" if rolls_of(beat) else "Apply",
    )


@campaign_button(gm=True)
def cancel_scheduled(request: HttpRequest, writer: CampaignWriter, scheduled_id: int) -> HttpResponse:
    services.cancel_scheduled(writer, roster_entry_or_404(writer.reader, Scheduled, scheduled_id))
    return done(request, "story", "It is off the schedule. Undo puts it back.")


@campaign_form(gm=True)
def finish(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = FinishForm(posted(request))

    def save() -> HttpResponse:
        ending.finish_campaign(writer_of(request), reveal=form.cleaned_data["reveal"])
        return done(request, "story")

    intro = f"The outcome, by a population of {reader.visible_sheet.population:,}: "
    intro += f"{ending.ending_of(reader).outcome.name.lower()}. Everyone sees it, and play stops until you reopen it."
    if reader.campaign.screened:
        intro += " The Event phase that is behind the screen is revealed."
    return form_view(request, form, save, reader=reader, title="Finish the campaign", intro=intro, submit="Finish it")


@campaign_button(gm=True)
def reopen(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    ending.reopen_campaign(writer)
    return done(request, "story", "The campaign is open again.")
