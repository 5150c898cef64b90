"""Inserting many rows with all the work done beforehand, so that the write lock is brief."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from campaigns.act import own_write
from campaigns.exports.catalogue import Model
from campaigns.exports.shapes import Values

# SQLite takes 32,766 in a statement, and PostgreSQL twice that.
MOST_PARAMETERS = 10_000


@transaction.atomic
def reserve_ids(counts: dict[Model, int]) -> dict[Model, Sequence[int]]:
    """So many ids for each model, in rising order, which no other row will be given."""
    reserve = _reserve_in_sqlite if connection.vendor == "sqlite" else _reserve_in_postgres
    with connection.cursor() as cursor:
        return {model: reserve(cursor, model._meta.db_table, n) for model, n in counts.items()}


def _reserve_in_sqlite(cursor: Any, table: str, count: int) -> Sequence[int]:
    cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
    last = cursor.fetchone()[0] or 0
    cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
    cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last + count])
    return range(last + 1, last + count + 1)


def _reserve_in_postgres(cursor: Any, table: str, count: int) -> Sequence[int]:
    cursor.execute(
        "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s::integer)",
        [table, count],
    )
    return sorted(pk for (pk,) in cursor.fetchall())


def insert(model: Model, rows: Iterable[Values], table: str = "") -> None:
    """Each row has its id. A column that it lacks takes its default."""
    database, fields = connections[DEFAULT_DB_ALIAS], model._meta.fields
    start = f'INSERT INTO "{table or model._meta.db_table}" ({_columns(model)}) VALUES '
    blanks = f"({', '.join(['%s'] * len(fields))})"

    def stored(row: Values, field: Any) -> Any:
        value = row[field.attname] if field.attname in row else field.get_default()
        return field.get_db_prep_save(value, database)

    rows = iter(rows)
    with own_write(), database.cursor() as cursor:
        while batch := list(islice(rows, MOST_PARAMETERS // len(fields))):
            values = [stored(row, field) for row in batch for field in fields]
            cursor.execute(start + ", ".join([blanks] * len(batch)), values)


class Staging:
    """Rows waiting in temporary tables. Filling those takes no lock on the database."""

    def __init__(self) -> None:
        self._tables: dict[Model, str] = {}

    def fill(self, model: Model, rows: Iterable[Values]) -> None:
        real = model._meta.db_table
        table = self._tables[model] = f"staged_{real}"
        with connection.cursor() as cursor:
            cursor.execute(f'CREATE TEMPORARY TABLE "{table}" AS SELECT * FROM "{real}" LIMIT 0')
        insert(model, rows, table)

    def publish(self) -> None:
        """A statement to a table, in the order in which they were filled."""
        with own_write(), connection.cursor() as cursor:
            for model, table in self._tables.items():
                real, columns = model._meta.db_table, _columns(model)
                cursor.execute(f'INSERT INTO "{real}" ({columns}) SELECT {columns} FROM "{table}"')

    def close(self) -> None:
        with connection.cursor() as cursor:
            for table in self._tables.values():
                cursor.execute(f'DROP TABLE IF EXISTS "{table}"')


def _columns(model: Model) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.fields)
