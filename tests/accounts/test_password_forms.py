"""Every form that checks or sets a password: wrong ones are counted, and no hashing holds up another write."""

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.contrib.auth.hashers import MD5PasswordHasher, make_password
from django.db import connection
from django.test import Client

from campaigns.accounts import throttle
from campaigns.accounts.services import reset_path, setup_path
from campaigns.models import Invite, User
from tests.accounts.test_throttle import ELSEWHERE, LIMIT, TABLE, log_in, mistype, wait
from tests.support.factories import PASSWORD, CampaignFactory, UserFactory
from tests.support.pages import forms_on, submit

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("smtp")]
NEW = "silver raven 4715"
TWICE = {"new_password1": NEW, "new_password2": NEW}
SIGNUP = {"username": "Laria", "password1": NEW, "password2": NEW}
ASKING = ["change", "address", "delete", "delete another"]


def browser_of(user):
    client = Client(REMOTE_ADDR=TABLE)
    client.force_login(user)
    return client


def asking(form):
    """Rexus's browser, and a function that sends that form with a password."""
    client = browser_of(UserFactory(username="Rexus", is_owner=form == "delete another"))
    url, field, others = {
        "change": ("/account/", "old_password", TWICE),
        "address": ("/account/email/", "password", {"address": "rexus@example.test"}),
        "delete": ("/account/delete/", "password", {}),
        "delete another": (f"/accounts/{UserFactory().pk}/delete/", "password", {}),
    }[form]
    return client, lambda password: client.post(url, {"once": "a token", field: password, **others})


def accounts():
    return list(User.objects.order_by("pk").values_list("password", "unconfirmed_email"))


@pytest.mark.parametrize("form", ASKING)
def test_wrong_passwords_lock_the_form_and_the_login(form):
    _, send = asking(form)
    before = accounts()
    for _ in range(LIMIT - 1):
        assert "That is not your password" in send("wrong").text
    assert send("wrong").status_code == 429
    wait(minutes=7)
    refused = send(PASSWORD)
    assert (refused.status_code, accounts()) == (429, before)
    assert "Too many wrong passwords for this name. Wait 3 minutes" in refused.text
    assert 0 < int(refused.headers["Retry-After"]) <= 180
    assert log_in("Rexus").status_code == 429
    wait(minutes=3)
    assert send(PASSWORD).status_code == 302
    assert accounts() != before


@pytest.mark.parametrize("form", ASKING)
def test_wrong_logins_lock_the_form(form):
    _, send = asking(form)
    mistype("Rexus")
    assert send(PASSWORD).status_code == 429


def test_a_strangers_guesses_do_not_stop_a_known_browser_from_changing_the_password():
    client, send = asking("change")
    client.logout()
    client.post("/login/", {"username": "Rexus", "password": PASSWORD})
    assert client.cookies[throttle.known_cookie(get_user(client))[0]]["path"] == "/"
    mistype("Rexus")
    assert send(PASSWORD).status_code == 302


def test_the_right_password_clears_the_count():
    _, send = asking("address")
    for _ in range(LIMIT - 1):
        send("wrong")
    assert send(PASSWORD).status_code == 302
    assert not AccessAttempt.objects.exists()


def test_renaming_the_account_does_not_clear_the_count():
    client, send = asking("change")
    for _ in range(LIMIT):
        send("wrong")
    assert submit(client, "/account/name/", username="Another").status_code == 302
    assert send(PASSWORD).status_code == 429


def test_the_record_of_a_failure_holds_no_password():
    _, send = asking("change")
    send("nearly right")
    record = str(AccessAttempt.objects.values().get())
    assert "nearly right" not in record
    assert NEW not in record


def test_a_repeat_of_a_change_is_not_a_wrong_password():
    _, send = asking("change")
    assert [send(PASSWORD).url for _ in range(2)] == ["/account/"] * 2
    assert not AccessAttempt.objects.exists()


def test_one_address_that_tries_many_names_waits_but_its_known_browsers_do_not():
    UserFactory(username="Rexus")
    known, right = Client(REMOTE_ADDR=TABLE), {"username": "Rexus", "password": PASSWORD}
    known.post("/login/", right)
    known.post("/logout/")
    assert {log_in(f"name{n}", "a guess").status_code for n in range(throttle.ADDRESS_NAMES_LIMIT)} == {200}
    wait(minutes=6)
    refused = log_in("Rexus")
    assert refused.status_code == 429
    assert "Too many wrong passwords from your network. Wait 4 minutes" in refused.text
    assert known.post("/login/", right).status_code == log_in("Rexus", address=ELSEWHERE).status_code == 302
    wait(minutes=4)
    assert log_in("Rexus").status_code == 302


def test_a_table_may_mistype_but_not_without_end():
    UserFactory(username="Rexus")
    assert {mistype(f"player{n}", 4).status_code for n in range(8)} == {200}
    assert log_in("Rexus").status_code == 302
    mistype("a", 4), mistype("b", 4)
    assert log_in("Rexus").status_code == 429


class WatchedHasher(MD5PasswordHasher):
    """Checking a password encodes it too."""

    algorithm = "watched"
    on_hash = staticmethod(lambda: None)

    def encode(self, password, salt):
        self.on_hash()
        return super().encode(password, salt)


@pytest.fixture
def on_hash(settings, monkeypatch):
    settings.PASSWORD_HASHERS = [f"{__name__}.WatchedHasher", *settings.PASSWORD_HASHERS]
    return lambda call: monkeypatch.setattr(WatchedHasher, "on_hash", staticmethod(call))


def opened(form, settings):
    """A function that sends that form rightly."""
    if form in ASKING:
        _, send = asking(form)
        return lambda: send(PASSWORD)
    if form == "first owner":
        url, typed = setup_path(), SIGNUP
    elif form == "sign-up":
        settings.OPEN_SIGNUP = UserFactory(is_owner=True).is_owner
        url, typed = "/signup/", SIGNUP
    elif form == "invite":
        url, typed = f"/join/{Invite.objects.create(campaign=CampaignFactory()).token}/", SIGNUP
    elif form == "reset":
        url, typed = reset_path(UserFactory(username="Rexus")), TWICE
    else:
        User.objects.create(username="Rexus", password=make_password(PASSWORD, hasher="md5"))
        url, typed = "/login/", {"username": "Rexus", "password": PASSWORD}
    data = forms_on(Client().get(url).text)[0][1] | typed
    return lambda: Client().post(url, data)


@pytest.mark.parametrize("form", [*ASKING, "first owner", "sign-up", "invite", "reset", "login with an old hash"])
def test_no_password_is_hashed_inside_a_write(form, settings, on_hash):
    send, depths = opened(form, settings), []
    outside = len(connection.atomic_blocks)  # the test's own transaction
    on_hash(lambda: depths.append(len(connection.atomic_blocks)))
    assert send().status_code == send().status_code == 302
    assert set(depths) == {outside}


def test_a_name_that_is_taken_while_the_password_is_hashed_is_refused(settings, on_hash):
    send = opened("sign-up", settings)
    on_hash(lambda: User.objects.get_or_create(username="LARIA"))
    assert "That name is already taken" in send().text
    assert not User.objects.filter(username="Laria").exists()


def test_a_reset_link_that_is_used_while_the_password_is_hashed_is_refused(settings, on_hash):
    send = opened("reset", settings)
    on_hash(lambda: User.objects.update(password="set by the other use"))
    assert send().status_code == 404
    assert User.objects.get().password == "set by the other use"
