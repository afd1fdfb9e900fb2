"""Python runs one thread at a time. Requests that give way to each other at every query all finish later."""

import threading
from collections.abc import Iterable
from time import monotonic
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

SLOW = 0.25  # seconds


class Turnstile:
    """Lets one request in at a time, but a slow one, such as an import, holds up nobody for long."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._lock = threading.Lock()
        self._entered = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_stuck = monotonic() - self._entered > SLOW
        if not self._lock.acquire(timeout=0 if is_stuck else SLOW):
            return self._application(environ, start_response)
        try:
            self._entered = monotonic()
            return self._application(environ, start_response)
        finally:
            self._lock.release()
