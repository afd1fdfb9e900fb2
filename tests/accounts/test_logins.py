"""Who gets in to a real server, and for how long."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from time import monotonic, sleep
from urllib.parse import urlencode, urlsplit

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from campaigns.accounts import sessions, throttle
from campaigns.models import Invite, Membership
from tests.support.factories import PASSWORD
from tests.support.running import PATIENCE, Visitor, make_owner, run, serving
from tests.support.table import Table

NEW = "silver raven 4715"


@pytest.fixture
def table(transactional_db):
    return Table()


@pytest.fixture
def site(data, database_url, table):
    """With the tests' key, so that they can read its sessions."""
    env = {"DATABASE_URL": database_url, "ROOKERY_SECRET_KEY": settings.SECRET_KEY, "ROOKERY_PROXY": "127.0.0.1"}
    with serving(data, ROOKERY_URL="http://127.0.0.1", **env) as server:
        yield server.url


def logged_in(site, user):
    user.password = PBKDF2PasswordHasher().encode(PASSWORD, "a salt that is long enough")  # the server knows no MD5
    user.save()
    visitor = Visitor(site).log_in(user.username, PASSWORD)
    assert visitor.is_logged_in
    return visitor


def attempt(visitor, user, password, address):
    return visitor.send("/login/", {"X-Forwarded-For": address}, username=user.username, password=password).status


def filled(visitor, path, **fields):
    """The body of the page's form, with its hidden fields."""
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', visitor.go(path).text)
    return urlencode(dict(hidden) | fields).encode()


def test_a_removed_player_cannot_return_by_the_old_link(site, table):
    user = table.player("Isolde")
    old = Invite.objects.create(campaign=table.campaign).token
    player, member = logged_in(site, user), Membership.objects.get(user=user)
    joining = filled(player, "/account/")
    told = logged_in(site, table.gm).send(table.url(f"settings/members/{member.pk}/remove/"))
    assert "The invite link is new" in told.text
    assert player.go(f"/join/{old}/", joining).status == 404
    assert not Membership.objects.filter(user=user).exists()
    assert player.send(f"/join/{Invite.objects.get().token}/").go(table.url()).status == 200


def test_a_new_password_ends_the_polls_of_other_logins_at_once(site, table):
    here, there = logged_in(site, table.gm), logged_in(site, table.gm)
    poll = {"Rookery-Revision": table.reader().poll_version}
    assert there.go(table.url(), **poll).status == 204
    here.go("/account/", filled(here, "/account/", old_password=PASSWORD, new_password1=NEW, new_password2=NEW))
    assert (here.go(table.url(), **poll).status, there.go(table.url(), **poll).status) == (204, 401)


def test_guesses_from_many_addresses_are_slowed_but_the_owners_browser_gets_in(site, table):
    owner = logged_in(site, table.gm)
    owner.go("/logout/", filled(owner, "/account/"))
    for number in range(throttle.ACCOUNT_LIMIT - 1):
        assert attempt(Visitor(site), table.gm, "a guess", f"192.0.2.{number}") == 200
    attempt(Visitor(site), table.gm, "a guess", "192.0.2.100")
    assert attempt(Visitor(site), table.gm, PASSWORD, "192.0.2.101") == 429
    assert attempt(owner, table.gm, PASSWORD, "192.0.2.1") == 200
    assert owner.is_logged_in
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - settings.AXES_COOLOFF_TIME / 2)
    for number in range(throttle.ACCOUNT_LIMIT):  # these must not lengthen the wait
        assert attempt(Visitor(site), table.gm, "a guess", f"198.51.100.{number}") == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - settings.AXES_COOLOFF_TIME / 2)
    assert attempt(Visitor(site), table.gm, PASSWORD, "192.0.2.101") == 200


def test_forwarded_addresses_are_told_apart(site, table):
    for address in ("::ffff:192.0.2.1", "::ffff:192.0.2.2", "192.0.2.2", "[2001:db8::1]:4711", "2001:db8::2"):
        attempt(Visitor(site), table.gm, "a guess", address)
    counts = dict(AccessAttempt.objects.values_list("ip_address", "failures_since_start"))
    assert counts == {"192.0.2.1": 1, "192.0.2.2": 2, "2001:db8::": 2}


