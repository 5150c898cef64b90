"""Copying SQLite files. They are opened by path: SQLite refuses the URI of a network path."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from rules.refusal import Refusal

# Sign-ins and recovery codes are made with the secret key, and a guest has no other way in.
KEY_TABLE = "wardrum_secret_key"
HEADER = b"SQLite format 3\0"
# The byte of the header that is 2 in a database with a write-ahead log, and 1 in any other.
JOURNAL_KIND = 18
TRIES = 5


def copy_open(source: Path, target: Path) -> None:
    """One transaction on each side, so either may be in use."""
    source.stat()  # SQLite would make a missing one.
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        new.execute("PRAGMA fullfsync=ON")
        old.backup(new)


def can_open(file: Path) -> bool:
    """Even to read it, SQLite has to write beside it, which a full or read-only disk forbids."""
    try:
        with closing(sqlite3.connect(file)) as database:
            database.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.OperationalError:
        return False
    return True


def copy_closed(source: Path, target: Path) -> None:
    """Byte for byte, with the journal that holds its latest writes. Nothing is written beside it.

    Never for a database that this process has open, which would lose its locks.
    """
    source = source.resolve()
    journal = "-wal" if _has_a_log(_header(source)) else "-journal"
    parts = {source: target, Path(f"{source}{journal}"): Path(f"{target}{journal}")}

    def state() -> list[tuple[int, int]]:
        found = [part.stat() for part in parts if part.exists()]
        return [(each.st_mtime_ns, each.st_size) for each in found]

    for _ in range(TRIES):
        before = state()
        for part, copy in parts.items():
            if part.exists():
                shutil.copyfile(part, copy)
            else:
                copy.unlink(missing_ok=True)
        if state() == before:
            return
    raise Refusal(f"{source} keeps changing. Stop the Wardrum that uses it, or use its `backup`.")


def key_of_backup(file: Path) -> str | None:
    """None for any other file, a live database included."""
    header = _header(file)
    if not header.startswith(HEADER) or _has_a_log(header):
        return None
    try:
        with closing(sqlite3.connect(file)) as backup:
            return str(backup.execute(f"SELECT max(key) FROM {KEY_TABLE}").fetchone()[0])
    except sqlite3.DatabaseError:
        return None


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(JOURNAL_KIND + 1)


def _has_a_log(header: bytes) -> bool:
    return header[JOURNAL_KIND:] == b"\2"
