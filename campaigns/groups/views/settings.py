"""The GM's Settings page, with the links and the members."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.core.reader import CampaignReader
from campaigns.core.state import CampaignState
from campaigns.core.writer import CampaignWriter
from campaigns.groups.selectors import invite_of, membership_rows
from campaigns.groups.services import (
    remove_membership,
    renew_invite,
    revoke_invite,
    set_gm,
    set_share_link,
    set_table_link,
)
from campaigns.house_rules.selectors import departures
from campaigns.models import Membership
from campaigns.notifications import webhooks
from campaigns.web.access import (
    campaign_button,
    campaign_form,
    campaign_page,
    done,
    writer_of,
)
from campaigns.web.addresses import shareable
from campaigns.web.forms import Form
from campaigns.web.responses import Done, form_view, posted
from rebellion.sheet.calendar import date_in
from rebellion.sheet.options import PRESET_TEXT


@campaign_page(gm=True)
def page(request: HttpRequest, reader: CampaignReader) -> HttpResponse:
    campaign = reader.full_state.campaign
    invite, preset, token = invite_of(campaign), campaign.preset, campaign.share_token
    context = {
        "reader": reader,
        "title": "Settings",
        "link": shareable(request, reverse("invite", args=[invite.token])) if invite else None,
        "shared": shareable(request, reverse("shared-sheet", args=[token])) if token else None,
        "table_link": shareable(request, reverse("table-screen", args=[campaign.table_token]))
        if campaign.table_token
        else None,
        "memberships": membership_rows(reader),
        "webhook": webhooks.status(reader.campaign.pk),
        "preset": PRESET_TEXT[preset],
        "departures": list(departures(reader.visible_sheet.options, preset)),
        "first_day": date_in(reader.visible_sheet.start_date, reader.visible_sheet.options, 1)
        if reader.visible_sheet.start_date
        else None,
    }
    return render(request, "groups/settings.html", context)


@campaign_button(gm=True)
def new_invite(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    renew_invite(writer)
    return done(request, "settings", "The new link is ready. No older one works.")


@campaign_button(gm=True)
def end_invite(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    revoke_invite(writer)
    return done(request, "settings", "The link is revoked. Those who have joined stay.")


@campaign_button(gm=True)
def share(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    set_share_link(writer, on="on" in request.POST)
    return done(request, "settings", "The link is ready." if "on" in request.POST else "The link is revoked.")


@campaign_button(gm=True)
def table_link(request: HttpRequest, writer: CampaignWriter) -> HttpResponse:
    set_table_link(writer, on="on" in request.POST)
    return done(request, "settings", "The link is ready." if "on" in request.POST else "The link is revoked.")


@campaign_form(gm=True)
def promote(request: HttpRequest, reader: CampaignReader, member_id: int) -> HttpResponse:
    membership = _membership_or_404(reader.full_state, member_id)

    def save() -> HttpResponse:
        set_gm(writer_of(request), membership, is_gm=True)
        return done(request, "settings", f"{membership} is a GM.")

    intro = (
        f"{membership} will see every secret at once: hidden allies, effects and trackers, the story to come, and the "
        "GM’s notes. They can also do all that you can. Making them a player again does not take back what they read."
    )
    form, title = Form(posted(request)), f"Make {membership} a GM?"
    return form_view(request, form, save, reader=reader, title=title, intro=intro, submit="Make GM")


@campaign_button(gm=True)
def demote(request: HttpRequest, writer: CampaignWriter, member_id: int) -> HttpResponse:
    membership = _membership_or_404(writer, member_id)
    set_gm(writer, membership, is_gm=False)
    if membership.pk == writer.membership_id:
        return Done(request, writer.campaign.get_absolute_url(), "You are a player now.")
    return done(request, "settings", f"{membership} is a player now.")


@campaign_form(gm=True)
def remove(request: HttpRequest, reader: CampaignReader, member_id: int) -> HttpResponse:
    membership, has_link = _membership_or_404(reader.full_state, member_id), bool(invite_of(reader.full_state.campaign))

    def save() -> HttpResponse:
        leaving = membership.pk == reader.membership.pk
        remove_membership(writer_of(request), membership)
        if leaving:
            return Done(request, reverse("home"), f"You have left {reader.campaign.name}.")
        news = " The invite link is new, and the old one no longer works." if has_link else ""
        return done(request, "settings", f"{membership} is removed.{news}")

    intro = "Their officers stay, with no player. Their queued orders stay too, but no longer repeat."
    if has_link:
        intro += " The invite link will be replaced, so anyone who has yet to join will need the new one."
    if reader.full_state.campaign.table_token:
        intro += " The link to the table’s screen stays as it is."
    if reader.full_state.campaign.share_token:
        intro += " The read-only link stays as it is. Replace it too if they should not read along."
    form = Form(posted(request))
    return form_view(request, form, save, reader=reader, title=f"Remove {membership}?", intro=intro, submit="Remove")


def _membership_or_404(state: CampaignState, member_id: int) -> Membership:
    for membership in state.memberships:
        if membership.pk == member_id:
            return membership
    raise Http404