def test_two_sites_on_one_host_keep_their_logins_over_a_restart(data, tmp_path):
    with serving(data) as first, serving(tmp_path / "second") as second:
        browser = make_owner(first)
        browser.send(second.setup_link, username="other", password1=PASSWORD, password2=PASSWORD)
        assert browser.is_logged_in
        browser.go("/logout/", filled(browser, "/account/"))
        assert not browser.is_logged_in
        assert browser.go(first.url).is_logged_in
    with serving(data) as again:
        assert browser.go(again.url).is_logged_in


def test_a_login_lasts_from_its_last_use(site, table):
    visitor, store = logged_in(site, table.gm), sessions.SessionStore()
    assert settings.SESSION_COOKIE_NAME not in str(visitor.go("/").headers)
    long_ago = Session.objects.get().get_decoded()
    long_ago["saved_at"] -= timedelta(days=89).total_seconds()
    Session.objects.update(session_data=store.encode(long_ago), expire_date=timezone.now() + timedelta(days=1))
    cookies = "\n".join(visitor.go("/").headers.get_all("Set-Cookie"))
    assert re.search(f"{settings.SESSION_COOKIE_NAME}=.*HttpOnly; Max-Age={settings.SESSION_COOKIE_AGE}", cookies)
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=89)


def test_a_write_that_waits_for_a_restore_is_not_made(site, table):
    visitor, path, before = logged_in(site, table.gm), table.url("adjust/"), table.revision()
    body = filled(visitor, path, figure="treasury", how="by", value=25, reason="A gift")
    with ThreadPoolExecutor() as pool, transaction.atomic():
        # As a restore begins. On SQLite, the transaction alone holds off the writers.
        if connection.vendor == "postgresql":
            connection.cursor().execute("LOCK TABLE django_session IN EXCLUSIVE MODE")
        assert not wait([pool.submit(visitor.go, path, body)], timeout=1).done
        Session.objects.all().delete()
    assert (urlsplit(visitor.url).path, table.revision()) == ("/login/", before)
    again = logged_in(site, table.gm)
    again.go(path, filled(again, path, figure="treasury", how="by", value=25, reason="A gift"))
    assert table.revision() > before


@pytest.mark.parametrize("second", ["during the first", "with the old cookies", "with the new cookies"])
def test_a_second_press_of_change_password_ends_logged_in(site, table, second):
    visitor, dropped = logged_in(site, table.gm), Visitor(site)
    body = filled(visitor, "/account/", old_password=PASSWORD, new_password1=NEW, new_password2=NEW)
    for cookie in visitor.cookies:
        dropped.cookies.set_cookie(cookie)
    with ThreadPoolExecutor() as pool:
        first = pool.submit((visitor if second == "with the new cookies" else dropped).go, "/account/", body)
        if second != "during the first":
            first.result()
        visitor.go("/account/", body)
    assert (visitor.status, urlsplit(visitor.url).path) == (200, "/account/")
    assert "incorrectly" not in visitor.text
    table.gm.refresh_from_db()
    assert PBKDF2PasswordHasher().verify(NEW, table.gm.password)


def until_waiting(count):
    deadline = monotonic() + PATIENCE
    with connection.cursor() as cursor:
        while cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0] < count:
            assert monotonic() < deadline
            sleep(0.05)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL shows who waits for a lock.")
def test_a_write_that_waits_for_the_restore_command_is_not_made(site, table, data, database_url, tmp_path):
    env = {"DATABASE_URL": database_url, "ROOKERY_SECRET_KEY": settings.SECRET_KEY}
    visitor, path, before = logged_in(site, table.gm), table.url("adjust/"), table.reader().visible_sheet.treasury
    body = filled(visitor, path, figure="treasury", how="by", value=25, reason="A gift")
    assert run(data, "backup", tmp_path / "site.zip", **env).returncode == 0
    with ThreadPoolExecutor() as pool, transaction.atomic():
        connection.cursor().execute("LOCK TABLE campaigns_campaign IN EXCLUSIVE MODE")  # stops the restore halfway
        restore = pool.submit(run, data, "restore", tmp_path / "site.zip", "--overwrite", **env)
        until_waiting(1)
        pool.submit(visitor.go, path, body)
        until_waiting(2)
    assert restore.result().returncode == 0
    assert (urlsplit(visitor.url).path, table.reader().visible_sheet.treasury) == ("/login/", before)
