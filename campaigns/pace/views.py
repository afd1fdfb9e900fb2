"""The Pace page, and a player's own choices."""

from django.http import HttpRequest, HttpResponse

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.pace import services
from campaigns.pace.forms import OwnChoicesForm, PaceForm
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, posted


@campaign_form(gm=True)
def pace_page(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = PaceForm(posted(request), reader)

    def save() -> HttpResponse:
        writer = writer_of(request)
        services.set_pace(writer, form.result())
        services.set_away(writer, form.cleaned_data.get("away", ()))
        if not form.cleaned_data["paused"]:
            services.resume(writer)
        elif not writer.pace.paused:
            services.pause(writer, services.BY_HAND)
        return done(request, "week", "The pace is saved.")

    intro = (
        "A week can resolve by itself between your meetings, if a player has acted in it. Rookery rolls the dice and "
        "follows the standing answers. It stops for you at a Special action, a story use, an Invasion and the screen."
    )
    return form_view(request, form, save, reader=reader, title="The pace", intro=intro, submit="Save")


@campaign_button(gm=True)
def resume(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    services.resume(writer)
    return done(request, "week")


@campaign_form()
def own_choices(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = OwnChoicesForm(
        posted(request), initial={name: getattr(reader.membership, name) for name in OwnChoicesForm.base_fields}
    )

    def save() -> HttpResponse:
        services.set_own_choices(writer_of(request), **form.cleaned_data)
        return done(request, "plan", "Your choices are saved.")

    return form_view(
        request, form, save, reader=reader, title="Between meetings", extra="pace/notices_link.html", submit="Save"
    )
