"""Hiding and revealing, the GM's notes, and viewing the site as a player."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.secrets.forms import NoteForm
from campaigns.secrets.services import past_secrets, reveal_past_secret, set_hidden, write_gm_note
from campaigns.web.access import (
    campaign_button,
    campaign_page,
    done,
)
from campaigns.web.forms import Form
from campaigns.web.responses import menu_view
from campaigns.web.views import GmFormView
from rebellion.errors import IllegalError
from rebellion.sheet.effects import Effect
from rebellion.sheet.roster import Ally


class Note(GmFormView):
    form_class = NoteForm

    def load(self, subject: str, number: int) -> None:
        self.title = f"Note on {_subject_name(self.reader, subject, number)}"
        saved = self.reader.notes.get((subject, number))
        self.initial = {"text": saved.text if saved else None}

    def form_valid(self, form: NoteForm) -> HttpResponse:
        write_gm_note(self.writer, self.kwargs["subject"], self.kwargs["number"], form.cleaned_data["text"])
        return self.done("week")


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


class RevealPast(GmFormView):
    """It asks first, since what is gone from the sheet cannot be hidden again."""

    intro = "Players will read its name and all that it did in the chronicle. It cannot be hidden again."
    submit = "Reveal"

    def load(self, number: int) -> None:
        if not (row := next((row for row in past_secrets(self.reader.full_state) if row.number == number), None)):
            raise IllegalError("That is not hidden now.")
        self.title = f"Reveal {row.name}?"

    def form_valid(self, form: Form) -> HttpResponse:
        reveal_past_secret(self.writer, self.kwargs["number"])
        return self.done("roster")


@campaign_page(gm=True)
def view_as(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    return menu_view(request, "secrets/view_as.html", reader=reader, title="View as a player")
