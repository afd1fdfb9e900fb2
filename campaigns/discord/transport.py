"""One message to Discord. What goes wrong is told in our own words, which never hold the address."""

import json
import math
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple

from campaigns.discord import address

TIMEOUT = 5
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (rookery, 1)"}
_NO_LINK_PREVIEWS = 4
_USUAL_WAIT = 5.0


class Reply(NamedTuple):
    failure: str = ""
    retry_after: float | None = None  # in seconds


def connect() -> HTTPConnection:
    """`http.client` checks the certificate, and follows no redirects."""
    return HTTPSConnection(address.HOST, timeout=TIMEOUT)


def post(url: str, text: str) -> Reply:
    path = address.path_of(url)
    if not path:
        return Reply("The saved address is not a Discord webhook. Replace it.")
    body = json.dumps({"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS})
    try:
        with closing(connect()) as connection:
            connection.request("POST", path, body.encode(), _HEADERS)
            with connection.getresponse() as response:
                if response.status == 429:
                    wait = _wait(response.read(4096), response.getheader("Retry-After", ""))
                    return Reply("Discord is limiting this webhook’s messages.", wait)
                return Reply(_failure(response.status))
    except TimeoutError:
        return Reply("Discord did not answer in time.")
    except (OSError, HTTPException):
        return Reply("Discord could not be reached.")


def _wait(body: bytes, header: str) -> float:
    for read in (lambda: json.loads(body)["retry_after"], lambda: header):
        with suppress(ValueError, TypeError, KeyError, OverflowError, RecursionError):
            if 0 <= (seconds := float(read())) < math.inf:
                return seconds
    return _USUAL_WAIT


def _failure(status: int) -> str:
    if 200 <= status < 300:
        return ""
    if status in (401, 404):
        return "Discord does not know this webhook. It may have been deleted."
    if 300 <= status < 400:
        return "Discord answered with a redirect, which is never followed."
    if status == 400:
        return "Discord refused the message. For a forum channel, the address needs a thread_id."
    return f"Discord answered with error {status}."
