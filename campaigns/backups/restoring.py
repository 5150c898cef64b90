"""Putting a backup in place of everything, in one transaction. A server may be running."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connections, transaction

from campaigns.backups import folder, rows, sqlite_files
from campaigns.backups.schema import Schema, check_encoding
from campaigns.backups.sqlite_files import KEY_TABLE
from campaigns.models import Campaign
from campaigns.system import key_check, private_files, secret_key, temporary
from campaigns.system.schema_lock import schema_lock
from rules.refusal import Refusal

DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


def restore(file: Path) -> tuple[Path | None, str | None]:
    """Returns where what was there has been kept, and the backup's secret key."""
    with private_files.scratch_folder(settings.DATA) as scratch:
        draft = scratch / "draft"
        sqlite_files.copy_closed(file, draft)
        key = _open(draft, file) or _key_beside(file)
        _prepare(draft, key or settings.SECRET_KEY)
        on_sqlite = connections["default"].vendor == "sqlite"
        with schema_lock():
            return (_replace_sqlite if on_sqlite else _replace_postgres)(draft), key


def _open(draft: Path, file: Path) -> str | None:
    """Check the file, and take its key out. A plain copy of a database has none."""
    with closing(sqlite3.connect(draft)) as backup, backup:
        try:
            sound = backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master")}
        except sqlite3.DatabaseError:
            sound = False
        if not sound or Campaign._meta.db_table not in tables:
            raise Refusal(f"{file} isn't a Wardrum backup, or is damaged. Nothing was changed.")
        if KEY_TABLE not in tables:
            return None
        (key,) = backup.execute(f"SELECT key FROM {KEY_TABLE}").fetchone()
        backup.execute(f"DROP TABLE {KEY_TABLE}")
        return str(key)


def _key_beside(file: Path) -> str | None:
    """For a plain database in a copy of its data folder: without it, no guest gets back in."""
    return secret_key.read(file.parent) if (file.parent / secret_key.NAME).exists() else None


def _prepare(draft: Path, key: str) -> None:
    with rows.opened(draft) as backup:
        if Schema(backup).is_behind:
            call_command("migrate", database=rows.ALIAS, verbosity=0, interactive=False)
        key_check.record(key, rows.ALIAS)
        # Open pages ignore a revision below their own. No table makes a thousand taps a second,
        # so the time in milliseconds is above any that they have seen, even from a lost database.
        now = time.time_ns() // 1_000_000
        Campaign.everything.using(rows.ALIAS).update(gm_revision=now, player_revision=now)


def _replace_sqlite(draft: Path) -> Path | None:
    live = Path(connections["default"].settings_dict["NAME"])
    kept = None
    if live.exists() and live.stat().st_size:
        try:
            kept = folder.back_up("before-restore")
            _retire_ids(live, draft)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in DAMAGED:
                raise
            kept = folder.set_aside(live)
    live.touch(mode=0o600)
    sqlite_files.copy_open(draft, live)
    temporary.file().unlink(missing_ok=True)  # Its ids may now be other people's.
    return kept


def _retire_ids(live: Path, draft: Path) -> None:
    """An open page may point at a row made since the backup, so no new row may take its id."""
    with closing(sqlite3.connect(live)) as old, closing(sqlite3.connect(draft)) as new, new:
        if not old.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchone():
            return
        used = dict(new.execute("SELECT name, seq FROM sqlite_sequence"))
        for name, last in old.execute("SELECT name, seq FROM sqlite_sequence"):
            used[name] = max(last, used.get(name, 0))
        new.execute("DELETE FROM sqlite_sequence")
        new.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", used.items())


def _replace_postgres(draft: Path) -> Path | None:
    live = connections["default"]
    check_encoding(live)
    try:
        schema = Schema(live)
    except Refusal:
        raise Refusal("A newer Wardrum uses this database. Restore into an empty one.") from None
    kept = folder.back_up("before-restore") if schema.applied else None
    if schema.is_behind:
        call_command("migrate", verbosity=0, interactive=False)
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    with rows.opened(draft) as backup, transaction.atomic(), live.cursor() as cursor:
        # Writers wait. Not TRUNCATE, which would show a backup under way empty tables.
        cursor.execute(f"LOCK {', '.join(tables)} IN EXCLUSIVE MODE")
        for model, table in zip(models, tables, strict=True):
            cursor.execute(f"DELETE FROM {table}")
            rows.copy(model, backup, live)
            if model._meta.auto_field:
                # Never backwards, for the reason that `_retire_ids` gives.
                cursor.execute(
                    f"SELECT setval(ids, GREATEST(nextval(ids), (SELECT max(id) FROM {table}))) "
                    "FROM pg_get_serial_sequence(%s, 'id') AS ids",
                    [table],
                )
    return kept
