"""Adding and changing a tracker, and pressing its buttons."""

from django.http import HttpRequest, HttpResponse

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.story import trackers
from campaigns.story.tracker_forms import TrackerForm
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    done,
    roster_entry_or_404,
    writer_of,
)
from campaigns.web.responses import form_view, posted
from rebellion.sheet.story import Tracker


@campaign_form(gm=True)
def edit(request: HttpRequest, reader: CampaignReader, tracker_id: int | None = None) -> HttpResponse:
    old = None if tracker_id is None else roster_entry_or_404(reader, Tracker, tracker_id)
    if old and "discard" in request.POST:
        trackers.remove_tracker(writer_of(request), old)
        return done(request, "story", "The tracker is removed. Undo puts it back.")
    form = TrackerForm(posted(request), old)

    def save() -> HttpResponse:
        trackers.save_tracker(writer_of(request), form.result())
        return done(request, "story")

    if old:
        return form_view(request, form, save, reader=reader, title=old.name, submit="Save", remove="Remove")
    return form_view(request, form, save, reader=reader, title="A new tracker", submit="Add the tracker")


@campaign_button(gm=True)
def press(request: HttpRequest, writer: CampaignWriter, tracker_id: int) -> HttpResponse:
    old = roster_entry_or_404(writer.reader, Tracker, tracker_id)
    trackers.press_button(writer, old, request.POST.get("label", ""), request.POST.get("amount", ""))
    new = roster_entry_or_404(writer.reader, Tracker, tracker_id)
    return done(request, "story", f"{old.name}: from {old.value:,} to {new.value:,}.")
