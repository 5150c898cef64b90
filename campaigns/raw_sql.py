"""The SQL that every request runs. The ORM takes several times longer to build it than to run it.

It serves the runner, the snapshot, the clock, and the search for a session, its user and their
seat. All else uses the ORM.
"""

import json
from collections.abc import Callable, Collection, Iterable
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=models.Model)
Other = TypeVar("Other", bound=models.Model)
Fields = list["models.Field[Any, Any]"]

_AS_GIVEN = (
    models.BooleanField,
    models.CharField,
    models.ForeignKey,
    models.IntegerField,
    models.TextField,
)
# A value of just this type needs no preparing for such a field.
_READY: dict[type, type] = {
    models.BooleanField: bool,
    models.CharField: str,
    models.ForeignKey: int,
    models.IntegerField: int,
    models.PositiveBigIntegerField: int,
    models.PositiveIntegerField: int,
    models.PositiveSmallIntegerField: int,
    models.SmallIntegerField: int,
}
_COMPARISONS = {"lte": "<=", "gt": ">", "has_key": "?"}
_ENTRIES = """
    SELECT id, key, member_id, kind, quiet, clock,
        CAST(targets AS text), CAST(lines AS text), CAST(player_lines AS text)
"""


def select(model: type[Row], where: dict[str, Any], *, lock: bool = False) -> list[Row]:
    """The rows, archived or not, whose columns have these values, in no order.

    A list means any of its values, and `__lte`, `__gt` and `__has_key` are as in the ORM.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    on_sqlite = connection.vendor == "sqlite"
    conditions = (_condition(name, value, on_sqlite) for name, value in where.items())
    sql = f"{_select(model)} WHERE {' AND '.join(conditions)}"
    if lock and not on_sqlite:  # There, the transaction is the lock.
        sql += " FOR UPDATE"
    if on_sqlite:
        where = {n: json.dumps(v) if isinstance(v, list) else v for n, v in where.items()}
    with connection.cursor() as cursor:
        cursor.execute(sql, where)
        return [_row(model, values) for values in cursor.fetchall()]


def seat(
    member: type[Row], campaign: type[Other], campaign_id: int, user_id: int
) -> tuple[Row, Other] | None:
    """The user's seat in this campaign, and the campaign, as they were at one moment."""
    sql = f"""{_select(member, campaign)}
        WHERE campaigns_campaign.id = %s AND campaign_id = campaigns_campaign.id
        AND user_id = %s AND NOT campaigns_member.archived"""
    split = len(member._meta.fields)
    for values in _fetch(sql, [campaign_id, user_id]):
        return _row(member, values[:split]), _row(campaign, values[split:])
    return None


def _row(model: type[Row], values: tuple[Any, ...]) -> Row:
    columns, converted = _reading(model)
    row = stored_row(model, zip(columns, values, strict=True))
    for place, convert in converted:
        if values[place] is not None:
            setattr(row, columns[place], convert(values[place]))
    return row


def stored_row(model: type[Row], columns: Iterable[tuple[str, Any]]) -> Row:
    """As `from_db`, but built as a pickled row is, since `Model.__init__` is slow."""
    row = model.__new__(model)
    vars(row).update(columns)
    row._state = ModelState()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def _condition(name: str, value: Any, on_sqlite: bool) -> str:
    column, _, lookup = name.partition("__")
    if lookup == "has_key" and on_sqlite:
        return f"""json_type("{column}", '$.' || %({name})s) IS NOT NULL"""
    if lookup:
        return f'"{column}" {_COMPARISONS[lookup]} %({name})s'
    if value is None:
        return f'"{column}" IS NULL'
    if isinstance(value, bool):  # As the ORM spells it, or partial indexes wouldn't match.
        return f'"{column}"' if value else f'NOT "{column}"'
    if not isinstance(value, list):
        return f'"{column}" = %({name})s'
    # A list is one parameter, since databases limit their number.
    if on_sqlite:
        return f'"{column}" IN (SELECT value FROM json_each(%({name})s))'
    return f'"{column}" = ANY(%({name})s)'


def newest_entries(campaign_id: int, count: int) -> list[tuple[Any, ...]]:
    """The newest first, with their JSON still as text."""
    sql = f"{_ENTRIES} FROM campaigns_entry WHERE campaign_id = %s ORDER BY id DESC LIMIT %s"
    return _fetch(sql, [campaign_id, count])


def entries_before(campaign_id: int, entry_id: int, count: int) -> list[tuple[Any, ...]]:
    """The newest first."""
    sql = f"""{_ENTRIES}
        FROM campaigns_entry WHERE campaign_id = %s AND id < %s ORDER BY id DESC LIMIT %s"""
    return _fetch(sql, [campaign_id, entry_id, count])


def entries_from(campaign_id: int, entry_id: int, count: int) -> list[tuple[Any, ...]]:
    """The oldest first, and each with its changes as a further column."""
    sql = f"""{_ENTRIES}, CAST(changes AS text)
        FROM campaigns_entry WHERE campaign_id = %s AND id >= %s ORDER BY id LIMIT %s"""
    return _fetch(sql, [campaign_id, entry_id, count])


def insert(row: models.Model) -> None:
    sql, fields = _insert(type(row))
    connection = connections[DEFAULT_DB_ALIAS]
    on_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute(
            sql if on_sqlite else f'{sql} RETURNING "id"', _values(row, fields, connection)
        )
        row.pk = cursor.lastrowid if on_sqlite else cursor.fetchone()[0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: models.Model, columns: Collection[str]) -> None:
    sql, fields = _update(type(row), tuple(columns))
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, connection), row.pk])


def _fetch(sql: str, parameters: list[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def _values(row: models.Model, fields: Fields, connection: BaseDatabaseWrapper) -> list[Any]:
    values = []
    for field in fields:
        value = getattr(row, field.attname)
        is_ready = type(value) is _READY.get(type(field))
        values.append(value if is_ready else field.get_db_prep_save(value, connection))
    return values


@cache
def _select(*sources: type[models.Model]) -> str:
    tables = {f'"{model._meta.db_table}"': model._meta.fields for model in sources}
    columns = (f'{table}."{field.column}"' for table, fields in tables.items() for field in fields)
    return f"SELECT {', '.join(columns)} FROM {', '.join(tables)}"


@cache
def _reading(model: type[models.Model]) -> tuple[list[str], list[tuple[int, Callable[..., Any]]]]:
    """Its columns, and how to convert those that the driver doesn't give as the ORM would."""
    converted: list[tuple[int, Callable[..., Any]]] = []
    for place, field in enumerate(model._meta.fields):
        if isinstance(field, models.JSONField):
            converted.append((place, json.loads))
        elif isinstance(field, models.DateTimeField):
            converted.append((place, _in_utc))
        elif not isinstance(field, _AS_GIVEN):
            raise TypeError(f"Say here how to read {field}, a {type(field).__name__}.")
    return [field.attname for field in model._meta.fields], converted


def _in_utc(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@cache
def _insert(model: type[models.Model]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})', fields


@cache
def _update(model: type[models.Model], columns: tuple[str, ...]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.fields if field.attname in columns]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {settings} WHERE "id" = %s', fields
