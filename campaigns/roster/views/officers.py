"""The Roster page, and the forms for its officers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.reader import CampaignReader
from campaigns.core.writer import CampaignWriter
from campaigns.roster import officers, perks
from campaigns.roster.officer_forms import (
    AppointForm,
    FocusForm,
    ManagerForm,
    PlayedOfficerForm,
    ReplaceForm,
    SkillsForm,
)
from campaigns.roster.selectors import officer_rows, roster_context
from campaigns.roster.services import (
    assign_manager,
    claim_officer,
    give_back_officer,
    hand_over_officer,
    save_officer,
    set_focus,
)
from campaigns.web import audiences, sheet_display
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    campaign_page,
    done,
    roster_entry_or_404,
    writer_of,
)
from campaigns.web.forms import Form
from campaigns.web.responses import form_view, posted
from rebellion.sheet.roster import Ally, Officer, Team
from rebellion.story.published import HISTORIAN


@campaign_page()
def page(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    context = {
        "reader": reader,
        "title": "Roster",
        **sheet_display.sheet_context(reader.visible_sheet),
        **roster_context(reader),
    }
    return render(request, "roster/page.html", context)


@campaign_page()
def welcome(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    return render(
        request, "roster/welcome.html", {"reader": reader, "title": "Welcome", "officers": officer_rows(reader)}
    )


def own_officer(reader: CampaignReader, number: int) -> Officer:
    found = roster_entry_or_404(reader, Officer, number)
    reader.require_plays(found.id)
    return found


@campaign_form()
def edit_officer(request: HttpRequest, reader: CampaignReader, number: int | None = None) -> HttpResponse:
    old = None if number is None else own_officer(reader, number)
    form = PlayedOfficerForm(posted(request), reader, old)

    def save() -> HttpResponse:
        saved = save_officer(writer_of(request), form.result(), form.cleaned_data.get("reason", ""))
        if form.edited("historian"):
            perks.set_trait(writer_of(request), saved, HISTORIAN, held=form.cleaned_data["historian"])
        if form.edited("player"):
            hand_over_officer(writer_of(request), saved, form.cleaned_data["player"])
        is_hidden = not old and writer_of(request).full_sheet.is_hidden(saved)
        notice = "is your hidden ally, so this officer is hidden too" if is_hidden else "is saved"
        return done(request, "roster", f"{saved.name} {notice}.")

    intro = "Enter ability modifiers, such as +3, and not scores, such as 16."
    return form_view(
        request, form, save, reader=reader, title=old.name if old else "New officer", intro=intro, submit="Save"
    )


@campaign_button()
def claim(request: HttpRequest, writer: CampaignWriter, number: int) -> HttpResponse:
    claimed = roster_entry_or_404(writer.reader, Officer, number)
    claim_officer(writer, claimed)
    return done(request, "roster", f"You play {claimed.name}.")


@campaign_form()
def give_back(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    officer = own_officer(reader, number)

    def save() -> HttpResponse:
        give_back_officer(writer_of(request), officer)
        return done(request, "roster", f"You no longer play {officer.name}.")

    intro = (
        f"{officer.name} stays on the roster with their role, teams and orders, and waits for another player. "
        "You stay in the campaign."
    )
    form = Form(posted(request))
    return form_view(
        request, form, save, reader=reader, title=f"Give back {officer.name}?", intro=intro, submit="Give back"
    )


@campaign_form()
def edit_manager(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    team = roster_entry_or_404(reader, Team, number)
    form = ManagerForm(posted(request), reader.visible_sheet, team)

    def save() -> HttpResponse:
        assign_manager(writer_of(request), team, form.cleaned_data["manager"])
        return done(request, "roster")

    intro = "The team adds its manager’s Charisma bonus to the checks of its actions."
    return form_view(request, form, save, reader=reader, title=f"Manager of {team.name}", intro=intro, submit="Save")


@campaign_form()
def edit_focus(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = FocusForm(posted(request), initial={"focus": reader.visible_sheet.focus})

    def save() -> HttpResponse:
        set_focus(writer_of(request), form.cleaned_data["focus"])
        return done(request, "roster")

    return form_view(request, form, save, reader=reader, title="The rebellion’s focus", submit="Save")


@campaign_form()
def edit_skills(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    officer = own_officer(reader, number)
    form = SkillsForm(posted(request), officer, reader.visible_sheet.options)

    def save() -> HttpResponse:
        save_officer(writer_of(request), form.result())
        return done(request, "roster")

    intro = "With these bonuses stored, the GM can roll to mitigate a setback while you are away. Any may stay empty."
    return form_view(request, form, save, reader=reader, title=f"Skills of {officer.name}", intro=intro, submit="Save")


@campaign_form(gm=True)
def appoint(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    ally = roster_entry_or_404(reader, Ally, number)
    form = AppointForm(posted(request), ally, audiences.of_log(reader, hidden=ally.hidden))

    def save() -> HttpResponse:
        officers.appoint(writer_of(request), ally, form.result(), form.cleaned_data["reason"])
        return done(request, "roster", f"{ally.name} is an officer.")

    intro = "They stay an ally, with their perks. Enter ability modifiers, such as +3, and not scores."
    if ally.hidden:
        intro += " The officer is hidden for as long as the ally is."
    return form_view(
        request, form, save, reader=reader, title=f"Make {ally.name} an officer", intro=intro, submit="Save"
    )


@campaign_form(gm=True)
def replace_officer(request: HttpRequest, reader: CampaignReader, number: int) -> HttpResponse:
    old = roster_entry_or_404(reader, Officer, number)
    form = ReplaceForm(
        posted(request), reader.visible_sheet, old, audiences.of_log(reader, hidden=reader.visible_sheet.is_hidden(old))
    )

    def save() -> HttpResponse:
        new = officers.replace_officer(writer_of(request), old, form.result(), form.cleaned_data["reason"])
        return done(request, "roster", f"{new.name} takes over from {old.name}.")

    intro = (
        f"The role, teams, queued orders and requests pass on, and {old.name} retires with their history kept. "
        "A new officer goes to the same player."
    )
    return form_view(
        request, form, save, reader=reader, title=f"Replace {old.name}", intro=intro, submit="Replace officer"
    )
