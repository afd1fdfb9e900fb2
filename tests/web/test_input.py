"""Every route and every form on it, with ids and text that do not belong there."""

import json
import re
from urllib.parse import urlencode

import pytest
from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.validators import MaxLengthValidator
from django.utils.html import escape

from campaigns import models
from campaigns.core import delegation
from campaigns.export.exporting import export_campaign
from campaigns.web.fields import SelectField
from tests.support.crawl import answers, filled, forms_in, pages, undone, visitor
from tests.support.factories import PASSWORD, UserFactory
from tests.support.pages import HTMX, client_of
from tests.support.routes import KEYS, ROUTES
from tests.support.scene import staged

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_runs")]

MARKUP = "<xss a='1'>\"{0}{{ 1 }}%s 🐦‍⬛"
ENDINGS = {
    "logout",
    "leave",
    "delete",
    "member-remove",
    "share",
    "invite-new",
    "invite-revoke",
    "rewind",
    "undo",
    "finish",
}


@pytest.fixture
def scene(smtp):
    table, url_of = staged()
    models.User.objects.filter(pk=table.gm.pk).update(is_owner=True)
    return table, url_of, client_of(table.gm)


@pytest.fixture(scope="module")
def _crawled():
    return []


@pytest.fixture
def gms_pages(scene, _crawled):
    """Every test's scene has the same rows, so one crawl serves them all."""
    if not _crawled:
        _crawled.extend(list(pages(*scene[1:])))
    return _crawled


def test_every_text_field_has_a_limit_and_no_field_takes_a_nul(scene, gms_pages):
    *_, client = scene
    seen = set()
    for name, url, page in gms_pages:
        fields = {field.html_name: field for form in forms_in(page) for field in form}
        for key, bound in fields.items():
            field = bound.field
            if isinstance(field, forms.CharField):
                seen.add((name, key))
                assert any(isinstance(check, MaxLengthValidator) for check in field.validators), (url, key)
            if not isinstance(field, forms.BooleanField) and not field.disabled:
                with pytest.raises(forms.ValidationError):
                    field.clean("a\0b")
        if fields:
            with undone():
                response = visitor(name, client).post(url, dict.fromkeys(fields, "a\0b"))
            assert response.status_code < 500, url
    assert seen >= {("login", "password"), ("discord", "url"), ("order-new", "note"), ("start-figures", "name")}
    assert seen >= {("email", "address"), ("lost-password", "account")}


def test_every_text_box_says_who_reads_it_and_none_cuts_a_paste(gms_pages):
    seen = set()
    for name, url, page in gms_pages:
        for box in (box for form in forms_in(page) for box in form):
            if isinstance(box.field.widget, forms.Textarea):
                seen.add(name)
                assert box.field.audience, (url, box.name)
                assert escape(box.field.audience) in page.text, (url, box.name)
                assert "maxlength" not in str(box), (url, box.name)
    assert seen >= {
        "order-new",
        "order-comment",
        "journal-new",
        "entry-new",
        "perk-new",
        "officer",
        "city-edit",
        "note",
    }


def test_markup_and_emoji_stay_text(scene, gms_pages):
    table, url_of, client = scene
    saved = set()
    # Overruling moves the week on, which would close the other forms.
    found = sorted(gms_pages, key=lambda page: page[0] in ("overrule", "catch-up"))
    for n, (name, url, page) in enumerate(found):
        if name not in ENDINGS and forms_in(page):
            response = visitor(name, client).post(url, filled(url, page, f"{MARKUP}{n}"))
            assert (response.status_code < 500, "<xss" in response.text) == (True, False), url
            if response.status_code == 302 and not response.refused:
                saved.add(name)
    assert saved >= {"rename", "officer", "entry-new", "perk-new", "order-new", "order-comment", "journal-new", "note"}
    player = client_of(table.player("Isolde"))
    for reader in (client, player):
        html = {url: page.text for _, url, page in pages(url_of, reader) if "html" in page.headers["Content-Type"]}
        assert [url for url, text in html.items() if "<xss" in text] == []
        assert all(re.search("&lt;xss.*🐦‍⬛", html[url_of(name)]) for name in ("home", "week", "roster", "chronicle"))


@pytest.mark.parametrize("text", ["a\0b", f"{MARKUP}²" + "9" * 5000], ids=["nul", "markup"])
def test_buttons_and_query_strings_take_anything(scene, text):
    table, url_of, client = scene
    query = urlencode(dict.fromkeys(("q", "page", "week", "kind", "team", "officer", "next", "preview", "note"), text))
    buttons = dict.fromkeys(("once", "next", "how", "choice", "span", "rule", "entry", "dice", "carried", "add"), text)
    buttons["step_token"] = delegation.step_token(table.state(), table.now)
    for name in KEYS.keys() - {"logout"}:
        with undone():
            got = [client.get(f"{url_of(name)}?{query}", headers=HTMX)] if ROUTES[name].takes("GET") else []
            got += [client.post(url_of(name), buttons)] if ROUTES[name].takes("POST") else []
        assert not [answer for answer in got if answer.status_code >= 500 or "<xss" in answer.text], name
    assert client.get(table.url(), {"as": text}).status_code == 404


