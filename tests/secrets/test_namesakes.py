"""An officer who has a hidden ally's name."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.roster.services import unclaimed_officers
from tests.setup.test_under_way import send
from tests.support.factories import UserFactory
from tests.support.pages import client_of, submit
from tests.support.table import Table

pytestmark = pytest.mark.django_db
HIDDEN = {"name": "Zqally", "hidden": True}


def assert_unknown(table, name="Zqally"):
    user = table.player()
    assert [officer.name for officer in unclaimed_officers(table.reader(user))] == ["Isolde"]
    pages = [client_of(user).get(table.url(path)).text for path in ("", "welcome/", "roster/", "chronicle/")]
    assert not [page for page in pages if name in page]
    assert table.sheet.is_hidden(table.member(name))


def test_a_hidden_allys_row_among_the_officers_is_hidden():
    officers = [{"name": "Isolde"}, {"name": "zqally", "role": "spymaster"}, {"name": "Chuko"}]
    chuko = {"chuko": True, "ally-chuko-hidden": "True"}
    send(client_of(UserFactory()), book=4, **chuko, allies=[HIDDEN | {"hidden": "True"}], officers=officers)
    for name in ("zqally", "Chuko"):
        assert_unknown(Table(Campaign.objects.get()), name)


def test_a_game_files_officer_is_hidden_with_the_ally():
    sheet = {"focus": "secrecy", "allies": [HIDDEN], "officers": [{"name": "Isolde"}, {"name": "Zqally"}]}
    file = SimpleUploadedFile("game.json", json.dumps({"sheet": sheet}).encode())
    client_of(UserFactory()).post(reverse("start-file"), {"file": file})
    assert_unknown(Table(Campaign.objects.get()))


def test_the_gms_new_officer_is_the_hidden_ally_of_that_name():
    table = Table(allies=[HIDDEN], officers=[{"name": "Isolde"}])
    gm, url = client_of(table.gm), reverse("officer-new", args=[table.campaign.pk])
    assert "this officer is hidden too" in gm.get(submit(gm, url, name="Zqally").url).text
    assert_unknown(table)
    assert "already an officer" in submit(gm, url, name="Zqally").text


def test_a_new_hidden_ally_takes_an_unplayed_officer_of_that_name_into_hiding_until_it_is_undone():
    table = Table(officers=[{"name": "Isolde"}, {"name": "Zqally"}])
    gm = client_of(table.gm)
    saved = submit(gm, table.url("roster/allies/new/"), name="Zqally", hidden="True")
    assert "is this ally, and so is hidden too" in gm.get(saved.url).text
    assert_unknown(table)
    table.undo()
    assert [officer.name for officer in table.reader(table.player()).visible_sheet.officers] == ["Isolde", "Zqally"]


def test_a_players_officer_is_never_taken_for_a_hidden_ally():
    table = Table(allies=[HIDDEN])
    gm, user = client_of(table.gm), table.player("Isolde")
    saved = submit(gm, table.url("roster/allies/new/"), name="Isolde", hidden="True")
    assert "Players still see the officer Isolde" in gm.get(saved.url).text
    submit(client_of(user), reverse("officer-new", args=[table.campaign.pk]), name="Zqally")
    assert [officer.name for officer in table.reader(user).own_officers] == ["Isolde", "Zqally"]


def test_the_gm_cannot_give_a_known_officer_a_hidden_allys_name():
    table = Table(allies=[HIDDEN])
    url = reverse("officer", args=[table.campaign.pk, table.id("Isolde")])
    assert "players would read the name here" in submit(client_of(table.gm), url, name="Zqally").text
    assert table.member("Isolde")


def test_a_broken_limit_that_the_gm_keeps_does_not_name_a_hidden_officer():
    rows = {
        "allies": [HIDDEN | {"hidden": "True"}],
        "officers": [{"name": "Isolde"}, {"name": "Zqally"}],
        "teams": [{"name": name, "managed_by": "Zqally"} for name in ("Lamps", "Salt")],
    }
    gm = client_of(UserFactory())
    send(gm, **rows, press={"keep": send(gm, **rows).context["warning"].digest})
    table = Table(Campaign.objects.get())
    assert "Zqally can manage 1 team" in gm.get(table.url()).text
    assert_unknown(table)
