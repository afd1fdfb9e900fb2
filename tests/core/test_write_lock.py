from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import pytest
from django.db import DatabaseError, connection, transaction
from django.db.models import F

from campaigns import models
from campaigns.core import transactions
from campaigns.hosting import health
from tests.support.pages import client_of
from tests.support.table import Table

pytestmark = pytest.mark.django_db(transaction=True)


def test_writers_never_find_the_database_locked():
    table = Table()
    clients, before = [client_of(table.gm) for _ in range(6)], table.sheet.treasury

    def give(client):
        with closing(connection):
            if connection.vendor == "sqlite":
                connection.cursor().execute("PRAGMA busy_timeout=0")  # so that any wait in SQLite is an error
            values = {"figure": "treasury", "how": "by", "value": 1, "reason": "Found"}
            return client.post(table.url("adjust/"), values).status_code

    with ThreadPoolExecutor(len(clients)) as pool:
        assert set(pool.map(give, clients)) == {302}
    assert table.sheet.treasury == before + 600


@contextmanager
def this_process(table):
    with table.writing():
        yield


@contextmanager
def another_process(table):
    """It holds the database's lock, and not the one inside this process."""
    with transaction.atomic():
        models.Campaign.objects.update(revision=F("revision") + 1)
        yield


@pytest.mark.parametrize("holding", [this_process, another_process])
def test_a_write_gives_up_behind_a_stuck_one_and_the_monitor_is_told(holding, monkeypatch):
    monkeypatch.setattr(transactions, "LOCK_WAIT", 0.3)
    monkeypatch.setattr(health, "_WAIT", 0.1)
    table, is_held, may_end = Table(), Event(), Event()
    client, before = client_of(table.gm), table.sheet.treasury
    client.raise_request_exception = False
    values = {"figure": "treasury", "how": "by", "value": 1, "reason": "Found", "once": "a" * 16}

    def hold():
        with closing(connection), holding(table):
            is_held.set()
            may_end.wait(30)

    with ThreadPoolExecutor() as pool, closing(connection):
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA busy_timeout=100")
        pool.submit(hold)
        is_held.wait(30)
        refused, page, monitor = (
            client.post(table.url("adjust/"), values),
            client.get(table.url()),
            client.get("/healthz"),
        )
        may_end.set()
    assert (refused.status_code, page.status_code, monitor.status_code) == (503, 200, 503)
    assert "The site cannot use its database just now" in refused.text
    assert table.sheet.treasury == before
    assert client.get("/healthz").status_code == 200
    assert client.post(table.url("adjust/"), values).status_code == 302
    assert table.sheet.treasury == before + 100


def test_a_write_that_loops_is_ended_and_leaves_nothing(monkeypatch):
    def loop(writer):
        for _ in range(10**6):
            models.Campaign.objects.update(notepad="Half done")

    table = Table()
    monkeypatch.setattr(transactions, "MAX_WRITE_TIME", 0.2)
    with pytest.raises(DatabaseError, match="A write was stopped"):
        table.do(loop)
    assert table.state().campaign.notepad == ""
