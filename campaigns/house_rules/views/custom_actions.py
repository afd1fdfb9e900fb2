"""The GM's own actions: a page for each, and the forms for its terms and its changes."""

from django.forms import HiddenInput
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec.structs import replace

from campaigns.core.reader import CampaignReader
from campaigns.house_rules import services
from campaigns.house_rules.custom_forms import CustomActionForm
from campaigns.story.change_forms import CHANGE_FORMS, ChangeForm, form_for
from campaigns.web.access import (
    campaign_form,
    campaign_page,
    done,
    writer_of,
)
from campaigns.web.addresses import address
from campaigns.web.forms import Form
from campaigns.web.responses import Done, form_view, menu_view, posted
from rebellion.actions import action_of
from rebellion.edits import custom_actions, house_rules
from rebellion.engine.secrecy import UNSEEN, players_sheet
from rebellion.errors import IllegalError
from rebellion.sheet.custom_actions import CUSTOM_IDS, OUTCOMES, CustomAction
from rebellion.sheet.state import Sheet
from rebellion.sheet.story import Change
from rebellion.story.change_ids import numbered_action, with_change, without_change
from rebellion.story.no_effect import unmatched
from rebellion.story.text import change_text


def _own(reader: CampaignReader, custom_id: str, outcome: str = "success") -> CustomAction:
    if custom_id not in CUSTOM_IDS or outcome not in OUTCOMES:
        raise Http404
    return numbered_action(custom_id, custom_actions.existing(reader.visible_sheet.options, custom_id))


def _lines(sheet: Sheet, changes: tuple[Change, ...]) -> list[tuple[int | None, str, str]]:
    """The id of each change, its text for the GM, and a note."""
    lines = []
    for each in changes:
        note = f"Players read “{UNSEEN}”, since it names something hidden." if each.unseen else unmatched(sheet, each)
        lines.append((each.id, change_text(replace(each, unseen=False)), note))
    return lines


@campaign_page(gm=True)
def page(request: HttpRequest, reader: CampaignReader, custom_id: str) -> HttpResponse:
    options = reader.visible_sheet.options
    if not (own := options.custom().get(custom_id)):
        raise Http404
    action, own = action_of(options, custom_id), numbered_action(custom_id, own)
    labels = OUTCOMES if own.check else {"success": "What it does"}
    context = {
        "reader": reader,
        "title": own.name,
        "action": action,
        "terms": house_rules.terms(options, action),
        "outcomes": [(key, label, _lines(reader.visible_sheet, own.changes(key))) for key, label in labels.items()],
    }
    return render(request, "house_rules/custom.html", context)


@campaign_form(gm=True)
def new(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = CustomActionForm(posted(request), None)

    def save() -> HttpResponse:
        id = services.add_custom(writer_of(request), form.result())
        return _to_page(request, reader, id, "Now say what it changes.")

    return form_view(request, form, save, reader=reader, title="An action of your own", submit="Make it")


@campaign_form(gm=True)
def terms(request: HttpRequest, reader: CampaignReader, custom_id: str) -> HttpResponse:
    own = _own(reader, custom_id)
    form = CustomActionForm(posted(request), own)

    def save() -> HttpResponse:
        services.set_custom(writer_of(request), custom_id, form.result())
        return _to_page(request, reader, custom_id, "These terms hold from the next step on.")

    return form_view(request, form, save, reader=reader, title=own.name, submit="Save")


@campaign_form(gm=True)
def delete(request: HttpRequest, reader: CampaignReader, custom_id: str) -> HttpResponse:
    name = _own(reader, custom_id).name

    def save() -> HttpResponse:
        services.delete_custom(writer_of(request), custom_id)
        return done(request, "house-rules", f"{name} is deleted.")

    intro = "This cannot be undone. Its queued orders will be skipped, and the chronicle keeps what it did."
    form = Form(posted(request))
    return form_view(request, form, save, reader=reader, title=f"Delete {name}?", intro=intro, submit="Delete it")


@campaign_page(gm=True)
def change_kinds(request: HttpRequest, reader: CampaignReader, custom_id: str, outcome: str) -> HttpResponse:
    _own(reader, custom_id, outcome)
    context = {"custom_id": custom_id, "outcome": outcome, "kinds": {id: f.heading for id, f in CHANGE_FORMS.items()}}
    return menu_view(request, "house_rules/change_kinds.html", reader=reader, title="Add a change", **context)


@campaign_form(gm=True)
def new_change(
    request: HttpRequest, reader: CampaignReader, custom_id: str, outcome: str, change_kind: str
) -> HttpResponse:
    changes = _own(reader, custom_id, outcome).changes(outcome)
    if change_kind not in CHANGE_FORMS:
        raise Http404
    form = _change_form(request, reader, CHANGE_FORMS[change_kind])

    def save() -> HttpResponse:
        services.set_outcome(writer_of(request), custom_id, outcome, (*changes, form.result()))
        return _to_page(request, reader, custom_id)

    return form_view(request, form, save, reader=reader, title=form.heading, submit="Add it")


@campaign_form(gm=True)
def change(request: HttpRequest, reader: CampaignReader, custom_id: str, outcome: str, change_id: int) -> HttpResponse:
    changes = _own(reader, custom_id, outcome).changes(outcome)
    if not (old := next((each for each in changes if each.id == change_id), None)):
        raise IllegalError("That change has been removed. Look at the action again.")

    def save(new: tuple[Change, ...]) -> HttpResponse:
        services.set_outcome(writer_of(request), custom_id, outcome, new)
        return _to_page(request, reader, custom_id)

    if "discard" in request.POST:
        return save(without_change(changes, change_id))
    form = _change_form(request, reader, form_for(old), old)
    context = {"title": form.heading, "submit": "Save", "remove": "Remove it"}
    return form_view(request, form, lambda: save(with_change(changes, form.result())), reader=reader, **context)


def _change_form(
    request: HttpRequest, reader: CampaignReader, kind: type[ChangeForm], old: Change | None = None
) -> ChangeForm:
    """Players read an action's changes, so the form neither suggests nor offers anything hidden."""
    form = kind(posted(request), players_sheet(reader.visible_sheet), old, can_ask=False)
    for name in form.fields.keys() & {"hidden", "buttons"}:
        form.fields[name].widget, form.fields[name].disabled = HiddenInput(), True
    return form


def _to_page(request: HttpRequest, reader: CampaignReader, custom_id: str, message: str = "") -> HttpResponse:
    return Done(request, address(reader, "house-custom", custom_id), message)
