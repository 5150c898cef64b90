"""Copying every row between PostgreSQL and a SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.db import connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

ALIAS = "backup"
BATCH = 1000


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """`file` as a Django database, for this thread alone."""
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connection = ConnectionHandler({"default": {}, ALIAS: sqlite}).create_connection(ALIAS)
    connections[ALIAS] = connection
    try:
        yield connection
    finally:
        connection.close()
        del connections[ALIAS]


def copy(
    model: type[models.Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    # In SQL, since saving a model would give `auto_now` fields today's date.
    fields = model._meta.fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join("%s" for _ in fields)
    insert = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({slots})'
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
