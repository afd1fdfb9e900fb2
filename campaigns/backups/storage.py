"""The folder of backups: their names, and which are kept."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

from campaigns.backups import attempts
from campaigns.backups.container import BackupError, manifest_of
from campaigns.backups.create import create_backup, place_id, site_id
from campaigns.backups.private_files import atomic_file, remove_abandoned
from campaigns.backups.schema import Schema
from campaigns.config import startup_lock
from campaigns.models import BackupAttempt, User


class Series(NamedTuple):
    name: str
    kept: int
    period: Callable[[date], object]


class Stored(NamedTuple):
    taken: datetime
    path: Path
    site: str = ""


class Status(NamedTuple):
    last: Stored | None
    failed: BackupAttempt | None  # since then


DAILY = Series("daily", 7, lambda day: day)
WEEKLY = Series("weekly", 5, lambda day: day.isocalendar()[:2])
MONTHLY = Series("monthly", 12, lambda day: (day.year, day.month))


def save(path: Path) -> Path:
    with attempts.recorded(path):
        if path.parent == settings.BACKUPS_DIR:
            make_folder()
        create_backup(path)
    return path


def make_folder() -> None:
    try:
        settings.BACKUPS_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BackupError(f"{settings.BACKUPS_DIR} cannot be made: {error.strerror}.") from error


def save_on_request() -> Path:
    return save(stamped_path("rookery"))


def save_before_restore() -> Path:
    return save(stamped_path("before-restore"))


def save_before_migration() -> Path:
    """One for each day and state, so that a migration that fails at every restart cannot fill the disk."""
    applied = Schema(connections[DEFAULT_DB_ALIAS]).applied
    site = site_id() if ("campaigns", "0001_initial") in applied else place_id()
    paths = _numbered(f"before-upgrade-{date.today()}-from-{len(applied)}")
    return save(next(path for path in paths if not path.exists() or _site_of(path) == site))


def stamped_path(kind: str, suffix: str = ".zip") -> Path:
    return _free_path(f"{kind}-{datetime.now():%Y-%m-%d-%H%M%S}", suffix)


def take_daily_backup(today: date) -> None:
    """Take today's backup unless the site has it, and this week's and month's. An empty site gets none."""
    if not User.objects.exists() or _has_daily(today):
        return
    with attempts.failure_recorded(settings.BACKUPS_DIR), startup_lock.lock_site():
        if _has_daily(today):  # another process took it meanwhile
            return
        daily = save(_free_path(f"{DAILY.name}-{today}"))
        for series in (WEEKLY, MONTHLY):
            if series.period(today) not in map(series.period, _own_backups(series).values()):
                with atomic_file(_free_path(f"{series.name}-{today}")) as part:
                    shutil.copyfile(daily, part)
        for series in (DAILY, WEEKLY, MONTHLY):
            # One that is dated after today was taken under a wrong clock, and must not push out today's.
            past = sorted((path for path, day in _own_backups(series).items() if day <= today), reverse=True)
            for old in past[series.kept :]:
                old.unlink(missing_ok=True)


def _has_daily(today: date) -> bool:
    elsewhere = filter(attempts.is_from_elsewhere, attempts.successful())
    return today in _own_backups(DAILY).values() or any(
        f"{DAILY.name}-{today}" in attempt.path for attempt in elsewhere
    )


def _own_backups(series: Series) -> dict[Path, date]:
    """This site's backups of that series. No other file is ever removed."""
    site, found = site_id(), {}
    for path in settings.BACKUPS_DIR.glob(f"{series.name}-*.zip"):
        named = re.fullmatch(r"[a-z]+-(\d{4}-\d\d-\d\d)(-\d+)?", path.stem)
        if named and _site_of(path) == site:
            with suppress(ValueError):
                found[path] = date.fromisoformat(named[1])
    return found


def _site_of(path: Path) -> str:
    manifest = manifest_of(path)
    return manifest.site if manifest else ""


def _numbered(stem: str, suffix: str = ".zip") -> Iterator[Path]:
    yield settings.BACKUPS_DIR / f"{stem}{suffix}"
    yield from (settings.BACKUPS_DIR / f"{stem}-{number}{suffix}" for number in count(2))


def _free_path(stem: str, suffix: str = ".zip") -> Path:
    return next(path for path in _numbered(stem, suffix) if not path.exists())


def _stored() -> list[Stored]:
    """In the folder of backups, and in the usual one if ROOKERY_BACKUPS has since moved it."""
    paths = {path for folder in (settings.BACKUPS_DIR, settings.DATA_DIR / "backups") for path in folder.glob("*.zip")}
    return [Stored(manifest.taken, path, manifest.site) for path in paths if (manifest := manifest_of(path))]


def newest() -> Stored | None:
    """The one to restore. It does not read the database, which may be lost."""
    stored, place = _stored(), place_id()
    from_here = [each for each in stored if each.site.startswith(place)]
    return max(from_here or stored, key=_recency, default=None)


def _recency(backup: Stored) -> tuple[datetime, bool]:
    return backup.taken, backup.path.name.startswith(DAILY.name)  # rather than its weekly copy


def status_for(user: User) -> Status | None:
    """Only the site's owner is told."""
    if not user.is_owner or settings.DEMO:
        return None
    site = site_id()
    own = [each for each in _stored() if each.site == site]
    own += [Stored(attempt.started, Path(attempt.path)) for attempt in attempts.successful()]
    last, failed = max(own, key=_recency, default=None), attempts.last_failed()
    return Status(last, failed if failed and (not last or failed.started > last.taken) else None)


def remove_leftovers() -> None:
    """The copies of the database that a killed backup or restore has left."""
    for folder in {settings.DATA_DIR, settings.BACKUPS_DIR, *attempts.unfinished_folders()}:
        remove_abandoned(folder)
