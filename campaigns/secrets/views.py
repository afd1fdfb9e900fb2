"""Hiding and revealing, the GM's notes, and viewing the site as a player."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.secrets.services import past_secrets, reveal_past_secret, set_hidden, write_gm_note
from campaigns.web import audiences
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    campaign_page,
    done,
    writer_of,
)
from campaigns.web.fields import TextField
from campaigns.web.forms import Form
from campaigns.web.responses import form_view, menu_view, posted
from rebellion.errors import IllegalError
from rebellion.sheet.effects import Effect
from rebellion.sheet.roster import Ally


class NoteForm(Form):
    text = TextField(
        label="Note", rows=6, required=False, audience=audiences.GM_ONLY, help_text="Empty it to remove it."
    )


@campaign_form(gm=True)
def note(request: HttpRequest, reader: CampaignReader, subject: str, number: int) -> HttpResponse:
    title = f"Note on {_subject_name(reader, subject, number)}"
    saved = reader.notes.get((subject, number))
    form = NoteForm(posted(request), initial={"text": saved.text if saved else None})

    def save() -> HttpResponse:
        write_gm_note(writer_of(request), subject, number, form.cleaned_data["text"])
        return done(request, "week")

    return form_view(request, form, save, reader=reader, title=title, submit="Save")


def _subject_name(reader: CampaignReader, subject: str, number: int) -> str:
    campaign = reader.full_state.campaign
    if subject == "campaign" and number == 0:
        return "the campaign"
    if subject == "week" and (week := campaign.weeks.filter(number=number).first()):
        return str(week).lower()
    if subject == "entry" and (row := campaign.log.filter(pk=number).first()):
        return row.entry.title
    if subject == "member" and (holder := reader.visible_sheet.holder(number)):
        return holder.name
    raise Http404


@campaign_button(gm=True)
def hide(request: HttpRequest, writer: CampaignWriter, number: int) -> HttpResponse:
    """With `hidden=1` it hides an ally or effect, and otherwise reveals one, even one that is gone."""
    if roster_entry := writer.visible_sheet.find(Ally, number) or writer.visible_sheet.find(Effect, number):
        set_hidden(writer, roster_entry, hidden=request.POST.get("hidden") == "1")
    elif number in writer.hidden:
        reveal_past_secret(writer, number)
    else:
        raise IllegalError("That is not hidden now.")
    return done(request, "roster")


@campaign_form(gm=True)
def reveal_past(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    """It asks first, since what is gone from the sheet cannot be hidden again."""
    if not (row := next((row for row in past_secrets(reader.full_state) if row.number == number), None)):
        raise IllegalError("That is not hidden now.")

    def save() -> HttpResponse:
        reveal_past_secret(writer_of(request), number)
        return done(request, "roster")

    intro = "Players will read its name and all that it did in the chronicle. It cannot be hidden again."
    form = Form(posted(request))
    return form_view(request, form, save, reader=reader, title=f"Reveal {row.name}?", intro=intro, submit="Reveal")


@campaign_page(gm=True)
def view_as(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    return menu_view(request, "secrets/view_as.html", reader=reader, title="View as a player")
