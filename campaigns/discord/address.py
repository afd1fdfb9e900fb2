"""Which addresses count as a Discord webhook."""

import re

HOST = "discord.com"
_WEBHOOK = re.compile(
    r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<hook>\d{1,20}/[\w-]{1,200})/?(?:\?(?P<query>[\w=&]{0,100}))?",
    re.ASCII,
)
_PARAMETER = re.compile(r"thread_id=\d{1,20}|wait=(?:true|false)")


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
