"""Sending a message to a Discord webhook. The texts for failures are our own, so they never hold the address."""

import json
import math
import re
import ssl
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection

from django.conf import settings

from campaigns import __version__
from campaigns.notifications.delivery import TEMPORARY_WAITS, Reply, tls_context

HOST = "discord.com"
_WEBHOOK = re.compile(
    r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<hook>\d{1,20}/[\w-]{1,200})/?(?:\?(?P<query>[\w=&]{0,100}))?",
    re.ASCII,
)
_PARAMETER = re.compile(r"thread_id=\d{1,20}|wait=(?:true|false)")
LIMIT = 2000
TIMEOUT = 8
_NO_LINK_PREVIEWS = 4
_USUAL_WAIT = 5.0
_UNKNOWN_CHANNEL = 10003
_CHECK_PERMISSIONS = "Check the channel’s permissions, or make a new webhook."
# By the JSON error codes of https://discord.com/developers/docs/topics/opcodes-and-status-codes
_ADVICE = {
    _UNKNOWN_CHANNEL: "Its channel or thread no longer exists. Check the thread_id, or make a new webhook.",
    40333: "Its firewall is blocking this site’s server.",
    50001: f"The webhook has no access to the channel or thread. {_CHECK_PERMISSIONS}",
    50013: f"The webhook lacks a permission. {_CHECK_PERMISSIONS}",
    50083: "The thread is archived. Open it again.",
    160005: "The thread is locked. Unlock it, or give the address of another.",
    200000: "The server’s AutoMod blocked it. Check the AutoMod rules.",
    220001: "For a forum channel, the address needs a thread_id.",
    240000: "Its filter of harmful links blocked a link in it.",
}


def path_of(url: str) -> str | None:
    """What to post to on `HOST`, whichever of Discord's names the address used. None if it is no webhook."""
    found = _WEBHOOK.fullmatch(url)
    if not found:
        return None
    query = found["query"].split("&") if found["query"] else []
    threads = [part for part in query if part.startswith("thread_id=")]
    if len(threads) > 1 or not all(map(_PARAMETER.fullmatch, query)):
        return None
    # With no version, `retry_after` may come in milliseconds. Without `wait`, a lost message is no error.
    return f"/api/v10/webhooks/{found['hook']}?{'&'.join(['wait=true', *threads])}"


def split_message(text: str) -> Iterator[str]:
    """Between lines if possible, or else between words."""
    while text := text.strip():
        end = _end_of_first_part(text)
        yield text[:end].rstrip()
        text = text[end:]


def _end_of_first_part(text: str) -> int:
    # Counted in UTF-16, where an emoji is two, so that it fits however Discord counts.
    head = text[:LIMIT].encode("utf-16-le")[: 2 * LIMIT].decode("utf-16-le", "ignore")
    if head == text:
        return len(text)
    for gap in "\n ":
        if (end := text.rfind(gap, 0, len(head) + 1)) > 0:
            return end
    backslashes = len(head) - len(head.rstrip("\\"))
    return len(head) - backslashes % 2  # an odd one escapes what follows


def connect() -> HTTPConnection:
    """`http.client` checks the certificate, and follows no redirects."""
    return HTTPSConnection(HOST, timeout=TIMEOUT, context=tls_context())


def post(url: str, text: str, mentions: Sequence[str] = ()) -> Reply:
    """Only the users whose ids are in `mentions` are pinged, whatever the text holds."""
    path = path_of(url)
    if not path:
        return Reply("The saved address is not a Discord webhook. Replace it.", is_gone=True)
    allowed = {"parse": [], "users": list(mentions)} if mentions else {"parse": []}
    body = json.dumps({"content": text, "allowed_mentions": allowed, "flags": _NO_LINK_PREVIEWS})
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {__version__}) Rookery"
    try:
        with closing(connect()) as connection:
            connection.request("POST", path, body.encode(), {"Content-Type": "application/json", "User-Agent": agent})
            return _await_reply(connection)
    except ssl.SSLCertVerificationError:
        advice = "Check its clock and its root certificates, and whether the network intercepts HTTPS."
        return Reply(f"The server does not trust the certificate that it got for Discord. {advice}", TEMPORARY_WAITS)
    except (OSError, HTTPException):
        return Reply("Discord could not be reached.", TEMPORARY_WAITS)


def _await_reply(connection: HTTPConnection) -> Reply:
    """The message is sent by now, so a slow answer is no reason to send it again."""
    try:
        response = connection.getresponse()
    except TimeoutError:
        return Reply("Discord did not answer in time.", is_unconfirmed=True)
    with response:
        return Reply() if 200 <= response.status < 300 else _failure(response)


def _retry_seconds(body: bytes, header: str) -> float:
    for read in (lambda: json.loads(body)["retry_after"], lambda: header):
        with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
            if 0 <= (seconds := float(read())) < math.inf:
                return seconds
    return _USUAL_WAIT


def _error_code(body: bytes) -> int:
    """0 is Discord's own code for an error with no particular cause."""
    with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return int(json.loads(body)["code"])
    return 0


def _failure(response: HTTPResponse) -> Reply:
    status, body = response.status, response.read(4096)
    if status == 429:
        wait = _retry_seconds(body, response.getheader("Retry-After", ""))
        return Reply("Discord is limiting this webhook’s messages.", TEMPORARY_WAITS, retry_after=wait)
    if 300 <= status < 400:
        return Reply("Discord answered with a redirect, which is never followed.", TEMPORARY_WAITS)
    if status == 408 or status >= 500:
        return Reply(f"Discord answered with error {status}.", TEMPORARY_WAITS)
    code = _error_code(body)
    if advice := _ADVICE.get(code):
        return Reply(f"Discord refused the message. {advice}", is_gone=code == _UNKNOWN_CHANNEL)
    if status in (401, 404):
        return Reply("Discord does not know this webhook. It may have been deleted.", is_gone=True)
    failure = f"Discord refused the message with error {status}{f', code {code}' if code else ''}."
    return Reply(f"{failure} {_CHECK_PERMISSIONS}" if status == 403 else failure)
