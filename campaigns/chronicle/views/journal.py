"""Journal notes, summaries, recaps and downloads."""

from hashlib import sha256

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.chronicle import csv_files, journal, recap, weeks
from campaigns.chronicle.forms import JournalForm, SummaryForm
from campaigns.chronicle.weeks import journal_rows, week_rows
from campaigns.core.reader import CampaignReader
from campaigns.web.access import campaign_form, campaign_page, writer_of
from campaigns.web.addresses import address
from campaigns.web.hand_overs import file_name
from campaigns.web.responses import Done, download, form_view, menu_view, posted, show_form


def _week_or_404(reader: CampaignReader, number: int) -> weeks.WeekRow:
    if not (found := weeks.read_week(reader, number)):
        raise Http404
    return found


def _back_to_week(request: HttpRequest, reader: CampaignReader, number: int) -> Done:
    return Done(request, address(reader, "chronicle-week", number))


@campaign_form()
def add_note(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    if not week_rows(reader).filter(number=number).exists():  # a week that was rewound still has its row
        raise Http404
    form = JournalForm(posted(request))

    def save() -> HttpResponse:
        journal.add_note(writer_of(request), number, form.cleaned_data["text"])
        return _back_to_week(request, reader, number)

    return form_view(request, form, save, reader=reader, title=f"Journal of week {number}", submit="Add the note")


@campaign_form()
def edit_note(request: HttpRequest, reader: CampaignReader, note_id: int) -> HttpResponse:
    note = get_object_or_404(journal_rows(reader), pk=note_id)
    journal.require_own(reader, note)
    form = JournalForm(posted(request), initial={"text": note.text})
    context = {"reader": reader, "title": f"Journal of week {note.week}", "submit": "Save"}
    if pressed := request.POST.get("discard"):
        # The confirming button names the text that was shown, so it cannot delete one that has changed since.
        digest = sha256(note.text.encode()).hexdigest()[:16]
        if pressed == digest:
            journal.delete_note(writer_of(request), note)
            return _back_to_week(request, reader, note.week)
        context |= {"text": note.text, "confirmation": digest}
        return show_form(
            request, form, "web/form_page.html", extra="chronicle/delete_note.html", remove="Delete for good", **context
        )

    def save() -> HttpResponse:
        journal.change_note(writer_of(request), note, form.cleaned_data["text"])
        return _back_to_week(request, reader, note.week)

    return form_view(request, form, save, "web/form_page.html", remove="Delete", **context)


@campaign_form(gm=True)
def summary(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    known = _week_or_404(reader.as_player(), number)  # the GM's summary may mention an event behind the screen
    draft = week_rows(reader).values_list("draft", flat=True).get(number=number)
    form = SummaryForm(posted(request), known.summary, draft)

    def save() -> HttpResponse:
        text = " ".join(form.cleaned_data["text"].split())
        # The automatic summary is not stored, so that it goes on changing with the week.
        journal.set_summary(writer_of(request), number, known.span.own_summary if text == known.summary else text)
        return _back_to_week(request, reader, number)

    intro = f"This draft is your story from before the rewind. Until you save it, players read: {known.summary}"
    title = f"The story of week {number}"
    return form_view(request, form, save, reader=reader, title=title, intro=intro if draft else "", submit="Save")


@campaign_page(hand_over=True)
def week_recap(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    _week_or_404(reader, number)
    texts = [(id, style.label, recap.recap(reader, number, id)) for id, style in recap.STYLES.items()]
    return menu_view(request, "chronicle/recap.html", reader=reader, title=f"Recap of week {number}", texts=texts)


@campaign_page(hand_over=True)
def log_csv(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    return download(csv_files.as_csv(csv_files.log_rows(reader)), file_name(reader, "log.csv"), "text/csv")


@campaign_page(hand_over=True)
def ledger_csv(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    return download(csv_files.as_csv(csv_files.ledger_rows(reader)), file_name(reader, "treasury.csv"), "text/csv")


@campaign_page(hand_over=True)
def download_markdown(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    text = "".join(recap.chronicle_markdown(reader))
    return download(text.encode(), file_name(reader, "chronicle.md"), "text/markdown")
