"""Writing a backup while people play."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from campaigns.backups import rows, sqlite_files
from campaigns.backups.schema import Schema
from campaigns.backups.sqlite_files import KEY_TABLE
from campaigns.system import private_files, temporary


def save(file: Path) -> None:
    """Write everything as it stood at one moment. `file` appears whole, or not at all."""
    with private_files.replacing(file) as draft:
        write(draft)


def write(draft: Path, *, unopened: bool = False) -> None:
    """`unopened` promises that this process has no connection to the database."""
    live = connections["default"]
    database = Path(live.settings_dict["NAME"])
    if live.vendor != "sqlite":
        _copy_postgres(draft)
    elif unopened and not sqlite_files.can_open(database):
        sqlite_files.copy_closed(database, draft)
    else:
        sqlite_files.copy_open(database, draft)
    with closing(sqlite3.connect(draft)) as copy, copy:
        copy.execute("PRAGMA journal_mode=DELETE")
        # A backup that was put in the database's place by hand still has its key.
        copy.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")
        copy.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS key", [settings.SECRET_KEY])


def _copy_postgres(draft: Path) -> None:
    live = connections["default"]
    with transaction.atomic(), rows.opened(draft) as copy:
        with live.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        apps = Schema(live).apps
        history: type[Model] = MigrationRecorder.Migration
        with copy.schema_editor() as editor:
            for model in [history, *apps.get_models()]:
                editor.create_model(model)
        with transaction.atomic(rows.ALIAS):
            for model in [history, *apps.get_models(include_auto_created=True)]:
                if model._meta.db_table != temporary.TABLE:
                    rows.copy(model, live, copy)
