"""Lets processes that start at the same moment take turns. A turn ends with its process, however that ends."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from campaigns.config.database import unpooled

_PATIENCE = 600  # seconds
_ADVISORY_KEY = int.from_bytes(b"rookery")


@contextmanager
def at_folder(folder: Path) -> Iterator[None]:
    """Through SQLite's file lock, the only one that Python has on every system."""
    try:
        lock = sqlite3.connect(folder / "startup.lock", timeout=_PATIENCE, isolation_level=None)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        sys.exit(f"The data folder {folder} cannot be written: {error}. ROOKERY_DATA moves it.")
    with closing(lock):
        yield


@contextmanager
def at_database() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with unpooled() as direct:
            direct.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_KEY])
            yield
    else:
        with at_folder(settings.DATA_DIR):
            yield
