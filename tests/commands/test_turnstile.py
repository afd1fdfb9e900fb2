import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns.management import turnstile
from campaigns.management.turnstile import Turnstile
from tests.commands.running import PATIENCE


def test_a_slow_request_holds_up_nobody():
    inside, may_leave = threading.Event(), threading.Event()

    def application(environ, start_response):
        if environ["slow"]:
            inside.set()
            assert may_leave.wait(PATIENCE)
        return [b"done"]

    gate = Turnstile(application)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(gate, {"slow": True}, None)
        assert inside.wait(PATIENCE)
        assert gate({"slow": False}, None) == [b"done"]
        may_leave.set()
        assert slow.result() == [b"done"]


def test_quick_requests_go_in_one_at_a_time_even_after_a_failure(monkeypatch):
    monkeypatch.setattr(turnstile, "SLOW", PATIENCE)
    inside, crowds = [], []

    def application(environ, start_response):
        inside.append(environ["number"])
        threading.Event().wait(0.002)
        crowds.append(len(inside))
        return [inside.pop()]

    gate = Turnstile(application)
    with pytest.raises(KeyError):
        gate({}, None)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: gate({"number": number}, None), range(20)))
    assert crowds == [1] * 20
