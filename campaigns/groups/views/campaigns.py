"""The list of campaigns, the page that an invite link opens, and deleting a campaign."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.accounts.forms import SignupForm
from campaigns.accounts.second_press import logs_in, new_account
from campaigns.accounts.services import create_account
from campaigns.backups import storage
from campaigns.core.reader import CampaignReader
from campaigns.core.transactions import snapshot
from campaigns.groups.selectors import campaigns_of, card_of, gm_names, invite_by, is_member, list_version
from campaigns.groups.services import (
    DELETED_FOR,
    delete_campaign,
    deleted_campaigns,
    is_last_gm,
    join_campaign,
    leave_campaign,
    undelete_campaign,
)
from campaigns.notifications import selectors as notices
from campaigns.web.access import BUTTON, FORM, PAGE, allow, campaign_form, writer_of
from campaigns.web.fields import NameField, SelectField
from campaigns.web.forms import Form
from campaigns.web.responses import Done, form_view, locked, log_in, once, posted, user_of
from rebellion.words import listed


@allow("account", PAGE)
@snapshot()
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    version = list_version(user)
    if request.headers.get("Rookery-Revision") == version:
        return HttpResponse(status=204)
    deleted = [(card_of(each), each.deleted + DELETED_FOR) for each in deleted_campaigns(user) if each.deleted]
    cards = campaigns_of(user)
    awaited = next((card.awaited for card in cards if card.awaited), "")
    context = {"title": "Campaigns", "campaigns": cards, "awaited": awaited, "deleted": deleted, "version": version}
    about_mail = {"mail_failure": notices.mail_failure_for(user), "lacks_address": notices.lacks_address(user)}
    return render(request, "groups/home.html", context | about_mail | {"backups": storage.status_for(user)})


@allow("anyone", PAGE)
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "groups/about.html", {"title": "About", "contact": settings.CONTACT})


@allow("anyone", FORM)
@logs_in(new_account)
def invite(request: HttpRequest, token: str) -> HttpResponse:
    found = invite_by(token)
    if not found:
        return render(request, "groups/invite_closed.html", status=404)
    campaign, is_logged_in = found.campaign, request.user.is_authenticated
    form = Form(posted(request)) if is_logged_in else SignupForm(posted(request))

    def save() -> HttpResponse:
        user = create_account(form.result()) if isinstance(form, SignupForm) else user_of(request)
        join_campaign(found, user)
        if not is_logged_in:
            log_in(request, user)
        return Done(request, reverse("welcome", args=[campaign.pk]))

    return form_view(
        request,
        form,
        locked(request, save),
        "groups/invite.html",
        title="You are invited",
        campaign=card_of(campaign),
        gms=listed(gm_names(campaign)),
        belongs=is_logged_in and is_member(user_of(request), campaign),
    )


class LeaveForm(Form):
    def __init__(self, data: Any, reader: CampaignReader) -> None:
        super().__init__(data)
        others = {each.pk: each.name for each in reader.memberships if each.pk != reader.membership.pk}
        if others and is_last_gm(reader, reader.membership.pk):
            self.fields["successor"] = SelectField(
                others, none="Choose a member", label="The new GM", help_text="They will see all the GM’s secrets."
            )
            self.fields["successor"].required = True


@campaign_form()
def leave(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form = LeaveForm(posted(request), reader)

    def save() -> HttpResponse:
        leave_campaign(writer_of(request), form.cleaned_data.get("successor"))
        return Done(request, reverse("home"), f"You have left {reader.campaign.name}.")

    last_gm = is_last_gm(reader, reader.membership.pk)
    return form_view(
        request, form, save, "groups/leave.html", reader=reader, title="Leave the campaign", last_gm=last_gm
    )


class DeleteForm(Form):
    name = NameField(label="The campaign’s name")


@campaign_form(gm=True)
def delete(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    form, days = DeleteForm(posted(request)), DELETED_FOR.days

    def save() -> HttpResponse:
        delete_campaign(writer_of(request), form.cleaned_data["name"])
        return Done(
            request, reverse("home"), f"{reader.campaign.name} is deleted. You can take it back for {days} days."
        )

    intro = (
        f"It closes at once for everyone, with its links and its Discord posts. Any of its GMs can take it back for "
        f"{days} days, and then it is gone for good. To delete it, type its name: {reader.campaign.name}"
    )
    return form_view(request, form, save, reader=reader, title="Delete the campaign", intro=intro, submit="Delete")


@allow("account", BUTTON)
@once
def undelete(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if not undelete_campaign(user_of(request), campaign_id):
        raise Http404
    return Done(request, reverse("week", args=[campaign_id]), "The campaign is back, as it was.")
