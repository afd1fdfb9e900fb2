"""What mail servers and Discord really answer, how often a message is tried, and who learns that it failed."""

import json
import socket
import threading
from http.client import HTTPConnection

import pytest
from aiosmtpd.smtp import AuthResult

from campaigns.config.mail_server import options
from campaigns.hosting import background
from campaigns.house_rules.services import rename_campaign
from campaigns.models import Notice, User
from campaigns.notifications import account_mail, sender, services, webhooks
from campaigns.notifications.delivery import TEMPORARY_WAITS
from campaigns.notifications.smtp import send
from tests.support.factories import PASSWORD, UserFactory
from tests.support.mail import give_address, receiving_mail
from tests.support.pages import client_of, submit
from tests.support.webhooks import hooked, status

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
ADDRESS = "isolde@example.test"
WARNING = 'id="not-reached"'


@pytest.fixture
def owner(smtp, table, user):
    """The owner's browser. One notice waits for the player."""
    User.objects.filter(pk=table.gm.pk).update(is_owner=True)
    User.objects.filter(pk=user.pk).update(username="Isolde", email=ADDRESS)
    table.do(rename_campaign, "Ravens")
    return client_of(table.gm)


def hurry(settings):
    settings.MAIL_SERVER = settings.MAIL_SERVER | {"timeout": 0.2}


def run_out(clock):
    """Goes from each try to the next until nothing waits, and gives the hours that it took."""
    start = clock.now
    for _ in range(len(TEMPORARY_WAITS) + 1):
        if notice := Notice.objects.filter(is_done=False).order_by("due").first():
            clock.skip(seconds=max(0, (notice.due - clock.now).total_seconds()))
    assert not Notice.objects.filter(is_done=False).exists()
    return round((clock.now - start).total_seconds() / 3600)


def test_a_message_is_not_sent_again_because_the_answer_is_slow(smtp, owner, clock, settings, player):
    hurry(settings)
    smtp.delays["DATA"] = 60
    run_out(clock)
    assert len(smtp.received()) == 1
    assert "did not confirm it" in owner.get("/account/").text
    assert "may have arrived after all" in player.get("/").text


def test_a_refusal_that_comes_after_the_usual_timeout_is_still_heard(smtp, settings):
    hurry(settings)
    smtp.delays["DATA"], smtp.refusals["DATA"] = 0.3, "451 Try later"
    assert "451 Try later" in send(ADDRESS, "Hello", "Hello").failure


def test_a_hang_up_after_the_last_line_is_tried_only_once_more(smtp, owner, clock):
    smtp.hangs_up = True
    run_out(clock)
    assert len(smtp.received()) == 2


def test_a_recipient_for_whom_the_server_hangs_is_no_outage(smtp, settings):
    hurry(settings)
    smtp.delays[ADDRESS] = 60
    reply = send(ADDRESS, "Hello", "Hello")
    assert (reply.may_retry, reply.is_outage) == (True, False)


@pytest.mark.parametrize(
    ("refused", "answer", "tries", "hours"),
    [
        ("DATA", "554 5.7.1 Rejected as spam", 5, 28),
        (ADDRESS, "550 5.1.1 No such user", 1, 0),
        (ADDRESS, "421 4.7.0 Try later", 22, 44),
    ],
)
def test_a_refused_notice_is_given_up_and_both_are_told(
    smtp, owner, clock, table, player, refused, answer, tries, hours
):
    smtp.refusals[refused] = answer
    assert (run_out(clock), len(smtp.tries)) == (hours, tries)
    for page in (owner.get("/").text, owner.get("/account/").text):
        assert (answer in page, "failed for: Isolde" in page, WARNING in page) == (True, True, False)
    for path in ("/", "/account/", table.url()):
        page = player.get(path).text
        assert (WARNING in page, answer in page) == (True, refused == ADDRESS)
    assert WARNING not in player.get(table.url("sheet/")).text
    smtp.refusals.clear()
    submit(player, "/account/email/retry/", page="/account/")
    assert (len(smtp.received()), WARNING in player.get("/").text) == (1, False)
    assert "mail-failure" not in owner.get("/account/").text


def test_all_that_waited_through_a_long_outage_is_given_up_together(smtp, owner, clock, table):
    User.objects.filter(pk=table.player("Corvin").pk).update(username="Corvin", email="corvin@example.test")
    table.do(rename_campaign, "Rooks")
    smtp.stop()
    assert run_out(clock) == 44
    assert "failed for: Corvin, Isolde" in owner.get("/").text


@pytest.mark.parametrize("is_restarted", [True, False])
def test_a_long_wait_ends_with_a_restart_or_with_an_e_mail_that_gets_through(smtp, owner, clock, player, is_restarted):
    smtp.stop()
    for _ in range(15):
        clock.skip(hours=1)
    smtp.start()
    assert smtp.received() == []
    if is_restarted:
        sender.retry_failed_mail()
    else:
        services.propose_address(UserFactory(), "corvin@example.test", "")
    assert [message["To"] for message in smtp.received()].count(ADDRESS) == 1
    assert WARNING not in player.get("/").text


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("hangs_up", [True, False])
def test_a_refused_login_shows_the_first_answer_without_the_password(settings, hangs_up):
    answers = ["535 5.7.8 Another answer", "534 5.7.9 Application-specific password required, not SECRET"]

    def refuse(server, *_):
        if hangs_up and len(answers) == 1:
            server.transport.close()
        return AuthResult(success=False, handled=False, message=answers.pop())

    with receiving_mail(authenticator=refuse, auth_require_tls=False) as server:
        settings.MAIL_SERVER = options(f"smtp://gm:SECRET@127.0.0.1:{server.port}")
        failure = send(ADDRESS, "Hello", "Hello").failure
    assert failure.startswith("The mail server refused the login.")
    assert failure.endswith("534 5.7.9 Application-specific password required, not …")