@pytest.mark.parametrize("part", ["%00", "%ED%A0%80", "%F0%9F%90%A6", "%3Cxss%3E"])
def test_an_address_with_such_text_is_not_found(scene, part):
    table, _, client = scene
    for start in ("/", "/join/", "/s/", "/setup/", "/reset/1/", table.url("orders/new/")):
        response = client.get(f"{start}{part}/")
        assert (response.status_code, "<xss" in response.text) == (404, False)


def test_no_lone_surrogate_gets_in(scene):
    table, url_of, client = scene
    body = b'--x\r\nContent-Disposition: form-data; name="name"\r\n\r\n%s\r\n--x--\r\n'
    form = "multipart/form-data; boundary=x"
    assert client.generic("POST", url_of("rename"), body % b"+2AA-", f"{form}; charset=utf-7").status_code == 400
    assert client.get(url_of("rules"), {"q": "+2AA-"}, CONTENT_TYPE="text/plain; charset=utf-7").status_code == 400
    client.generic("POST", url_of("rename"), body % b"a\xed\xa0\x80", form)
    assert table.sheet.name == "a" + "\N{REPLACEMENT CHARACTER}" * 3


@pytest.mark.parametrize("name", ["a\ud800", "a\0"], ids=ascii)
def test_nor_by_a_file(scene, name):
    table, url_of, client = scene
    game = json.dumps({"sheet": {"focus": "secrecy", "name": name}}).encode()
    export = export_campaign(table.campaign.pk).replace(b'"Dear diary"', json.dumps(name).encode())
    for content in (game, export):
        response = client.post(url_of("start-file"), {"file": SimpleUploadedFile("a.json", content)})
        assert response.context["form"].errors["file"]


def assert_not_found(table, client, url):
    revision = models.Campaign.objects.filter(pk=table.campaign.pk).values_list("revision")
    before = revision.get()
    for response in answers(client, url):
        # Some buttons say that the thing is gone, and lead back to the page.
        assert response.status_code == 404 or getattr(response, "refused", False), url
    assert revision.get() == before, url


def test_a_huge_id_is_not_found(scene):
    table, url_of, client = scene
    for name, route in ROUTES.items():
        for key in re.findall(r"<int:(\w+)>", route.pattern):
            assert_not_found(table, client, url_of(name, **{key: 2**63 - 1}))
            assert client.get(url_of(name, **{key: 2**63})).status_code == 404


_NOT_ROWS = {
    "action_id",
    "event_id",
    "custom_id",
    "change_id",
    "beat_perk_id",
    "perk_id",
    "tracker_id",
    "scheduled_id",
}  # the last three are numbers on the sheet


def test_the_ids_of_another_campaign_are_not_found_even_by_the_gm_of_both(scene):
    table, _, client = scene
    other, their_url = staged()
    other.campaign.memberships.create(user=table.gm, is_gm=True)
    rows = {key for keys in KEYS.values() for key in keys if key.endswith("_id")} - _NOT_ROWS
    names = [name for name, keys in KEYS.items() if "campaign_id" in keys and len(rows & set(keys)) > 1]
    assert {key for name in names for key in KEYS[name]} >= rows - {"user_id"}
    for name in names:
        assert_not_found(table, client, their_url(name, campaign_id=table.campaign.pk))
    assert_not_found(table, client, table.url(f"notes/entry/{other.campaign.log.last().pk}/"))
    assert client.get(table.url(), {"as": other.membership().pk}).status_code == 404


def test_no_form_takes_an_id_that_it_did_not_offer(scene, gms_pages):
    table, _, client = scene
    table.player("Isolde")
    stranger, tried = UserFactory(pk=987_654), set()
    for name, url, page in gms_pages:
        for field in (field for form in forms_in(page) for field in form if isinstance(field.field, SelectField)):
            mark = (name, field.name)
            if name in ("chronicle", "shared-chronicle", "start-figures") or mark in tried:
                continue
            if any(type(key) is not str and key not in (None, False) for key in field.field.keys.values()):
                tried.add(mark)
                response = client.post(url, filled(url, page, PASSWORD) | {field.html_name: stranger.pk})
                assert "not one of the choices" in response.text, mark
    assert {("officer", "player"), ("hand", "player"), ("manager", "manager"), ("order-new", "team")} <= tried
