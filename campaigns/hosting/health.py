"""The answer to a monitor, which comes within a few seconds whatever the database does."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from campaigns.config import database
from campaigns.core import transactions
from campaigns.web.middleware import Handler

_HEADERS = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
_AWAY, _STUCK = "The database does not answer.", "Nothing can be written to the database."
_WAIT = 3  # seconds
_ANY_QUERY = "SELECT 1 FROM django_migrations LIMIT 1"
# Every write locks a row in one of these tables. Plain reads, and the vacuum's own process, hold up nobody.
_OLD_WRITES = """
    SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE datname = current_database() AND backend_type = 'client backend' AND mode <> 'AccessShareLock'
    AND relation IN ('campaigns_campaign'::regclass, 'django_session'::regclass)
    AND xact_start < now() - make_interval(secs => %s)
"""


def healthz(get_response: Handler) -> Handler:
    """It is the first middleware, so that a monitor needs neither HTTPS nor an allowed host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return get_response(request)
        try:
            fault = _postgresql_fault() if connection.vendor == "postgresql" else _sqlite_fault()
        except Error:
            fault = _AWAY
        text = f"{fault or 'ok'}\n"
        return HttpResponse(text, status=503 if fault else 200, headers=_HEADERS | {"Content-Length": str(len(text))})

    return middleware


def _postgresql_fault() -> str:
    with database.direct_connection(connect_timeout=2) as direct, direct.transaction():
        direct.execute("SET LOCAL statement_timeout = '2s'")  # PgBouncer shares the connection
        direct.execute(_ANY_QUERY)
        return _STUCK if direct.execute(_OLD_WRITES, [transactions.LOCK_WAIT]).fetchone() else ""


def _sqlite_fault() -> str:
    with connection.cursor() as cursor:
        cursor.execute(_ANY_QUERY)
    address = f"{Path(connection.settings_dict['NAME']).resolve().as_uri()}?mode=rw"  # so that no file is made
    try:
        # Another process may hold SQLite's own lock. Django's connection would wait too long for it.
        with transactions.write_lock(_WAIT), closing(sqlite3.connect(address, timeout=_WAIT, uri=True)) as probe:
            probe.execute("BEGIN IMMEDIATE")
    except (Error, sqlite3.Error):
        return _STUCK
    return ""