@pytest.mark.filterwarnings("ignore:Requiring AUTH")
def test_a_server_that_takes_no_passwords_is_not_called_unreachable(settings):
    with receiving_mail(auth_require_tls=False, auth_exclude_mechanism=["PLAIN", "LOGIN"]) as server:
        settings.MAIL_SERVER = options(f"smtp://gm:SECRET@127.0.0.1:{server.port}")
        assert "Outlook.com no longer takes passwords" in send(ADDRESS, "Hello", "Hello").failure


def propose(client):
    return client.post("/account/email/", {"address": ADDRESS, "password": PASSWORD}, follow=True).text


def test_a_refused_confirmation_is_shown_only_to_whoever_asked(smtp, player):
    holder = UserFactory(email=ADDRESS)
    smtp.refusals[ADDRESS] = "550 5.1.1 No such user"
    propose(player)
    smtp.received()
    assert ["No such user" in each.get("/account/").text for each in (player, client_of(holder))] == [True, False]


def test_a_refused_reset_is_shown_on_the_account(smtp, user, player):
    smtp.refusals[give_address(user)] = "552 5.2.2 Mailbox full"
    account_mail.queue_reset(user.username, "192.0.2.1")
    smtp.received()
    assert "Mailbox full" in player.get("/account/").text


@pytest.mark.parametrize("limit", ["PER_ADDRESS", "PER_SITE"])
def test_a_confirmation_that_a_limit_drops_says_so_whoever_has_the_address(smtp, player, monkeypatch, clock, limit):
    monkeypatch.setattr(account_mail, limit, 1)
    UserFactory(email=ADDRESS)
    assert "Look in your e-mail" in propose(client_of(UserFactory()))
    for page in (
        propose(player),
        player.post("/account/email/resend/", follow=True).text,
        player.get("/account/").text,
    ):
        assert (services.NO_LINK in page, "Look in your e-mail" in page, "Open the link" in page) == (
            True,
            False,
            False,
        )
    assert len(smtp.received()) == 1
    clock.skip(hours=1)
    assert services.NO_LINK not in player.post("/account/email/resend/", follow=True).text
    assert len(smtp.received()) == 1


@pytest.mark.parametrize(
    ("answer", "code", "advice"),
    [
        (400, 220001, "forum"),
        (400, 200000, "AutoMod"),
        (400, 50035, "code 50035"),
        (400, [], "error 400."),
        (403, 160005, "locked"),
        (403, 0, "permissions"),
    ],
)
def test_discords_code_chooses_the_advice_and_the_channel_goes_on(discord, answer, code, advice):
    table = hooked()
    discord.replies = [(answer, {}, json.dumps({"code": code}))]
    table.play_week()
    assert discord.heard()
    table.play_week()
    assert discord.heard()
    assert (status(table).failure, "forum" in status(table).lost) == ("", code == 220001)
    assert advice in client_of(table.gm).get(table.url("settings/")).text


def test_a_deleted_thread_suspends_the_webhook(discord):
    table = hooked()
    discord.replies = [(400, {}, '{"code": 10003}')]
    table.play_week()
    discord.heard()
    assert (status(table).suspended, "thread no longer exists" in status(table).failure) == (True, True)


def test_discord_is_not_tried_for_ever(discord, clock):
    table = hooked()
    discord.replies = [(502, {}, "")] * 22
    table.play_week()
    Notice.objects.exclude(pk=Notice.objects.filter(is_done=False).first().pk).update(is_done=True)
    assert (run_out(clock), discord.replies, status(table).lost) == (44, [], "Discord answered with error 502.")


def test_a_message_is_not_posted_again_because_discord_is_slow(monkeypatch):
    table = hooked()
    table.do(webhooks.send_test)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        connection = HTTPConnection(*silent.getsockname(), timeout=0.05)
        monkeypatch.setattr("campaigns.notifications.discord.connect", lambda: connection)
        sender.send_next()
    assert (Notice.objects.get(kind="test").is_done, status(table).failure) == (True, "Discord did not answer in time.")


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_deadlines_are_run_while_a_message_is_being_sent(monkeypatch):
    meeting, before = threading.Barrier(3, timeout=10), set(threading.enumerate())

    def meet():
        meeting.wait()
        raise SystemExit  # ends the loop

    monkeypatch.setattr(background, "retry_failed_mail", lambda: None)
    monkeypatch.setattr(background, "send_next", meet)
    monkeypatch.setattr(background, "run_next_due", meet)
    background.start()
    meeting.wait()
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert not meeting.broken
