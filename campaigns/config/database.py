"""Reaches the database without the pool, which would retry for half a minute and then hide the reason."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.db import Error, connection

if TYPE_CHECKING:
    from psycopg import Connection


@contextmanager
def direct_connection(**options: Any) -> Iterator["Connection[Any]"]:
    """For PostgreSQL only."""
    import psycopg  # slow to load, and SQLite sites never need it

    params = connection.get_connection_params() | options
    with connection.wrap_database_errors, psycopg.connect(**params, autocommit=True) as direct:
        yield direct


def check_connection() -> None:
    """Raises unless a database on a server lets us in."""
    if connection.vendor == "postgresql":
        with direct_connection():
            pass


def is_missing() -> bool:
    """Whether SQLite's file is gone or empty. Connecting would then make a new one, and delete the old one's log."""
    file = Path(connection.settings_dict["NAME"])
    return connection.vendor == "sqlite" and not (file.exists() and file.stat().st_size)


def checkpoint(*, wait: bool) -> None:
    """Move SQLite's latest commits from its write-ahead log into the main file."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA wal_checkpoint({'TRUNCATE' if wait else 'PASSIVE'})")


def describe_error(error: Error) -> str:
    reason = str(error).strip().partition("\n")[0]
    return f"The database {connection.settings_dict['NAME']} cannot be used: {reason}"
