"""Editing a list of changes, which a beat and an action of the GM's own both have."""

from django.http import HttpResponse

from campaigns.story.forms.changes import CHANGE_FORMS, ChangeForm, form_for
from campaigns.web.access import or_404
from campaigns.web.views import ListItemView
from rebellion.sheet.story import Change
from rebellion.story.change_ids import with_change, without_change


class ChangeListView(ListItemView):
    def find_change(self, changes: tuple[Change, ...], kind: str, id: int | None) -> None:
        self.changes = changes
        self.old = None if id is None else or_404(next((each for each in changes if each.id == id), None))
        self.choose_form(CHANGE_FORMS, kind, form_for)

    def save_changes(self, changes: tuple[Change, ...]) -> HttpResponse:
        raise NotImplementedError

    def form_valid(self, form: ChangeForm) -> HttpResponse:
        return self.save_changes(with_change(self.changes, form.result()))

    def remove_item(self, reason: str) -> HttpResponse:
        return self.save_changes(without_change(self.changes, self.old.id))
