"""What format 1 left in the data folder."""

import shutil
from pathlib import Path


def was_served(folder: Path) -> bool:
    """Such a folder has no marker, but `serve` collected its static files there."""
    return any(folder.glob("static/*/.complete"))


def remove_scratch_copies(folder: Path) -> None:
    """The copies of the database that a killed backup or restore left."""
    for copy in folder.glob("scratch-????????/rookery.sqlite3"):
        shutil.rmtree(copy.parent, ignore_errors=True)
