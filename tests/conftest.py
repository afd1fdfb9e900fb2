import pytest

from campaigns.discord import transport


def _refuse():
    raise RuntimeError("No test may connect to Discord. Use the stand-in of tests/discord.")


@pytest.fixture(autouse=True, scope="session")
def _no_discord():
    """Never put back, since the sending thread could outlive the last test."""
    transport.connect = _refuse
