"""Background work: deadlines, catching up, notices, backups, deleting old data, and SQLite's checkpoint."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from math import inf
from time import sleep, time

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from campaigns.backups import storage
from campaigns.backups.container import BackupError
from campaigns.config import database
from campaigns.core.transactions import delete_old_receipts
from campaigns.groups.services import purge_campaigns
from campaigns.notifications.outbox import delete_old_notices
from campaigns.notifications.sender import retry_failed_mail, send_next
from campaigns.pace.due import run_next_due

_TICK = 0.5  # seconds
_PAUSE = 0.02  # between two pieces of work, so that requests get the database too
_log = logging.getLogger(__name__)


@dataclass
class Job:
    name: str
    work: Callable[[], object]  # True if it did one piece of work, and more may be waiting
    interval: float
    retry: float = 600  # the interval after a failure
    last_run: float = 0
    has_failed: bool = False

    def run_if_due(self, now: float) -> bool:
        """By the wall clock, since a laptop's timers stop while it sleeps. No error ends the loop."""
        if 0 <= now - self.last_run < (self.retry if self.has_failed else self.interval):
            return False
        self.last_run, self.has_failed = now, True
        try:
            has_more = self.work() is True
        except BackupError as error:
            _log.error("%s failed. %s", self.name, error)
        except Exception:
            _log.exception("%s failed.", self.name)
        else:
            self.has_failed = False
            return has_more
        return False


def sweep() -> None:
    storage.remove_leftovers()
    purge_campaigns()
    delete_old_receipts()
    delete_old_notices()
    SessionStore.clear_expired()


def start() -> None:
    """The outbox has a thread of its own, so that no deadline waits for a slow mail server."""
    outbox = [
        Job("Retrying e-mail", retry_failed_mail, inf, retry=10, last_run=-inf),  # once
        Job("The outbox", send_next, 0, retry=10),
    ]
    jobs = [
        Job("The pace", run_next_due, 0, retry=10),
        Job("The sweep", sweep, 24 * 60 * 60),
        # For a stop that runs no handler, as when Windows closes the console.
        Job("The checkpoint", lambda: database.checkpoint(wait=False), 2),
    ]
    if not settings.DEMO:
        jobs.append(Job("The daily backup", lambda: storage.take_daily_backup(date.today()), 60))
    threading.Thread(target=_loop, args=[jobs], name="background", daemon=True).start()
    threading.Thread(target=_loop, args=[outbox], name="outbox", daemon=True).start()


def _loop(jobs: list[Job]) -> None:
    while True:
        have_more = [job.run_if_due(time()) for job in jobs]
        connection.close_if_unusable_or_obsolete()
        sleep(_PAUSE if any(have_more) else _TICK)
