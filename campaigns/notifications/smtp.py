"""Hands one e-mail to the mail server, and tells its failures apart."""

import re
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from email.header import Header
from email.utils import make_msgid, parseaddr
from enum import Enum, auto
from textwrap import shorten
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from campaigns.notifications.delivery import ONE_WAIT, REFUSAL_WAITS, TEMPORARY_WAITS, Reply, tls_context

_SEND_THE_BODY, _LOGIN_NEEDED = 354, 530
# The statuses of RFC 3463 that no host can mend: a bad address, a closed or full mailbox, and bad content.
_FINAL_STATUS = re.compile(r"5\.(1\.([1-6]|10)|2\.[1-3]|6\.\d+)\b")
# In timeouts. A server may scan a message before it answers the last line (RFC 5321, 4.5.3.2.6).
_LAST_ANSWER_WAIT, _WHOLE_EXCHANGE = 6, 30
_LOGIN_ADVICE = (
    "Check the user and password in ROOKERY_EMAIL_URL. "
    "Gmail needs an app password, and Outlook.com no longer takes passwords."
)


class _Stage(Enum):
    CONNECTING = auto()
    LOGIN = auto()
    SENDER = auto()
    RECIPIENT = auto()
    BODY = auto()
    SENT = auto()


class _Connection(smtplib.SMTP):
    """Notes how far the exchange has come, which smtplib's errors do not tell."""

    stage = _Stage.CONNECTING
    login_refusal: smtplib.SMTPAuthenticationError | None = None

    def log_in(self, user: str, password: str) -> None:
        """After a refusal smtplib tries other mechanisms, whose answers, or a hang-up, would hide the first."""
        self.ehlo_or_helo_if_needed()
        self.stage = _Stage.LOGIN
        try:
            self.login(user, password)
        except OSError as error:
            if self.login_refusal and self.login_refusal is not error:
                raise self.login_refusal from error
            raise

    def auth(self, *args: Any, **options: Any) -> tuple[int, bytes]:
        try:
            return super().auth(*args, **options)
        except smtplib.SMTPAuthenticationError as refusal:
            self.login_refusal = self.login_refusal or refusal
            raise

    def rcpt(self, recip: str, options: Sequence[str] = ()) -> tuple[int, bytes]:
        self.stage = _Stage.RECIPIENT
        return super().rcpt(recip, options)

    def getreply(self) -> tuple[int, bytes]:
        if self.sock:
            self.sock.settimeout(self.timeout * (_LAST_ANSWER_WAIT if self.stage is _Stage.BODY else 1))
        if self.stage is _Stage.BODY:
            self.stage = _Stage.SENT
        code, text = super().getreply()
        if code == _SEND_THE_BODY:
            self.stage = _Stage.BODY
        return code, text


class _TlsConnection(_Connection, smtplib.SMTP_SSL):
    pass


class _Backend(EmailBackend):
    timeout: float
    connection: _Connection | None

    def open(self) -> bool:
        """Django's own trusts only Python's certificates, and looks up this machine's name to greet the server with."""
        greeting = _own_domain()
        if self.use_ssl:
            self.connection = _TlsConnection(
                self.host, self.port, greeting, timeout=self.timeout, context=tls_context()
            )
        else:
            self.connection = _Connection(self.host, self.port, greeting, timeout=self.timeout)
        if self.use_tls:
            self.connection.starttls(context=tls_context())
        if self.username and self.password:
            self.connection.log_in(self.username, self.password)
        self.connection.stage = _Stage.SENDER
        return False  # so that the caller closes it, and a failure to close is not taken for a failure to send


def longest_exchange() -> float:
    """The seconds that `send` may take, if each of the server's answers comes at the last moment."""
    return float(settings.MAIL_SERVER.get("timeout", 0) * _WHOLE_EXCHANGE)


def send(address: str, subject: str, body: str, headers: Mapping[str, str] | None = None) -> Reply:
    usual = {"Message-ID": make_msgid(domain=_own_domain()), "Auto-Submitted": "auto-generated"}
    message = EmailMessage(_as_header(subject), body, to=[address], headers={**usual, **(headers or {})})
    backend = _Backend(**settings.MAIL_SERVER)
    try:
        backend.send_messages([message])
    except OSError as error:  # smtplib's errors are among these
        return _reply_to(error, backend.connection.stage if backend.connection else _Stage.CONNECTING)
    finally:
        with suppress(OSError):
            backend.close()
    return Reply()


