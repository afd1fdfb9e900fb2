"""Sizes and counts, at the limits that docs/limits.md states."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns import models
from campaigns.export.exporting import export_campaign
from campaigns.export.importing import import_campaign
from campaigns.export.reading import read_archive
from campaigns.groups.services import MAX_MEMBERS, join_campaign
from campaigns.setup import services as setup_services
from rebellion.errors import IllegalError
from rebellion.gamefile.nodes import read_json
from rebellion.gold import MAX_GP, MAX_TREASURY
from rebellion.sheet.limits import MAX_WEEK
from tests.support.factories import PASSWORD, UserFactory
from tests.support.pages import client_of
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def assert_can_move(table):
    copy = import_campaign(read_archive(read_json(export_campaign(table.campaign.pk))), table.gm)
    assert Table(copy).sheet.treasury == table.sheet.treasury


@pytest.mark.parametrize("way", ["new", "figures", "file"])
def test_campaigns_of_an_account(monkeypatch, way):
    client = client_of(Table().gm)
    monkeypatch.setattr(setup_services, "MAX_CAMPAIGNS", 2)
    monkeypatch.setattr("campaigns.setup.views.MAX_CAMPAIGNS", 2)
    assert client.get(f"/start/{way}/").status_code == 200
    client.post("/start/new/", {"name": "Second", "focus": "secrecy", "preset": "quick"})
    assert "An account can run 2 campaigns" in client.post(f"/start/{way}/", follow=True).text
    assert models.Campaign.objects.count() == 2


def test_members_of_a_campaign():
    table = Table()
    invite = models.Invite.objects.create(campaign=table.campaign)
    for user in UserFactory.create_batch(MAX_MEMBERS - 1):
        join_campaign(invite, user)
    data = {"username": "Late", "password1": PASSWORD, "password2": PASSWORD}
    assert "This campaign is full" in Client().post(f"/join/{invite.token}/", data).text
    assert not models.User.objects.filter(username="Late").exists()
    assert client_of(user).post(f"/join/{invite.token}/").status_code == 302


def test_the_last_week_does_not_end():
    table = Table(week=MAX_WEEK)
    table.reach("end")
    with pytest.raises(IllegalError, match="Week 10,000 is the last"):
        table.type(None)
    assert client_of(table.gm).get(table.url()).status_code == 200
    assert_can_move(table)


def test_no_file_plays_past_the_last_week():
    game = {"sheet": {"focus": "secrecy", "week": MAX_WEEK}, "weeks": [{}]}
    file = SimpleUploadedFile("game.json", json.dumps(game).encode())
    assert "past week 10,000" in client_of(UserFactory()).post("/start/file/", {"file": file}).text


def test_the_treasury_does_not_overflow():
    table = Table(treasury=MAX_GP - 1)
    with pytest.raises(IllegalError, match="cannot hold more than 1,000,000,000 gp"):
        table.ask("transfers", "Corvin", copper=101)
    table.order("earn_gold", team="Traders")
    table.reach("chance")
    assert table.sheet.treasury == MAX_TREASURY
    table.assert_adds_up()
    assert_can_move(table)


@pytest.mark.parametrize("data", [{"name": "a" * 2_700_000}, {f"field{n}": "" for n in range(1001)}], ids=len)
def test_a_form_that_is_too_large(data):
    table = Table()
    response = client_of(table.gm).post(table.url("settings/name/"), data)
    assert (response.status_code, "too large" in response.text) == (400, True)
