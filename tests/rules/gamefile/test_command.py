"""The `play` command."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from campaigns.management.commands.play import Command
from tests.support.build import do, encoded, game, officer, team, week

ROOT = Path(__file__).parents[3]
GAMES = sorted((ROOT / "tests" / "games").glob("*.json"))


def run(*args, out=None):
    """The exit code, and the lines printed."""
    out, code = out or io.StringIO(), 0
    try:
        call_command(Command(), *map(str, args), stdout=out)
    except SystemExit as stop:
        code = stop.code
    out.seek(0)
    return code, out.read().splitlines()


@pytest.fixture
def save(tmp_path):
    def save(file, name="game.json"):
        (tmp_path / name).write_bytes(encoded(file))
        return tmp_path / name

    return save


def test_the_examples_are_found():
    assert len(GAMES) >= 102


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_example_game(path):
    expect = json.loads(path.read_text(encoding="utf-8"))["expect"]
    code, [line] = run(path, "--json")
    assert {key: json.loads(line).get(key) for key in expect} == expect, line
    assert code == run(path)[0] == int("refused" in expect)


def test_the_text_shows_dice_modifiers_changes_and_the_closing_sheet(save):
    played = week(do("earn_gold", "A", note="At the docks"), d20=[10], draws="marketplace_boom")
    path = save(game(played, officers=[officer("Odo", "partisan", str=-1, wis=-2)], teams=[team("A")]))
    code, lines = run(path)
    assert (code, lines[0]) == (0, str(path))
    assert [line for line in lines if line.startswith("Week")] == [
        "Week 5, Upkeep",
        "Week 5, Activity",
        "Week 5, Event",
    ]
    assert "    Supporters lost: 1d6 [1] = 1" in lines
    assert "  Earn Gold: A · “At the docks”" in lines
    assert "    Security: d20 [10], Rank 4 +1, Partisan Odo −1 = 10" in lines
    assert "    Treasury: 500 gp -> 510 gp" in lines
    assert any(line.startswith("    For the GM: Add a minor") for line in lines)
    assert lines[-1].startswith("The Silver Ravens, at the start of week 6: rank 4, supporters 24, treasury 510 gp")


def test_a_refusal_in_text_follows_the_log_so_far(save):
    code, lines = run(save(game(week(do("lie_low"), do("earn_gold")))))
    assert (code, lines[-1]) == (1, "Refused, week 5, order 2: Earn Gold: Earn Gold needs a team.")
    assert "  Lie Low" in lines


@pytest.mark.parametrize(("encoding", "minus"), [("utf-8", "−"), ("cp1252", "-"), ("ascii", "-")])
def test_text_prints_in_any_encoding_and_keeps_its_signs(save, encoding, minus):
    path = save(game(name="Вороны", officers=[officer("Odo", "partisan", str=-3, wis=-3)]))
    code, lines = run(path, out=io.TextIOWrapper(io.BytesIO(), encoding))
    assert code == 0
    assert lines[-1].endswith(f"Security {minus}2")


def test_a_bad_file_does_not_stop_the_others(save, tmp_path):
    code, lines = run(save(game()), tmp_path / "absent.json", tmp_path, save(game(rank=5), "last.json"), "--json")
    first, absent, folder, last = map(json.loads, lines)
    assert (code, first["rank"], last["rank"]) == (1, 4, 5)
    assert absent["refused"] == folder["refused"] == {"week": None, "order": None}
    assert "absent.json cannot be opened" in absent["message"]


def test_a_seed_rolls_what_the_file_lacks_and_repeats(save):
    path = save(game(*[{}] * 20, teams=[team("A"), team("B")]))
    assert run(path)[0] == 1
    assert run(path, "--seed", 0)[0] == 0
    assert run(path, "--seed", 0) == run(path, "--seed", 0) != run(path, "--seed", 1)


def test_each_file_starts_from_the_seed(save):
    path = save(game({}, {}, {}))
    _, [one, other] = run(path, path, "--json", "--seed", 7)
    assert one == other


def test_a_seed_keeps_the_files_dice_and_rolls_its_missing_picks(save):
    path = save(game(week(draws="rivalry"), teams=[team("A"), team("B")]))
    result = json.loads(run(path, "--json", "--seed", 3)[1][0])
    assert (result["supporters"], result["effects"]) == (24, ["rivalry"])


def test_a_seed_does_not_excuse_dice_left_over(save):
    assert run(save(game(week(d4=[1]))), "--seed", 1)[0] == 1


def test_it_runs_from_the_shell_without_a_database(save, tmp_path):
    env = {key: value for key, value in os.environ.items() if key not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")}
    command = [sys.executable, ROOT / "manage.py", "play", save(game(week())), tmp_path / "absent.json", "--json"]
    done = subprocess.run(command, env=env | {"ROOKERY_DATA": str(tmp_path / "data")}, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (1, b"")
    assert [json.loads(line).get("week") for line in done.stdout.splitlines()] == [6, None]
    assert list(tmp_path.rglob("*.sqlite3")) == []
