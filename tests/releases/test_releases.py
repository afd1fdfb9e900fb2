"""Each folder here holds what a release wrote. None is ever changed, and all must open whole."""

import json
import shutil
import subprocess
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from campaigns.backups.audit import audit_site
from campaigns.models import Campaign
from campaigns.resolution.services import play_on
from scripts.trials.fixture_facts import facts
from tests.support.archives import imported
from tests.support.pages import client_of, form_on
from tests.support.routes import KEYS, ROUTES
from tests.support.running import MANAGE, environment
from tests.support.table import Table

pytestmark = pytest.mark.django_db(transaction=True)
FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
SLOW = ("forecast", "long-view")  # they play ahead in another process


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_bytes())


def test_the_first_release_is_here():
    assert "1" in [folder.name for folder in FOLDERS]


def test_its_database_opens(folder, expected, tmp_path):
    """It is upgraded where it lies, on SQLite, and then carried to whichever database the tests use."""
    shutil.copy(folder / "rookery.sqlite3", tmp_path)
    for args in (["migrate"], ["backup", tmp_path / "upgraded.zip"]):
        subprocess.run([*MANAGE, *args], env=environment(tmp_path), check=True, capture_output=True)
    assert_site_is_whole(tmp_path / "upgraded.zip", expected)


def test_its_backup_restores(folder, expected):
    assert_site_is_whole(folder / "backup.zip", expected)


def test_its_export_imports(folder, expected):
    table = imported((folder / "export.json").read_bytes())
    assert_game_is_whole(table, table.player(), expected)


def assert_holds(found, expected):
    assert {fact: found[fact] for fact in expected} == expected


def assert_site_is_whole(backup, expected):
    call_command("restore", backup, stdout=StringIO())
    site = expected["site"]
    table = Table(Campaign.objects.get())
    assert_holds(facts(site["id"])["site"], site)
    assert PBKDF2PasswordHasher().verify(expected["password"], table.gm.password)
    for link in (reverse("invite", args=[site["invite"]]), reverse("shared-sheet", args=[site["share"]])):
        assert expected["game"]["name"] in Client().get(link).text
    assert_game_is_whole(table, table.campaign.memberships.get(is_gm=False).user, expected)


def pages(table):
    """Every address that needs only the campaign, and each week's own."""
    for name, keys in KEYS.items():
        if keys == ("campaign_id",) and ROUTES[name].takes("GET") and name not in SLOW:
            yield name, reverse(name, args=[table.campaign.pk])
    for week in table.campaign.weeks.all():
        for name in ("chronicle-week", "week-sheet", "recap", "week-file"):
            yield name, reverse(name, args=[table.campaign.pk, week.number])


def assert_game_is_whole(table, player, expected):
    assert_holds(facts(table.campaign.pk)["game"], expected["game"])
    assert audit_site() == {table.campaign: []}
    gms, players, read = client_of(table.gm), client_of(player), ""
    for name, url in pages(table):
        page = gms.get(url)
        assert page.status_code in (200, 302), url  # 302: not at this point of the week
        read += page.text
        if ROUTES[name].who == "member":
            page = players.get(url)
            assert page.status_code in (200, 302), url
            assert not [secret for secret in expected["secrets"] if secret in page.text], url
    assert all(secret in read for secret in expected["secrets"])

    logged, week = table.campaign.log.count(), table.sheet.week
    gms.post(table.url("answer/"), form_on(gms.get(table.url()), table.url("answer/")) | {"how": "roll"})
    assert not table.state().paused
    assert table.log()[logged].kind == expected["game"]["paused"]["step"]
    random = Random(1)
    while table.sheet.week == week:
        table.do(play_on, "week", random, defaults=True)
    table.undo()
    assert audit_site() == {table.campaign: []}
