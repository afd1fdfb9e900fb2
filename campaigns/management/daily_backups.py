"""While `serve` runs on SQLite, each day gets a backup."""

import logging
import threading
from datetime import date

from django.db import connection

from campaigns.services.backups import shelf

# It looks at the calendar and does not sleep for a day, since a laptop's timers stop while its lid is shut.
_LOOK_SECONDS = 600


def start() -> None:
    threading.Thread(target=keep_up, args=[threading.Event()], name="backups", daemon=True).start()


def keep_up(stop: threading.Event) -> None:
    while True:
        try:
            shelf.daily(date.today())
        except Exception:  # a full disk today must not end tomorrow's backups
            logging.getLogger(__name__).exception("The daily backup failed.")
        finally:
            connection.close()
        if stop.wait(_LOOK_SECONDS):
            return