def _own_domain() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]


def _one_line(text: str) -> str:
    return " ".join("".join(each if each >= " " else " " for each in text).split())


def _as_header(text: str) -> str:
    """Mail programs decode what looks like an encoded word, so text that holds the start of one is itself encoded."""
    line = _one_line(text)
    return Header(line, "utf-8").encode(linesep="") if "=?" in line else line


def _reply_to(error: OSError, stage: _Stage) -> Reply:
    """A failure before the recipient is named would befall every message. A later one holds up no other."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            [(code, text)] = error.recipients.values()
            return _refusal("a recipient", code, text)._replace(is_about_recipient=code != _LOGIN_NEEDED)
        case smtplib.SMTPDataError():
            return _refusal("a message", error.smtp_code, error.smtp_error)
        case smtplib.SMTPResponseException() if stage is _Stage.LOGIN:
            answer = _answer(error.smtp_code, _without_password(_text(error.smtp_error)))
            return _outage(f"The mail server refused the login. {_LOGIN_ADVICE} {answer}")
        case smtplib.SMTPSenderRefused():
            answer = _answer(error.smtp_code, error.smtp_error)
            return _outage(f"The mail server refused the sender. Check ROOKERY_EMAIL_FROM and the login. {answer}")
        case smtplib.SMTPResponseException() if stage in (_Stage.CONNECTING, _Stage.SENDER):
            return _outage(f"The mail server refused the connection. {_answer(error.smtp_code, error.smtp_error)}")
        case ssl.SSLCertVerificationError():
            advice = "Check the host in ROOKERY_EMAIL_URL, and this machine’s clock and root certificates."
            return _outage(f"The mail server’s certificate is not trusted. {advice}")
        case smtplib.SMTPNotSupportedError() | ssl.SSLError() if stage is _Stage.CONNECTING:
            return _outage("The mail server does not offer the encryption or login that ROOKERY_EMAIL_URL asks for.")
    return _unanswered(stage, is_slow=isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError))


def _unanswered(stage: _Stage, *, is_slow: bool) -> Reply:
    if stage is _Stage.SENT:
        # RFC 5321 (3.8) has a hang-up tried again. Once is enough, since each try may deliver a copy.
        failure = "The mail server was sent a whole message, but did not confirm it."
        return Reply(failure, () if is_slow else ONE_WAIT, is_unconfirmed=True)
    if stage in (_Stage.RECIPIENT, _Stage.BODY):
        return Reply("The mail server stopped answering in the middle of a message.", TEMPORARY_WAITS)
    if is_slow:
        return _outage("The mail server did not answer in time.")
    if stage is _Stage.LOGIN:
        return _outage(f"The mail server took no login by password. {_LOGIN_ADVICE}")
    return _outage("The mail server could not be reached.")


def _outage(failure: str) -> Reply:
    return Reply(failure, TEMPORARY_WAITS, is_outage=True)


def _refusal(what: str, code: int, text: bytes | str) -> Reply:
    failure = f"The mail server refused {what}. {_answer(code, text)}"
    if code == _LOGIN_NEEDED:
        return _outage(failure)
    if code < 500:
        return Reply(failure, TEMPORARY_WAITS)
    return Reply(failure, () if _FINAL_STATUS.match(_text(text)) else REFUSAL_WAITS)


def _without_password(text: str) -> str:
    """A server may quote the line that it refuses."""
    user, password = settings.MAIL_SERVER["username"], settings.MAIL_SERVER["password"]
    encoded = [b64encode(each.encode()).decode() for each in (f"\0{user}\0{password}", password)]
    return re.sub(rf"(?<!\w)({'|'.join(map(re.escape, [*encoded, password]))})(?!\w)", "…", text)


def _text(text: bytes | str) -> str:
    return text.decode(errors="replace") if isinstance(text, bytes) else text


def _answer(code: int, text: bytes | str) -> str:
    return f"It answered: {code} {shorten(_one_line(_text(text)), 300)}"
