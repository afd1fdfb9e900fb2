"""Keeping the stock of rumors, and answering a to-do with one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.story import rumors
from campaigns.story.forms import NewRumorsForm, RumorForm
from campaigns.web import audiences
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    campaign_page,
    done,
    writer_of,
)
from campaigns.web.responses import form_view, menu_view, posted

_TOLD = "This rumor is told. Saving corrects it for the players too, and deleting it leaves what they were told."


@campaign_form(gm=True)
def new(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = NewRumorsForm(posted(request))

    def save() -> HttpResponse:
        rumors.add_rumors(writer_of(request), form.cleaned_data["text"])
        return done(request, "story")

    return form_view(request, form, save, reader=reader, title="Add rumors", submit="Add them")


@campaign_form(gm=True)
def edit(request: HttpRequest, reader: CampaignReader, rumor_id: int) -> HttpResponse:
    rumor = get_object_or_404(reader.full_state.campaign.rumors, pk=rumor_id)
    is_told = rumors.is_told(reader.full_state, rumor)
    form = RumorForm(posted(request), initial={"text": rumor.text})
    if is_told:
        form.fields["text"].help_text = audiences.EVERYONE

    def save(text: str) -> HttpResponse:
        rumors.rewrite_rumor(writer_of(request), rumor, text)
        return done(request, "story")

    if "discard" in request.POST:
        return save("")
    return form_view(
        request,
        form,
        lambda: save(form.cleaned_data["text"]),
        reader=reader,
        title="A rumor",
        intro=_TOLD if is_told else "",
        submit="Save",
        remove="Delete",
    )


@campaign_page(gm=True)
def choose(request: HttpRequest, reader: CampaignReader, todo_id: int) -> HttpResponse:
    state = reader.full_state
    todo = get_object_or_404(state.campaign.todos, pk=todo_id)
    return menu_view(
        request, "story/rumors.html", reader=reader, title="Tell a rumor", todo=todo, rumors=rumors.untold(state)
    )


@campaign_button(gm=True)
def tell(request: HttpRequest, writer: CampaignWriter, todo_id: int, rumor_id: int) -> HttpResponse:
    todo = get_object_or_404(writer.campaign.todos, pk=todo_id)
    rumor = get_object_or_404(writer.campaign.rumors, pk=rumor_id)
    rumors.tell_rumor(writer, todo, rumor, request.POST.get("shown", ""))
    return done(request, "week", "The rumor is told.")
