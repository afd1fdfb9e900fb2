"""What has had its time is cleared when the server starts, and daily while it runs."""

import logging
from threading import Thread
from time import sleep

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from campaigns.services import deleting

_A_DAY = 24 * 60 * 60


def sweep() -> None:
    deleting.purge()
    SessionStore.clear_expired()


def start() -> None:
    Thread(target=_daily, name="sweeper", daemon=True).start()


def _daily() -> None:
    while True:
        try:
            sweep()
        except Exception:
            logging.getLogger(__name__).exception("The sweep failed. The next is in a day.")
        finally:
            connection.close()
        sleep(_A_DAY)
