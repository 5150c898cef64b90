"""Values that are kept for a while, where every worker and every server finds them.

On PostgreSQL they are rows of a table. Beside a SQLite database they have a file of their own,
so that a large upload never holds play's write lock. No backup or export carries them.

A key is a path, such as "forecast/7/ab12", so that those with one beginning go together.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, transaction

FILE = "temporary.sqlite3"
DAY = 24 * 60 * 60
TABLE = "campaigns_temporary"
COLUMNS = "key TEXT PRIMARY KEY, expires REAL, number INTEGER, value BLOB"
BEGINS = "substr(key, 1, length(%s)) = %s"

# Runs a statement with its values, and returns the cursor.
Execute = Callable[..., Any]


def put(key: str, value: bytes, seconds: float) -> None:
    with _transaction() as execute:
        execute(
            f"INSERT INTO {TABLE} (key, expires, number, value) VALUES (%s, %s, 0, %s) "
            "ON CONFLICT (key) DO UPDATE SET expires = excluded.expires, value = excluded.value",
            *(key, time.time() + seconds, value),
        )


def replace(key: str, value: bytes, seconds: float) -> bool:
    """Like `put`, except that what has been deleted stays so. Returns whether it was there."""
    with _transaction() as execute:
        update = f"UPDATE {TABLE} SET expires = %s, value = %s WHERE key = %s"
        return bool(execute(update, time.time() + seconds, value, key).rowcount)


def get(key: str) -> bytes | None:
    with _transaction() as execute:
        select = f"SELECT value FROM {TABLE} WHERE key = %s AND expires > %s"
        row = execute(select, key, time.time()).fetchone()
    return bytes(row[0]) if row else None


def keys(beginning: str) -> list[str]:
    with _transaction() as execute:
        select = f"SELECT key FROM {TABLE} WHERE {BEGINS} AND expires > %s"
        return [key for (key,) in execute(select, beginning, beginning, time.time()).fetchall()]


def count(key: str, seconds: float, by: int = 1) -> int:
    """Add to a count, and return it. It starts again `seconds` after it began.

    The row stays locked until it has been read, so no two callers get the same number.
    """
    now = time.time()
    with _transaction() as execute:
        execute(f"DELETE FROM {TABLE} WHERE key = %s AND expires <= %s", key, now)
        execute(
            f"INSERT INTO {TABLE} (key, expires, number, value) VALUES (%s, %s, %s, %s) "
            f"ON CONFLICT (key) DO UPDATE SET number = {TABLE}.number + excluded.number",
            *(key, now + seconds, by, b""),
        )
        return int(execute(f"SELECT number FROM {TABLE} WHERE key = %s", key).fetchone()[0])


def delete(beginning: str) -> None:
    with _transaction() as execute:
        execute(f"DELETE FROM {TABLE} WHERE {BEGINS}", beginning, beginning)


def delete_expired() -> None:
    with _transaction() as execute:
        execute(f"DELETE FROM {TABLE} WHERE expires <= %s", time.time())


def file() -> Path:
    return Path(settings.DATA, FILE)


@contextmanager
def _transaction() -> Iterator[Execute]:
    with _in_a_file() if connection.vendor == "sqlite" else _in_postgres() as execute:
        yield execute


@contextmanager
def _in_postgres() -> Iterator[Execute]:
    with transaction.atomic(), connection.cursor() as cursor:

        def execute(sql: str, *values: Any) -> Any:
            cursor.execute(sql, values)
            return cursor

        yield execute


@contextmanager
def _in_a_file() -> Iterator[Execute]:
    try:
        if not file().exists():
            file().touch(mode=0o600)
        with closing(sqlite3.connect(file(), timeout=20)) as database, database:
            if not database.execute("SELECT name FROM sqlite_master").fetchall():
                database.execute("PRAGMA auto_vacuum=FULL")  # It shrinks when an upload goes.
                database.execute(f"CREATE TABLE IF NOT EXISTS {TABLE} ({COLUMNS})")
            yield lambda sql, *values: database.execute(sql.replace("%s", "?"), values)
    except sqlite3.Error as error:
        # As Django would, so that a full disk gets the usual answer.
        raise OperationalError(*error.args) from error
