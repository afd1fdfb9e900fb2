import socket

import pytest

from campaigns import __version__
from tests.support.running import ROOT, refusal, run

GAME = str(ROOT / "tests/games/action-earn-gold.json")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "  serve             Bring the database"),
        (["--help"], "  play              Play game files"),
        (["--version"], f"Rookery {__version__}"),
        (["serve", "--help"], "--lan"),
        (["play", GAME, "--json"], '"treasury"'),
        (["forecast", GAME, "--runs", "2"], "over 2 runs"),
    ],
)
def test_these_need_no_site(tmp_path, args, said):
    done = run(tmp_path / "data", *args, DATABASE_URL="nonsense")
    assert (done.returncode, done.stderr) == (0, "")
    assert said in done.stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("command", ["migrate", "changepassword", "runserver"])
def test_any_command_reports_an_unreachable_database(tmp_path, command):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ravens@127.0.0.1:{deaf.getsockname()[1]}/ledger"
        assert "The database ledger cannot be used" in refusal(tmp_path, command=command, DATABASE_URL=url)


def test_any_command_reports_a_damaged_database(tmp_path):
    (tmp_path / "rookery.sqlite3").write_text("Not a database. " * 100)
    assert "file is not a database" in refusal(tmp_path, "owner", command="changepassword")
