"""Commenting on an event, and choosing its passage."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.chronicle import events, stories
from campaigns.chronicle.event_forms import EventCommentForm, PassageForm
from campaigns.core.reader import CampaignReader
from campaigns.web.access import (
    campaign_form,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, posted


@campaign_form()
def comment(request: HttpRequest, reader: CampaignReader, entry_id: int) -> HttpResponse:
    if not (event := stories.event_row(reader, entry_id)):
        raise Http404
    form = EventCommentForm(posted(request))

    def save() -> HttpResponse:
        events.add_comment(writer_of(request), event, form.cleaned_data["text"])
        return done(request, "week")

    return form_view(request, form, save, reader=reader, title=f"Comment on {event.entry.title}", submit="Comment")


@campaign_form(gm=True)
def passage(request: HttpRequest, reader: CampaignReader, number: int, event_id: str) -> HttpResponse:
    if not (entry := stories.find_event(reader, number, event_id)):
        raise Http404
    form = PassageForm(posted(request), stories.passage_choice(reader, entry))

    def save() -> HttpResponse:
        data = form.cleaned_data
        events.set_passage(writer_of(request), number, event_id, data["number"], data["text"])
        return done(request, "week")

    return form_view(request, form, save, reader=reader, title=f"The passage for {entry.title}", submit="Save")
