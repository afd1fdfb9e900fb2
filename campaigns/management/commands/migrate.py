from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connections

from campaigns.backups import setting_aside, storage
from campaigns.backups.container import BackupError
from campaigns.backups.schema import Schema
from campaigns.config import database, startup_lock
from campaigns.hosting import startup
from campaigns.upgrades import data_folder


class Command(migrate.Command):
    help = "Back up the database, and bring it up to date. `serve` does this by itself."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--start-afresh", action="store_true", help="begin an empty site where a lost one was")

    def execute(self, *args: Any, **options: Any) -> str | None:
        """Not in `handle`, since Django's checks come before that and would open the database."""
        try:
            with startup.reaching_database(), startup_lock.lock_site():
                startup.require_usable(start_afresh=options["start_afresh"])
                is_dry_run = options["plan"] or options["check_unapplied"]
                if not is_dry_run:
                    _back_up_first(is_targeted=bool(options["app_label"]))
                output = super().execute(*args, **options)
                if not is_dry_run:
                    startup.mark_folder()
                    data_folder.remove_scratch_copies(settings.DATA_DIR)
                return output
        except BackupError as error:
            raise CommandError(f"The database was not upgraded, since its backup failed. {error}") from error
        except OSError as error:
            raise CommandError(f"{error.filename} cannot be written: {error.strerror}.") from error


def _back_up_first(*, is_targeted: bool) -> None:
    if database.is_missing():
        setting_aside.set_aside_orphaned_log()
        return
    schema = Schema(connections[DEFAULT_DB_ALIAS])
    if not schema.is_empty and (schema.is_behind or is_targeted):
        storage.save_before_migration()
