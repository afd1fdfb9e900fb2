"""The secret key, made on first use and kept in the data folder."""

import os
import secrets
import tempfile
from pathlib import Path

from campaigns.config import turns


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with turns.at_folder(folder):
            if not path.exists():  # another process may have had its turn first
                _write(path)
    return path.read_text().strip()


def _write(path: Path) -> None:
    """Aside and then moved, so that a crash cannot leave half a key."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w") as stream:
        stream.write(secrets.token_urlsafe(50))
    Path(draft).replace(path)
