"""A campaign's notices, from a write, through the outbox, to a real mail server."""

import pytest
from django.test import Client

from campaigns.groups.services import leave_campaign
from campaigns.house_rules.services import rename_campaign
from campaigns.models import Notice, User
from campaigns.notifications.delivery import Reply
from campaigns.notifications.news import TOPICS
from campaigns.notifications.smtp import send
from campaigns.resolution.table_settings import reveal_event, screen_this_week
from campaigns.secrets.services import set_hidden, write_gm_note
from tests.support.by_post import Group, without_events
from tests.support.mail import give_address, links
from tests.support.pages import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def reachable(smtp, user):
    give_address(user)
    return user


def subjects(smtp):
    return [message["Subject"].partition(": ")[2] for message in smtp.received()]


def test_only_a_confirmed_address_gets_the_notices_that_were_chosen(smtp, table, reachable):
    other = table.player("Corvin")
    other.unconfirmed_email, reachable.muted_notices = "corvin@example.test", ["open", "no longer a topic"]
    other.save(update_fields=["unconfirmed_email"])
    reachable.save(update_fields=["muted_notices"])
    table.play_week()
    [message] = smtp.received()
    assert (message["To"], message["Subject"]) == (reachable.email, f"{table.sheet.name}: the story of week 5")
    assert (message["Auto-Submitted"], message.greeting) == ("auto-generated", "localhost")
    assert message["Message-ID"].endswith("@localhost>")


@pytest.mark.parametrize(
    ("public", "lan", "expected"),
    [
        ("https://rookery.example", "http://192.0.2.1:8000", "https://rookery.example/"),
        ("", "http://192.0.2.1:8000", "http://192.0.2.1:8000/"),
        ("", "", "http://127.0.0.1:8000/"),
    ],
)
def test_links_use_the_best_address_that_the_site_knows(smtp, table, reachable, settings, public, lan, expected):
    settings.PUBLIC_URL, settings.LAN_URL = public, lan
    table.do(rename_campaign, "Ravens")
    [message] = smtp.received()
    assert [link.startswith(expected) for link in links(message)] == [True] * 4
    assert ("List-Unsubscribe" in message, "List-Unsubscribe-Post" in message) == (True, bool(public))


def test_one_click_unsubscribes_with_no_login_or_csrf_token(smtp, table, reachable, settings):
    settings.PUBLIC_URL = "https://localhost"
    table.do(rename_campaign, "Ravens")
    [message] = smtp.received()
    link, client = links(message)[-1], Client(enforce_csrf_checks=True)
    assert f"<{link}>".encode() in message.raw
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    reachable.username, reachable.password = "Renamed", "changed"
    reachable.save(update_fields=["username", "password"])
    assert "Stop all notices" in client.get(link).text
    assert client.post(link.replace(f"/{reachable.pk}/", f"/{table.gm.pk}/")).status_code == 404
    reachable.refresh_from_db()
    assert reachable.muted_notices == []
    for _ in range(2):
        assert "You are unsubscribed" in client.post(link, {"List-Unsubscribe": "One-Click"}).text
    reachable.refresh_from_db()
    assert (reachable.muted_notices, bool(reachable.email)) == (list(TOPICS), True)
    table.play_week()
    assert smtp.received() == []


@pytest.mark.parametrize(
    "name",
    [
        "Ravens\r\nBcc: other@example.test",
        "=?utf-8?q?Ravens=0ABcc:_other?=",
        "Вороны =?utf-8?b?SGk=?= 🐦 " * 3,
        "Ravens\u2028of\x85Kintargo\x0c\x00",
        "🐦" * 80,
        "R" * 80,
    ],
)
def test_a_name_stays_text(smtp, name):
    assert send("isolde@example.test", f"{name}: orders are open", f"{name}\n.\n{'long ' * 400}") == Reply()
    [message] = smtp.messages
    assert str(message["Subject"]).split() == f"{name}: orders are open".replace("\x00", " ").split()
    assert ("Bcc" in message, message.defects, message.get_content().count("long")) == (False, [], 400)
    assert max(map(len, message.raw.splitlines())) <= 998


def test_no_e_mail_holds_a_hidden_ally_or_what_happens_behind_the_screen(smtp, undelayed, monkeypatch):
    without_events(monkeypatch)
    group = Group(allies=[{"name": "MARKER", "perks": [{"perk": "no_shortage"}]}])
    group.decide_everything()
    group.do(set_hidden, group.ally("MARKER"), hidden=True)
    group.do(write_gm_note, "week", 5, "MARKER")
    for user in (group.gm, *group.players):
        give_address(user)
    group.do(screen_this_week, wanted=True)
    messages = smtp.received()
    group.ready()
    messages += smtp.received()
    assert (messages[-1]["To"], "waits for the GM" in messages[-1]["Subject"]) == (group.gm.email, True)
    group.reach("chance")
    messages += smtp.received()
    group.choose_event("diminished_peril", "MARKER")
    group.reach("end")
    assert group.state().campaign.screened
    assert smtp.received() == []
    group.do(reveal_event)
    messages += smtp.received()
    assert sum("the story of week 5" in message["Subject"] for message in messages) == 3
    assert [message for message in messages if "MARKER" in message["Subject"] + message.get_content()] == []


def test_a_member_who_has_left_gets_nothing_not_even_what_was_queued(smtp, table, reachable):
    table.play_week()
    assert Notice.objects.filter(user=reachable, is_done=False).exists()
    table.do(leave_campaign, user=reachable)
    table.play_week()
    assert smtp.received() == []


def test_mail_waits_through_an_outage_and_the_owner_is_told_why(smtp, clock, table, reachable):
    User.objects.filter(pk=table.gm.pk).update(is_owner=True)
    give_address(table.gm)
    smtp.stop()
    table.play_week()
    assert smtp.received() == []
    assert sorted(Notice.objects.filter(is_done=False).values_list("attempts", flat=True))[-2:] == [0, 1]
    for path in ("/", "/account/"):
        pages = [client_of(user).get(path).text for user in (table.gm, reachable)]
        assert ["could not be reached" in page for page in pages] == [True, False]
    smtp.start()
    clock.skip(minutes=5)
    assert sorted(subjects(smtp)) == ["the story of week 5", "the story of week 5, and orders are open for week 6"]
    assert "mail-failure" not in client_of(table.gm).get("/account/").text


@pytest.mark.parametrize(
    ("answer", "is_retried"), [("450 Mailbox busy", True), ("421 Try later", True), ("550 No such user", False)]
)
def test_a_refused_recipient_holds_up_nobody_else(smtp, clock, table, reachable, answer, is_retried):
    User.objects.filter(pk=table.gm.pk).update(is_owner=True)
    other = give_address(table.player("Corvin"))
    smtp.refusals[reachable.email] = answer
    table.do(rename_campaign, "Ravens")
    assert [message["To"] for message in smtp.received()] == [other]
    assert answer in client_of(table.gm).get("/account/").text
    smtp.refusals.clear()
    clock.skip(minutes=5)
    assert len(smtp.received()) == is_retried
