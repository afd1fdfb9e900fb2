"""What a command makes sure of before it uses the site's database."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, Error, OperationalError, connection, connections

from campaigns.accounts.services import setup_path
from campaigns.backups import storage
from campaigns.backups.schema import Schema
from campaigns.config import database
from campaigns.upgrades import data_folder

_MARKER = "site-was-here"


def migrate(*, start_afresh: bool = False) -> None:
    call_command("migrate", interactive=False, verbosity=0, start_afresh=start_afresh)


def require_usable(*, start_afresh: bool = False) -> None:
    """Refuse a newer release's database, and an empty one where a site was."""
    had_site = _had_site()  # first, since another process may be making the site right now
    schema = None if database.is_missing() else Schema(connections[DEFAULT_DB_ALIAS])
    if schema and schema.is_newer:
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} belongs to a newer Rookery, so this one leaves it alone. "
            f"Upgrade Rookery, or go back to an older backup with: {command('restore', 'FILE', '--overwrite')}"
        )
    if had_site and not start_afresh and (not schema or schema.is_empty):
        raise CommandError(_lost_site())


def mark_folder() -> None:
    (settings.DATA_DIR / _MARKER).touch()


def _had_site() -> bool:
    return (settings.DATA_DIR / _MARKER).exists() or data_folder.was_served(settings.DATA_DIR) or bool(storage.newest())


def _lost_site() -> str:
    name = connection.settings_dict["NAME"]
    lines = [
        f"The database {name} is missing or empty, but a site was here before, so nothing was done.",
        "If the site's database is somewhere else, put it back, or check ROOKERY_DATA and DATABASE_URL.",
    ]
    if backup := storage.newest():
        lines.append(f"To restore the newest backup, of {backup.taken:%Y-%m-%d %H:%M} UTC, run:")
    else:
        lines.append(f"There is no backup in {settings.BACKUPS_DIR}. To restore one from elsewhere, run:")
    lines.append(f"    {command('restore', str(backup.path) if backup else 'FILE')}")
    lines += ["To start afresh with an empty site, and keep the old backups, run:"]
    return "\n".join([*lines, f"    {command('migrate', '--start-afresh')}"])


def restore_advice() -> str:
    backup = storage.newest()
    restore = command("restore", str(backup.path) if backup else "FILE", "--overwrite")
    return f"To set it aside and restore {'the newest' if backup else 'a'} backup, run: {restore}"


def command(*args: str) -> str:
    """A Rookery command, as it is typed on this machine."""
    script = Path(sys.argv[0])
    words = [sys.executable, str(script.absolute()), *args] if script.name == "manage.py" else ["rookery", *args]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


@contextmanager
def reaching_database() -> Iterator[None]:
    """A database that cannot be used ends the command with a one-line error."""
    try:
        database.check_connection()
        yield
    except Error as error:
        # SQLite's errors for a damaged file are the only ones with no more specific class.
        advice = f". {restore_advice()}" if type(error) is DatabaseError else ""
        raise CommandError(database.describe_error(error) + advice) from error


def is_readable() -> bool:
    """False if SQLite cannot open the site in place, as on a disk that is full or read-only."""
    try:
        require_usable()
    except OperationalError:
        if connection.vendor != "sqlite":
            raise
        connection.close()
        return False
    return True


def owner_notice(url: str) -> str:
    """Empty once the site has an owner."""
    path = setup_path()
    return f"Make the owner's account with this link, which works once:\n{url}{path}" if path else ""
