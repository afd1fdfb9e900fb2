"""Who rolls, and what the group has decided in advance."""

from django.http import HttpRequest, HttpResponse

from campaigns.forms.rulings import CustomsForm, HandForm, StandingForm
from campaigns.services import handing, resolving, roster
from campaigns.services.desk import Desk
from campaigns.views.access import FORM, done, in_campaign
from campaigns.views.responses import form_view, posted


@in_campaign(FORM, gm=True)
def hand(request: HttpRequest, desk: Desk) -> HttpResponse:
    data = posted(request)
    now = resolving.require_current(desk, data.get("ticket", "")) if data is not None else resolving.current(desk)
    if data and "take_back" in data:
        handing.hand(desk, now, None)
        return done(request, desk, "week")
    form = HandForm(data, desk, resolving.ticket(desk, now), handing.natural_roller(desk, now))

    def save() -> HttpResponse:
        handing.hand(desk, now, form.cleaned_data["player"])
        return done(request, desk, "week")

    intro = "It appears on their page. You can still answer it yourself, or take it back."
    return form_view(request, form, save, desk=desk, title="Ask a player", intro=intro, submit="Ask")


@in_campaign(FORM, gm=True)
def customs(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = CustomsForm(posted(request), initial={key: getattr(desk.campaign, key) for key in CustomsForm.base_fields})

    def save() -> HttpResponse:
        handing.set_customs(desk, **form.cleaned_data)
        return done(request, desk, "settings")

    return form_view(request, form, save, desk=desk, title="At the table", submit="Save")


@in_campaign(FORM)
def standing(request: HttpRequest, desk: Desk) -> HttpResponse:
    form = StandingForm(posted(request), desk.sheet.answers)

    def save() -> HttpResponse:
        roster.set_standing_answers(desk, form.result())
        return done(request, desk, "plan", "The standing answers are saved.")

    intro = (
        "When the GM resolves a phase or a week in one click, it follows these and waits for nobody. "
        "A mitigation needs an officer who has stored its skill on the Roster."
    )
    return form_view(request, form, save, desk=desk, title="Standing answers", intro=intro, submit="Save")
