"""Builds the wheel, installs it far from the checkout, and uses it as a GM would.

python -m scripts.trials.wheel          # the files as they are
python -m scripts.trials.wheel --git    # the last commit, by its git URL
"""

import os
import re
import secrets
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import sleep

from .browser import Browser

ROOT = Path(__file__).resolve().parents[2]
_GAME = str(ROOT / "tests/games/action-earn-gold.json")


class Installed:
    def __init__(self, folder: Path, *, from_git: bool) -> None:
        self.folder, self.data = folder, folder / "data"
        self.programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        own = ("ROOKERY_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")  # never the real site, nor the checkout's code
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        self.environment["ROOKERY_DATA"] = str(self.data)
        venv.create(folder / "venv", with_pip=True)
        if not from_git:
            self.run("pip", "wheel", "--quiet", "--no-deps", str(ROOT))
        self.run("pip", "install", "--quiet", f"git+{ROOT.as_uri()}" if from_git else str(*folder.glob("*.whl")))

    def run(self, program: str, *args: str) -> str:
        command = [str(self.programs / program), *args]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)

    @contextmanager
    def serving(self, *flags: str) -> Iterator[str]:
        """Gives what the server printed on starting."""
        command = [str(self.programs / "rookery"), "serve", "--port", "0", *flags]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                printed = ""
                while "Ctrl+C" not in printed and (line := server.stdout.readline()):
                    printed += line
                yield printed
            finally:
                server.terminate()


def _found(pattern: str, text: str) -> re.Match[str]:
    return re.search(pattern, text) or sys.exit(f"Expected {pattern!r} in:\n{text}")


def _try_commands(installed: Installed) -> None:
    _found(r"\n  serve ", installed.run("rookery", "--help"))
    _found(r"^Rookery \d", installed.run("rookery", "--version"))
    _found(r'"treasury"', installed.run("rookery", "play", _GAME, "--json"))
    _found(r"over 20 runs", installed.run("rookery", "forecast", _GAME, "--runs", "20"))
    if installed.data.exists():
        sys.exit("A command that needs no data made the data folder.")


def play_a_week(gm: Browser) -> None:
    gm.go("/start/new/").submit("/start/new/", focus="loyalty")
    campaign = _found(r"/c/\d+/", gm.url)[0]
    gm.go(f"{campaign}orders/new/recruit_supporters/").submit("/recruit_supporters/")
    gm.go(f"{campaign}orders/").expect(rf"{campaign}orders/\d+/")
    for _ in range(600):
        if forecast := gm.fetch(f"{campaign}forecast/", headers={"HX-Request": "true"})[1]:
            break
        sleep(0.1)
    _found(r"(?i)supporters", forecast)
    gm.go(campaign).submit("/run/", span="week")
    for _ in range(100):  # an unused action or an event stops the week with a question
        if "Resolving week 2" in gm.text:
            break
        choices = re.findall(r'<button[^>]* name="choice" value="([^"]*)"', gm.text)
        gm.submit("/answer/", **({"choice": choices[0]} if choices else {"how": "roll", "bonus": "0"}))
    gm.expect("Resolving week 2")
    for address in set(re.findall(r'"(/static/[^"]+)"', gm.text)):
        _found(r"\.[0-9a-f]{12}\.", address)
        gm.fetch(address)
    gm.go(f"{campaign}chronicle/1/").expect("Recruit Supporters")


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="rookery-wheel-", ignore_cleanup_errors=True) as folder:
        installed = Installed(Path(folder), from_git="--git" in sys.argv)
        _try_commands(installed)
        with installed.serving() as printed:
            link, password = _found(r"http\S+/setup/\S+", printed)[0], secrets.token_hex(12)
            play_a_week(Browser(link).go(link).submit(username="gm", password1=password, password2=password))
        with installed.serving("--demo") as printed:
            name, password = _found(r"GM: (\S+) / (\S+)", printed).groups()
            gm = Browser(_found(r"http\S+", printed)[0]).go("/login/").submit(username=name, password=password)
            gm.go("/c/1/").expect("Week 13")
    print("The installed Rookery ran its commands, played a week and served the demo.")


if __name__ == "__main__":
    main()
