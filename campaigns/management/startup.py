"""What `serve` and `runserver` both do before they take requests."""

from django.core.management import CommandError, call_command
from django.db import Error

from campaigns.config import database, turns
from campaigns.services.accounts import setup_path


def migrate() -> None:
    try:
        with turns.at_database():
            call_command("migrate", interactive=False, verbosity=0)
    except Error as error:
        raise CommandError(database.complaint(error)) from error


def owner_notice(url: str) -> str:
    """Empty once the site has an owner."""
    path = setup_path()
    return f"Make the owner's account with this link, which works once:\n{url}{path}" if path else ""
