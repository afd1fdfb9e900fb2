import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.secrets.services import set_hidden
from campaigns.web.responses import download
from rebellion.gamefile.report import report
from tests.support.archives import exported, lived_in
from tests.support.factories import UserFactory
from tests.support.pages import client_of
from tests.support.routes import KEYS, ROUTES
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def upload(content):
    return client_of(UserFactory()).post(reverse("start-file"), {"file": SimpleUploadedFile("any.json", content)})


def started(content):
    assert upload(content).status_code == 302
    return Table(Campaign.objects.latest("pk"))


def test_a_download_is_imported_and_every_page_opens():
    table = lived_in()
    response = client_of(table.gm).get(table.url("settings/export/"))
    assert response.headers["Content-Disposition"].startswith("attachment;")
    copy = started(response.content)
    assert exported(copy) == response.content
    assert [member.user for member in copy.state().memberships] == [copy.gm]
    assert copy.campaign.invite.token
    gm, player = client_of(copy.gm), client_of(copy.player())
    for name in (name for name, keys in KEYS.items() if keys == ("campaign_id",)):
        url = reverse(name, args=[copy.campaign.pk])
        for client in (gm, player) if ROUTES[name].who == "member" else (gm,):
            assert client.get(url).status_code in (200, 204, 302, 405), name


def test_a_faulty_export_is_explained_on_the_form():
    data = json.loads(exported(Table()))
    data["formt"] = data.pop("format")
    assert "Did you mean “format”?" in upload(json.dumps(data).encode()).text
    assert Campaign.objects.count() == 1


def test_play_forecast_and_a_new_campaign_carry_on_from_a_weeks_file(tmp_path):
    table = lived_in()
    opening = table.campaign.weeks.get(number=6).sheet
    content = client_of(table.gm).get(table.url("chronicle/6/game-file/")).content
    assert report(started(content).sheet) == report(opening) | {"events": []}  # a file has no last week
    path, played, forecast = tmp_path / "week.json", StringIO(), StringIO()
    path.write_text(json.dumps(json.loads(content) | {"weeks": [{"orders": [{"action": "lie_low"}]}]}))
    call_command("play", path, "--json", "--seed", "1", stdout=played)
    assert json.loads(played.getvalue())["week"] == 7
    path.write_bytes(content)
    call_command("forecast", path, "--json", "--runs", "10", "--weeks", "2", stdout=forecast)
    assert "refused" not in json.loads(forecast.getvalue())


def test_a_weeks_file_has_todays_secrecy_and_only_for_weeks_that_stand():
    table = Table(allies=[{"name": "Widow"}])
    table.reach("end")
    table.type(None)
    table.undo()
    table.do(set_hidden, table.ally("Widow"), hidden=True)
    client = client_of(table.gm)
    assert client.get(table.url("chronicle/5/game-file/")).json()["sheet"]["allies"][0]["hidden"]
    assert {client.get(table.url(f"chronicle/{n}/game-file/")).status_code for n in (4, 6, 10**30)} == {404}


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('../a "b"\r\n;\\c.d.json', 'filename="a-b-cd.json"'),
        ("?*.csv", 'filename="campaign.csv"'),
        ("Été.md", "filename*=utf-8''%C3%A9t%C3%A9.md"),
        ("鴉" * 80 + ".md", f"filename*=utf-8''{'%E9%B4%89' * 66}.md"),
    ],
)
def test_a_downloads_name_is_safe(name, header):
    assert download("", name, "text/plain").headers["Content-Disposition"] == f"attachment; {header}"
