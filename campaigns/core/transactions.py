"""A read sees one moment. A write happens wholly or not at all, and once, however often it is sent."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta
from time import monotonic
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import DatabaseError, IntegrityError, OperationalError, connection, transaction
from django.utils import timezone

from campaigns.models import Receipt

LOCK_WAIT = 10  # seconds. A page sends its form again after 15
MAX_WRITE_TIME = 60  # seconds, far more than any write to a campaign needs
_KEPT = timedelta(days=30)


class _WriteLock:
    """SQLite keeps no queue: a writer that finds it locked sleeps and tries again, and at a busy table others overtake
    it until it gives up. A thread that waits for this lock is woken as soon as it is free.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._taken: float | None = None

    @contextmanager
    def hold(self, wait: float) -> Iterator[None]:
        # Behind a write that is stuck nobody waits, or waiting writes would use up the threads that serve pages.
        taken = self._taken
        is_stuck = taken is not None and monotonic() - taken > LOCK_WAIT
        if not self._lock.acquire(timeout=0 if is_stuck else wait):
            raise OperationalError("Another write has held the lock for too long.")
        outer = self._taken
        self._taken = outer or monotonic()
        try:
            yield
        finally:
            self._taken = outer
            self._lock.release()


_WRITE_LOCK = _WriteLock()


def write_lock(wait: float | None = None) -> AbstractContextManager[None]:
    """Take it before the transaction begins. Raises OperationalError if it does not come free in time."""
    return _WRITE_LOCK.hold(LOCK_WAIT if wait is None else wait) if connection.vendor == "sqlite" else nullcontext()


def time_limit() -> AbstractContextManager[None]:
    """Ends a write that a fault has sent into a loop, so that it does not keep the lock until the server restarts."""
    began = monotonic()

    def check(execute: Callable[..., object], *query: object) -> object:
        if monotonic() - began > MAX_WRITE_TIME:
            # Not an OperationalError, or the page would send the same form again and again.
            raise DatabaseError(f"A write was stopped after {MAX_WRITE_TIME} seconds.")
        return execute(*query)

    return connection.execute_wrapper(check)


@contextmanager
def snapshot() -> Iterator[None]:
    """Many reads that see one moment, and hold up no writer. Inside a transaction, it sees what that one sees."""
    connection.ensure_connection()
    if connection.in_atomic_block or (connection.vendor == "sqlite" and connection.connection.in_transaction):
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take SQLite's write lock
            try:
                yield
            finally:
                connection.rollback()


class RepeatedError(Exception):
    """A write with this token is already saved."""

    def __init__(self, next_url: str) -> None:
        self.next_url = next_url


class LoggedOutError(Exception):
    """The login ended while its write was waiting, as it does in a restore."""


class SentForm(NamedTuple):
    """What a write knows of the request that asked for it."""

    token: str = ""  # for one use
    session_key: str = ""
    next_url: str = ""  # where a repeat is led, unless the write says otherwise


NO_FORM = SentForm()


@contextmanager
def write_once(form: SentForm = NO_FORM) -> Iterator[Receipt]:
    """One transaction. A repeat of the token is led to the `next_url` that the block leaves on the receipt."""
    receipt, is_recorded = Receipt(digest=form.token, next_url=form.next_url), False
    try:
        with write_lock(), transaction.atomic():
            _wait_for_restore(form.session_key)
            if form.token:
                receipt.save(force_insert=True)  # a repeat waits here for the first, and then fails
            is_recorded = True
            yield receipt
            if form.token and receipt.next_url != form.next_url and not transaction.get_rollback():
                receipt.save(update_fields=["next_url"])
    except IntegrityError:
        if is_recorded:
            raise
        raise RepeatedError(Receipt.objects.get(digest=form.token).next_url) from None


def _wait_for_restore(session_key: str) -> None:
    """A restore locks the table of sessions first, so every write waits here for one that is under way."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # for this transaction alone, since PgBouncer shares the connection
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [f"{LOCK_WAIT}s"])
    is_logged_in = Session.objects.select_for_update().filter(pk=session_key).exists()
    if session_key and not is_logged_in:
        raise LoggedOutError


def delete_old_receipts() -> None:
    Receipt.objects.filter(created__lt=timezone.now() - _KEPT).delete()
