"""What `serve` and `runserver` both do before they take requests."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import Error, connection

from campaigns.config import database, turns
from campaigns.services.accounts import setup_path
from campaigns.services.backups import BackupError, shelf


def migrate() -> None:
    with reaching_database(), turns.at_database():
        if connection.vendor == "sqlite":
            try:
                shelf.before_migration()
            except BackupError as error:
                raise CommandError(f"The database was not upgraded, since its backup failed. {error}") from error
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def reaching_database() -> Iterator[None]:
    """One that cannot be used ends the command with one line."""
    try:
        database.knock()
        yield
    except Error as error:
        raise CommandError(database.complaint(error)) from error


def owner_notice(url: str) -> str:
    """Empty once the site has an owner."""
    path = setup_path()
    return f"Make the owner's account with this link, which works once:\n{url}{path}" if path else ""
