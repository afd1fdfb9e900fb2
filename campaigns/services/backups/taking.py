"""One moment of the site, taken while it runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, Error, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from campaigns.services.backups import container, scratch
from campaigns.services.backups.container import BackupError
from campaigns.services.backups.copying import LOGINS, replace_rows
from campaigns.services.backups.schema import Schema
from campaigns.services.snapshot import snapshot


def take(path: Path) -> None:
    """It changes nothing, so a database that is not yet migrated is saved as it is."""
    site, taken = connections[DEFAULT_DB_ALIAS], timezone.now()
    try:
        if Schema(site).is_empty:
            raise BackupError(f"There is no site in the database {site.settings_dict['NAME']}.")
        with scratch.database() as (copy, file):
            if site.vendor == "sqlite":
                _copy_pages(site, copy)
            else:
                _copy_rows(site, copy)
            copy.close()
            container.pack(file, path, taken)
    except OSError as error:
        raise BackupError(f"{path} cannot be written: {error.strerror}.") from error
    except (Error, sqlite3.Error) as error:
        raise BackupError(f"The database cannot be copied: {str(error).strip().splitlines()[0]}.") from error


def _copy_pages(site: BaseDatabaseWrapper, copy: BaseDatabaseWrapper) -> None:
    copy.ensure_connection()
    # On a connection of its own, since SQLite will not copy from one that holds the write lock, as a restore's does.
    with closing(sqlite3.connect(site.settings_dict["NAME"])) as source:
        source.backup(copy.connection)
    scratch.require_sound(copy)  # or bad backups would push out the good ones
    with copy.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode=DELETE")
        if LOGINS in copy.introspection.table_names():
            cursor.execute(f"DELETE FROM {LOGINS}")
        cursor.execute("VACUUM")  # what was deleted lingers in free pages


def _copy_rows(site: BaseDatabaseWrapper, copy: BaseDatabaseWrapper) -> None:
    with snapshot():
        schema = Schema(site)
        if schema.is_newer:
            raise BackupError("This database belongs to a newer Rookery. Take the backup with that one.")
        scratch.migrate(copy, schema.latest)
        with transaction.atomic(copy.alias):
            replace_rows(schema.models, site, copy)
