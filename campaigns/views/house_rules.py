"""The GM's page of house rules."""

from collections.abc import Container

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms.house_rules import ActionRuleForm
from campaigns.selectors import options
from campaigns.services import house_rules
from campaigns.services.desk import Desk
from campaigns.views.access import BUTTON, FORM, PAGE, done, in_campaign
from campaigns.views.responses import form_view, posted
from rebellion.actions import ACTIONS
from rebellion.errors import IllegalError
from rebellion.events import EVENTS
from rebellion.house_rules import SWITCHES, USES_OPTION
from rebellion.options import OPTION_TEXT, PRESET_TEXT, ActionRule
from rebellion.rulebook.events import odds
from rebellion.words import title

_INTRO = "A value replaces the standard one in every case. Leave a box empty to keep the standard."


@in_campaign(PAGE, gm=True)
def page(request: HttpRequest, desk: Desk) -> HttpResponse:
    switches = options.switches(desk.sheet.options, desk.campaign.preset)
    context = {
        "desk": desk,
        "title": "House rules",
        "presets": PRESET_TEXT,
        "switches": switches,
        "strayed": any(switch.changed and switch.in_presets for switch in switches),
        "uses_text": OPTION_TEXT[USES_OPTION],
        "actions": options.actions(desk.sheet.options),
        "events": odds(desk.sheet),
    }
    return render(request, "rules/house.html", context)


@in_campaign(BUTTON, gm=True)
def preset(request: HttpRequest, desk: Desk) -> HttpResponse:
    chosen = _pressed(request, PRESET_TEXT)
    house_rules.set_preset(desk, chosen)
    return done(request, desk, "house-rules", f"The options are those of the {title(chosen)} preset.")


@in_campaign(BUTTON, gm=True)
def option(request: HttpRequest, desk: Desk) -> HttpResponse:
    house_rules.set_option(desk, _pressed(request, SWITCHES), on="on" in request.POST)
    return done(request, desk, "house-rules")


@in_campaign(BUTTON, gm=True)
def event(request: HttpRequest, desk: Desk) -> HttpResponse:
    house_rules.set_event(desk, _pressed(request, EVENTS), on="on" in request.POST)
    return done(request, desk, "house-rules")


@in_campaign(FORM, gm=True)
def action(request: HttpRequest, desk: Desk, action_id: str) -> HttpResponse:
    if action_id not in ACTIONS:
        raise Http404
    name = ACTIONS[action_id].name
    if "discard" in request.POST:
        house_rules.set_action(desk, ActionRule(action_id))
        return done(request, desk, "house-rules", f"{name} is back to its standard terms.")
    form = ActionRuleForm(posted(request), action=ACTIONS[action_id], options=desk.sheet.options)

    def save() -> HttpResponse:
        house_rules.set_action(desk, form.result())
        return done(request, desk, "house-rules", f"These terms for {name} hold from the next step on.")

    return form_view(request, form, save, desk=desk, title=name, intro=_INTRO, submit="Save", remove="Back to standard")


def _pressed(request: HttpRequest, ids: Container[str]) -> str:
    if (id := request.POST.get("rule", "")) not in ids:
        raise IllegalError("That is not one of the choices.")
    return id
