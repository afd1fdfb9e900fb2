"""The secret key, made on first use and kept in the data folder."""

import os
import secrets
import tempfile
from pathlib import Path


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Written aside and then moved, so that a crash cannot leave half a key.
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w") as stream:
            stream.write(secrets.token_urlsafe(50))
        Path(draft).replace(path)
    return path.read_text().strip()
