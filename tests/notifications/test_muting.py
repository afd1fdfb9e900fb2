"""One campaign's e-mail is turned off, and the others' goes on."""

import pytest
from django.test import Client

from campaigns.groups.services import leave_campaign
from campaigns.house_rules.services import rename_campaign
from campaigns.models import Membership
from tests.support.mail import give_address, links
from tests.support.pages import form_on
from tests.support.table import Table

pytestmark = pytest.mark.django_db
CHOICES = "/account/notices/"


@pytest.fixture
def other(smtp, table, user):
    give_address(user)
    other = Table()
    Membership.objects.create(campaign=other.campaign, user=user)
    table.do(rename_campaign, "Ravens")
    other.do(rename_campaign, "Crows")
    return other


def heard_after_a_week(smtp, *tables):
    for table in tables:
        table.play_week()
    return {message["Subject"].partition(":")[0] for message in smtp.received()}


def test_the_footer_stops_one_campaign_even_what_is_queued(smtp, table, other):
    link, client = links(smtp.received()[0])[-2], Client(enforce_csrf_checks=True)
    assert "Stop the notices of Ravens?" in client.get(link).text
    assert not Membership.objects.filter(is_muted=True)
    table.play_week()
    assert "by e-mail about Ravens." in client.post(link).text
    assert heard_after_a_week(smtp, table, other) == {"Crows"}


def test_the_link_of_a_campaign_that_was_left_stops_no_other(smtp, table, other, user):
    link = links(smtp.received()[0])[-2]
    table.do(leave_campaign, user=user)
    for url in (link, f"{link}x"):
        assert "You are not in that campaign" in Client().post(url).text
    assert heard_after_a_week(smtp, other) == {"Crows"}


def test_the_account_turns_a_campaign_off_and_on(smtp, table, other, player):
    smtp.received()
    values, tick = form_on(player.get(CHOICES), CHOICES), f"campaign_{other.campaign.pk}"
    del values[tick]
    player.post(CHOICES, values)
    assert "All are on, except in Crows" in player.get("/account/").text
    assert heard_after_a_week(smtp, table, other) == {"Ravens"}
    player.post(CHOICES, form_on(player.get(CHOICES), CHOICES) | {tick: "on"})
    assert heard_after_a_week(smtp, table, other) == {"Ravens", "Crows"}


def test_a_campaign_that_was_joined_while_the_form_was_open_stays_on(smtp, user, player):
    values = form_on(player.get(CHOICES), CHOICES)
    Membership.objects.create(campaign=Table().campaign, user=user)
    assert player.post(CHOICES, values).status_code == 302
    assert not Membership.objects.filter(is_muted=True)
