"""Writers take turns at SQLite.

SQLite keeps no queue: a writer that finds it locked sleeps, ever longer, and tries again. At a busy table newcomers
overtake it until it gives up with "database is locked". Those that wait here are woken as soon as it is free.
"""

import threading
from contextlib import AbstractContextManager, nullcontext

from django.db import connection

_TURN = threading.RLock()


def turn_to_write() -> AbstractContextManager[object]:
    """Take it before the transaction begins."""
    return _TURN if connection.vendor == "sqlite" else nullcontext()
