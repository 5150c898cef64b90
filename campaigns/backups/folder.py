"""The backups that Wardrum makes by itself, in the data folder."""

import logging
import shutil
import sqlite3
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import Error, connections
from django.utils import timezone

from campaigns.backups.saving import save
from campaigns.backups.sqlite_files import key_of_backup
from campaigns.system import key_check, temporary
from campaigns.system.private_files import DRAFT
from rules.refusal import Refusal

KEPT = 14
HOUR = 60 * 60
LAST = "last-backup"
# All that can stop a backup or a restore without being a bug.
FAILURES = (Refusal, OSError, Error, sqlite3.Error)

logger = logging.getLogger("wardrum.backups")


def path() -> Path:
    found = Path(settings.DATA, "backups")
    found.mkdir(mode=0o700, exist_ok=True)
    return found


def note_backup() -> None:
    with suppress(Error, OSError):  # A backup is good even if this can't be written.
        temporary.put(LAST, str(time.time()).encode(), 365 * temporary.DAY)


def is_ours(backup: Path) -> bool:
    """Whether this install made it. A restore can change the key, so earlier keys count."""
    if (key := key_of_backup(backup)) is None:
        return False
    earlier = Path(settings.DATA).glob("backups/before-restore-*.sqlite3")
    return key == settings.SECRET_KEY or key in map(key_of_backup, earlier)


def last_backup() -> datetime | None:
    """Of any kind, whichever server made it and wherever it went."""
    times = [file.stat().st_mtime for file in path().glob("daily-*.sqlite3")]
    if noted := temporary.get(LAST):
        times.append(float(noted))
    return datetime.fromtimestamp(max(times), UTC) if times else None


def _named(kind: str) -> Path:
    return path() / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def back_up(kind: str) -> Path:
    file = _named(kind)
    save(file)
    note_backup()
    for old in sorted(path().glob(f"{kind}-*.sqlite3"))[:-KEPT]:
        old.unlink()
    logger.info("Backed up to %s", file)
    return file


def set_aside(database: Path) -> Path:
    """Move a database that can't be read, as something may yet be saved from it."""
    file = _named("damaged")
    for suffix in ("", "-wal", "-shm"):
        if (part := database.with_name(database.name + suffix)).exists():
            part.rename(file.with_name(file.name + suffix))
    return file


def back_up_if_due() -> None:
    try:
        # Left by a crash, unless it is being written.
        for draft in [*path().glob(f"{DRAFT}*"), *settings.DATA.glob(f"{DRAFT}*")]:
            if draft.stat().st_mtime < time.time() - HOUR:
                shutil.rmtree(draft)
        if not any(path().glob(f"daily-{timezone.now():%Y-%m-%d}-*.sqlite3")):
            key_check.check()  # After a restore, the backup could get a key that no longer fits.
            back_up("daily")
    except FAILURES as error:
        logger.error("The daily backup failed, and will be tried again in an hour: %s", error)


def back_up_daily() -> None:
    """For a thread of its own. It looks every hour, as a sleeping laptop stops a long timer."""
    while True:
        back_up_if_due()
        with suppress(Error, OSError):  # They are already out of sight, and can wait an hour.
            temporary.delete_expired()
        connections.close_all()
        time.sleep(HOUR)
