"""What the GM keeps from the players."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.forms.rulings import NoteForm
from campaigns.services import screen
from campaigns.services.desk import Desk
from campaigns.views.access import BUTTON, FORM, PAGE, done, in_campaign
from campaigns.views.responses import form_view, menu_view, posted
from rebellion.effects import Effect
from rebellion.errors import IllegalError
from rebellion.roster import Ally


@in_campaign(FORM, gm=True)
def note(request: HttpRequest, desk: Desk, subject: str, number: int) -> HttpResponse:
    title = f"Note on {_name(desk, subject, number)}"
    form = NoteForm(posted(request), initial={"text": desk.notes.get((subject, number))})

    def save() -> HttpResponse:
        screen.write_note(desk, subject, number, form.cleaned_data["text"])
        return done(request, desk, "week")

    return form_view(request, form, save, desk=desk, title=title, submit="Save")


def _name(desk: Desk, subject: str, number: int) -> str:
    campaign = desk.campaign
    if subject == "campaign" and number == 0:
        return "the campaign"
    if subject == "week" and (week := campaign.weeks.filter(number=number).first()):
        return str(week).lower()
    if subject == "entry" and (row := campaign.log.filter(pk=number).first()):
        return row.entry.title
    if subject == "member" and (holder := desk.sheet.holder(number)):
        return holder.name
    raise Http404


@in_campaign(BUTTON, gm=True)
def hide(request: HttpRequest, desk: Desk, number: int) -> HttpResponse:
    """With `hidden=1` it hides an ally or effect, and otherwise reveals one, even one that is gone."""
    if member := desk.sheet.find(Ally, number) or desk.sheet.find(Effect, number):
        screen.set_hidden(desk, member, hidden=request.POST.get("hidden") == "1")
    elif number in desk.hidden:
        screen.reveal_past(desk, number)
    else:
        raise IllegalError("That is not hidden now.")
    return done(request, desk, "roster")


@in_campaign(BUTTON, gm=True)
def screen_event(request: HttpRequest, desk: Desk) -> HttpResponse:
    if "reveal" in request.POST:
        screen.reveal_event(desk)
        return done(request, desk, "week", "The players now see the Event phase.")
    screen.screen_this_week(desk, wanted=request.POST.get("screen") == "1")
    return done(request, desk, "week")


@in_campaign(PAGE, gm=True)
def view_as(request: HttpRequest, desk: Desk) -> HttpResponse:
    return menu_view(request, "resolve/view_as.html", desk=desk, title="View as a player")
