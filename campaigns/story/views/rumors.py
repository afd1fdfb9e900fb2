"""Keeping the stock of rumors, and answering a to-do with one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.story import rumors
from campaigns.story.forms.pages import NewRumorsForm, RumorForm
from campaigns.web import audiences
from campaigns.web.access import (
    campaign_button,
    campaign_page,
    done,
)
from campaigns.web.responses import menu_view
from campaigns.web.views import GmFormView, ListItemView

_TOLD = "This rumor is told. Saving corrects it for the players too, and deleting it leaves what they were told."


class New(GmFormView):
    form_class = NewRumorsForm
    title = "Add rumors"
    submit = "Add them"

    def form_valid(self, form: NewRumorsForm) -> HttpResponse:
        rumors.add_rumors(self.writer, form.cleaned_data["text"])
        return self.done("story")


class Edit(ListItemView):
    form_class = RumorForm
    title = "A rumor"
    remove = "Delete"

    def load(self, rumor_id: int) -> None:
        self.old = get_object_or_404(self.reader.full_state.campaign.rumors, pk=rumor_id)
        self.is_told = rumors.is_told(self.reader.full_state, self.old)
        self.initial, self.intro = {"text": self.old.text}, _TOLD if self.is_told else ""

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        if self.is_told:
            form.fields["text"].help_text = audiences.EVERYONE
        return form

    def form_valid(self, form: RumorForm) -> HttpResponse:
        rumors.rewrite_rumor(self.writer, self.old, form.cleaned_data["text"])
        return self.done("story")

    def remove_item(self, reason: str) -> HttpResponse:
        rumors.rewrite_rumor(self.writer, self.old, "")
        return self.done("story")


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
