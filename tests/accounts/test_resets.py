"""A lost password."""

import re
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from campaigns.accounts.services import reset_path
from campaigns.hosting import startup
from tests.accounts.test_throttle import log_in, mistype
from tests.support.factories import PASSWORD, UserFactory
from tests.support.pages import client_of

pytestmark = pytest.mark.django_db
NEW = "silver raven 4715"
TWICE = {"new_password1": NEW, "new_password2": NEW}


def link_in(text):
    return re.search(r"/reset/\d+/[\w-]+/", text)[0]


def test_the_owners_link_works_once_and_ends_the_old_logins(client):
    owner, user = client_of(UserFactory(is_owner=True)), UserFactory(username="Rexus")
    old_device = client_of(user).session.session_key
    mistype("Rexus")
    assert "Rexus" in owner.get("/accounts/").text
    link = link_in(owner.post(f"/accounts/{user.pk}/reset/").text)
    assert client.post(link, dict.fromkeys(TWICE, "short")).context["form"].errors
    assert client.post(link, TWICE).url == "/"
    assert client.get("/").context["user"]().pk == user.pk
    assert not Session.objects.filter(pk=old_device).exists()
    assert owner.get("/").status_code == 200
    assert Client().post(link, dict.fromkeys(TWICE, "another password")).status_code == 404
    assert (log_in("Rexus").status_code, log_in("Rexus", NEW).status_code) == (200, 302)


@pytest.mark.parametrize(("hours", "status"), [(23, 200), (25, 404)])
def test_a_link_expires(client, settings, hours, status):
    link = reset_path(UserFactory())
    settings.PASSWORD_RESET_TIMEOUT -= hours * 3600  # what is left of it after those hours
    assert client.get(link).status_code == status


def test_a_link_opens_no_other_account(client):
    user, other = UserFactory.create_batch(2)
    link = reset_path(user).replace(f"/{user.pk}/", f"/{other.pk}/")
    assert client.post(link, TWICE).status_code == 404


def test_the_owners_own_link_takes_a_shell(client, monkeypatch, settings):
    monkeypatch.setattr(startup, "migrate", lambda: None)
    settings.PUBLIC_URL = "https://rookery.example.org"
    owner, out = UserFactory(username="Laria", is_owner=True), StringIO()
    assert client_of(owner).post(f"/accounts/{owner.pk}/reset/").status_code == 404
    call_command("reset_link", "LARIA", stdout=out)
    assert "https://rookery.example.org/reset/" in out.getvalue()
    assert client.post(link_in(out.getvalue()), TWICE).url == "/"
    with pytest.raises(CommandError, match="no account named Nobody"):
        call_command("reset_link", "Nobody")


def test_the_login_page_says_whom_to_ask(client, settings):
    UserFactory(username="Laria", is_owner=True)
    assert "Ask Laria, who owns this site, for a reset link." in client.get("/login/").text
    settings.CONTACT = "<b>the</b> coffee house"
    assert "for a reset link: &lt;b&gt;the&lt;/b&gt; coffee house" in client.get("/login/").text


def test_changing_a_password_ends_its_links_and_other_sessions():
    user = UserFactory()
    client_of(user)
    client = client_of(user)
    user.refresh_from_db()
    link = reset_path(user)
    assert client.get(link).status_code == 200
    client.post("/account/", TWICE | {"old_password": PASSWORD})
    assert client.get(link).status_code == 404
    assert Session.objects.get().pk == client.session.session_key
