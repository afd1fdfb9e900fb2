"""The SQLite database inside a backup, while it is being filled or read."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from campaigns.services.backups.container import BackupError


@contextmanager
def database() -> Iterator[tuple[BaseDatabaseWrapper, Path]]:
    """An empty one. It is in the data folder, which is private, and on a disk where the system's may be in memory."""
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=settings.DATA_DIR) as folder:
        path = Path(folder, "rookery.sqlite3")
        alias = path.parent.name  # a restore has two open at once
        config = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": path,
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},  # a crash throws it away in any case
        }
        config = connections.configure_settings({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
        connections[alias] = scratch = DatabaseWrapper(config, alias)
        try:
            yield scratch, path
        finally:
            scratch.close()
            del connections[alias]


def migrate(scratch: BaseDatabaseWrapper, targets: Iterable[tuple[str, str]] | None = None) -> None:
    """As far as `targets`, or else all the way."""
    executor, site = MigrationExecutor(scratch), connections[DEFAULT_DB_ALIAS]
    # A data migration that names no database must not reach the site's. This holds for one thread only.
    connections[DEFAULT_DB_ALIAS] = scratch
    try:
        executor.migrate(executor.loader.graph.leaf_nodes() if targets is None else list(targets))
    finally:
        connections[DEFAULT_DB_ALIAS] = site


def require_sound(scratch: BaseDatabaseWrapper) -> None:
    with scratch.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)")
        if (verdict := cursor.fetchone()[0]) != "ok":
            raise BackupError(f"The database is damaged: {verdict.splitlines()[-1]}.")
