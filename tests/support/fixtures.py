"""Fixtures for tests in any folder: a campaign with a player, and data folders for real processes."""

import os
import shutil
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.support.pages import client_of
from tests.support.running import serving
from tests.support.table import Table


@pytest.fixture(scope="session")
def _prepared_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    with serving(folder):
        pass
    return folder


@pytest.fixture
def data(_prepared_data, tmp_path):
    """A data folder of this test's own, as a first start leaves it: migrated, with static files and no account."""
    return shutil.copytree(_prepared_data, tmp_path / "data")


@pytest.fixture(scope="session")
def shared_server(_prepared_data, tmp_path_factory):
    """`serve` with no flag, variable or account. It outlives the test, which must change nothing in it."""
    folder = shutil.copytree(_prepared_data, tmp_path_factory.mktemp("shared") / "data")
    with serving(folder, patience=None) as server:
        yield server


@pytest.fixture
def database_url(transactional_db):
    """As DATABASE_URL, it lets another process into the tests' own database."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    parts = urlsplit(os.environ["DATABASE_URL"])
    return f"postgres://{parts.netloc}/{name}?{parts.query}"


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def gm(table):
    return client_of(table.gm)


@pytest.fixture
def user(table):
    return table.player("Isolde")


@pytest.fixture
def player(user):
    return client_of(user)


@pytest.fixture
def undelayed(monkeypatch):
    """For tests of who is told what: a notice goes at once, even to someone who has just acted."""
    monkeypatch.setattr("campaigns.notifications.presence.DELAY", timedelta())
