"""Commenting on an event, and choosing its passage."""

from django.http import HttpResponse

from campaigns.chronicle import events, stories
from campaigns.chronicle.forms.events import EventCommentForm, PassageForm
from campaigns.web.access import (
    or_404,
)
from campaigns.web.views import CampaignFormView, GmFormView


class Comment(CampaignFormView):
    form_class = EventCommentForm
    submit = "Comment"

    def load(self, entry_id: int) -> None:
        self.event = or_404(stories.event_row(self.reader, entry_id))
        self.title = f"Comment on {self.event.entry.title}"

    def form_valid(self, form: EventCommentForm) -> HttpResponse:
        events.add_comment(self.writer, self.event, form.cleaned_data["text"])
        return self.done("week")


class Passage(GmFormView):
    form_class = PassageForm

    def load(self, number: int, event_id: str) -> None:
        entry = or_404(stories.find_event(self.reader, number, event_id))
        self.title = f"The passage for {entry.title}"
        self.form_kwargs = {"choice": stories.passage_choice(self.reader, entry)}

    def form_valid(self, form: PassageForm) -> HttpResponse:
        data = form.cleaned_data
        events.set_passage(self.writer, self.kwargs["number"], self.kwargs["event_id"], data["number"], data["text"])
        return self.done("week")
