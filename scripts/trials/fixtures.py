"""Makes a release's folder in tests/releases/: `python -m scripts.trials.fixtures NUMBER`.

The dice, the clock and the tokens are fixed, so the same code gives the same rows. Once a release is out, its folder
is never made again.
"""

import sys
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from .server import set_up

RELEASES = Path(__file__).resolve().parents[2] / "tests" / "releases"
NOW = datetime(2026, 1, 10, 19, 30, tzinfo=UTC)


def _now() -> datetime:
    return NOW


def main() -> None:
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit("Give the number of the release's folder.")
    folder = RELEASES / sys.argv[1]
    folder.mkdir(exist_ok=True)
    # Before the models are loaded, since their defaults hold on to `timezone.now`.
    with patch("django.utils.timezone.now", _now):
        set_up()
        from . import fixture_site  # it needs Django

        fixture_site.write(folder)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
