"""The data folder: an install's database, its secret key and its backups."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from campaigns.system import private_files, secret_key

SQLITE = "wardrum.sqlite3"
LOCK = "lock.sqlite3"
PRIVATE = (secret_key.NAME, "backups", "temporary.sqlite3")


class InUse(Exception):
    pass


def folder() -> Path:
    chosen = os.environ.get("WARDRUM_DATA")
    path = Path(chosen).expanduser().resolve() if chosen else user_data_path("wardrum", False)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def make_private(data: Path, *, with_sqlite: bool) -> None:
    """The folder may have been there before, open to all, and may hold more than is ours."""
    if with_sqlite and not (data / SQLITE).exists():
        with suppress(OSError):  # `check_writable` says why.
            (data / SQLITE).touch(mode=0o600)  # Its journals get the same mode.
    for path in [*data.glob(f"{SQLITE}*"), *(data / name for name in PRIVATE)]:
        with suppress(OSError):  # It isn't there, or its disk has no modes.
            path.chmod(path.stat().st_mode & 0o700)


def check_writable(data: Path) -> None:
    """SQLite opens a read-only database without complaint, and fails at the first tap."""
    try:
        with private_files.scratch_folder(data):
            pass
    except OSError as error:
        raise OSError(error.errno, error.strerror, data) from error
    for file in [*data.glob(f"{SQLITE}*"), data / LOCK]:
        if file.exists() and not os.access(file, os.W_OK):
            raise OSError(errno.EACCES, "It is read-only", file)


@contextmanager
def claim(data: Path) -> Iterator[None]:
    """Be the only server on this folder. SQLite's lock works on any system, and dies with us."""
    with closing(sqlite3.connect(data / LOCK, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise InUse from error
        yield
