import pytest

from tests.table import Table
from tests.views.pages import client_of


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
