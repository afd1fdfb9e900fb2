"""The variables that name the mail server, and each way in which reaching it can fail."""

import socket
from time import sleep

import pytest
from aiosmtpd.smtp import AuthResult

from campaigns.config.mail_server import options, sender
from campaigns.notifications.smtp import send
from tests.support.certificates import needs_openssl, self_signed
from tests.support.factories import PASSWORD
from tests.support.mail import links, receiving_mail
from tests.support.running import make_owner, refusal, serving


@pytest.mark.parametrize(
    ("url", "port", "use_tls", "use_ssl"),
    [
        ("smtp://mail.test", 25, False, False),
        ("submission://gm:pw@mail.test", 587, True, False),
        ("smtps://gm:pw@mail.test", 465, False, True),
        ("smtps://gm:pw@mail.test:2465", 2465, False, True),
        ("smtps://gm:pw@mail.test:587", 587, True, False),
        ("smtp://gm@mail.test:an app password@mail.test:587", 587, True, False),
        ("smtps://gm:pw@mail.test:465", 465, False, True),
        ("smtp://gm:pw@mail.test/?ssl=1", 465, False, True),
        ("smtp://gm:pw@mail.test:2525", 2525, True, False),
        ("smtp://gm:pw@localhost:2525", 2525, False, False),
    ],
)
def test_the_address_gives_the_port_and_the_encryption(url, port, use_tls, use_ssl):
    found = options(url)
    assert [found[key] for key in ("port", "use_tls", "use_ssl", "timeout")] == [port, use_tls, use_ssl, 10]


@pytest.mark.parametrize(
    "url",
    [
        "gm:SECRET@mail.test",
        "console://",
        "smtp://gm:SECRET@",
        "smtp://gm:SECRET/1@mail.test",
        "smtp://gm:1/SECRET@mail.test",
        "smtp://gm:1?SECRET@mail.test",
        "smtp://gm:1#SECRET@mail.test",
        "smtp://gm:SECRET%C3%A9@mail.test",
        "smtp://gm:SECRET@mail..test",
        "smtp://gm:SECRET@mail.test:99999",
        "smtp://gm:SECRET@mail.test?timeout=0",
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(url):
    with pytest.raises(SystemExit, match="ROOKERY_EMAIL_URL must look like") as stop:
        options(url)
    assert "SECRET" not in str(stop.value)


def test_a_bad_address_stops_the_start_with_one_line(tmp_path):
    assert "SECRET" not in refusal(tmp_path, ROOKERY_EMAIL_URL="smtp://gm:SECRET/1@mail.test")


def test_a_real_site_sends_a_link_to_the_port_that_it_listens_on(data):
    with receiving_mail() as smtp, serving(data, ROOKERY_EMAIL_URL=smtp.url, ROOKERY_EMAIL_FROM="gm@mail.test") as site:
        owner = make_owner(site).send("/account/email/", address="owner@example.test", password=PASSWORD)
        while not smtp.messages:
            assert site.process.poll() is None
            sleep(0.05)
        [link] = links(smtp.messages[0])
        assert (link.startswith(f"{site.url}/"), smtp.messages[0]["From"]) == (True, "Rookery <gm@mail.test>")
        assert "Your address is confirmed" in owner.send(link).text


def test_the_sender_has_a_default():
    assert sender("", "gm@mail.test", "ravens.test") == "Rookery <gm@mail.test>"
    assert sender("", "apikey", "ravens.test") == "Rookery <rookery@ravens.test>"
    assert sender("", "", "") == "Rookery <rookery@localhost>"
    assert sender("gm@ravens.test", "gm@mail.test", "") == "Rookery <gm@ravens.test>"
    with pytest.raises(SystemExit, match="ROOKERY_EMAIL_FROM"):
        sender("The Ravens", "", "")


def attempt(settings, url):
    settings.MAIL_SERVER = options(url)
    reply = send("isolde@example.test", "Hello", "Hello")
    assert reply.is_outage == reply.may_retry == bool(reply.failure)
    return reply.failure


def test_a_server_that_hangs_is_an_outage(settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.MAIL_SERVER = options(f"smtp://127.0.0.1:{silent.getsockname()[1]}") | {"timeout": 0.05}
        reply = send("isolde@example.test", "Hello", "Hello")
    assert (reply.failure, reply.is_outage) == ("The mail server did not answer in time.", True)


def test_a_server_without_encryption_or_that_wants_a_login_is_an_outage(settings, smtp):
    assert "does not offer the encryption" in attempt(settings, f"{smtp.url}?tls=1")
    smtp.refusals["isolde@example.test"] = "530 Authentication required"
    assert "530" in attempt(settings, smtp.url)


@pytest.mark.parametrize(
    ("refused", "answer", "is_retried"),
    [
        ("isolde@example.test", "554 5.7.1 <isolde@example.test>: Relay access denied", True),
        ("isolde@example.test", "550 relay not permitted", True),
        ("isolde@example.test", "504 5.5.2 <rookery@localhost>: Sender address rejected: need a full address", True),
        ("isolde@example.test", "504 5.5.2 <localhost>: Helo command rejected: need fully-qualified hostname", True),
        ("isolde@example.test", "550 SMTP AUTH is required for message submission on port 587", True),
        ("isolde@example.test", "550 5.1.1 <isolde@example.test>: User unknown in relay recipient table", False),
        ("isolde@example.test", "552 5.2.2 Mailbox is over its quota", False),
        ("DATA", "554 Message rejected: Email address is not verified", True),
        ("DATA", "554 5.2.252 SendAsDenied", True),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", True),
        ("DATA", "554 5.6.0 Malformed message", False),
    ],
)
def test_a_refusal_that_the_host_can_put_right_is_tried_again(smtp, refused, answer, is_retried):
    smtp.refusals[refused] = answer
    reply = send("isolde@example.test", "Hello", "Hello")
    assert (answer in reply.failure, reply.may_retry, reply.is_outage) == (True, is_retried, False)


@needs_openssl
@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize(("query", "option"), [("tls=1", "tls_context"), ("ssl=1", "ssl_context")])
def test_the_systems_certificates_and_the_password_decide(settings, monkeypatch, tmp_path, query, option):
    context, certificate = self_signed(tmp_path)

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"gm@mail.test", b"a/b"), handled=False)

    with receiving_mail(authenticator=check, auth_require_tls=False, **{option: context}) as server:
        url = f"smtp://gm%40mail.test:a%2Fb@127.0.0.1:{server.port}?{query}"
        assert "certificate is not trusted" in attempt(settings, url)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "refused the login" in attempt(settings, url.replace("a%2Fb", "wrong"))
        assert (attempt(settings, url), len(server.messages)) == ("", 1)
