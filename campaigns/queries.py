"""Queries whose SQL is built once. Building it costs the ORM many times what running it does.

    @prepared
    def gear_of(owners: Ids) -> QuerySet[Item]:
        return Item.objects.filter(owner__in=owners)

    gear_of([3, 4])  # A list of Items

The function runs once, with a blank for each argument, so it can't branch on them. An argument
is a number, a string, a datetime, or the `Ids` for an `__in`.
"""

import inspect
import json
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Ids = Collection[int]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Blank(models.Expression):
    """Stands for an argument, in the query and then among its parameters."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=models.Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def filled(self, value: Any, connection: Any) -> Any:
        if isinstance(value, datetime):
            return connection.ops.adapt_datetimefield_value(value)
        return value


class BlankIds(Blank):
    """One parameter however many there are, so that the SQL stays the same."""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if connection.vendor == "sqlite":
            return "(SELECT value FROM json_each(%s))", [self]
        return "(SELECT unnest(%s::bigint[]))", [self]

    def filled(self, value: Any, connection: Any) -> Any:
        return json.dumps(list(value)) if connection.vendor == "sqlite" else list(value)


@dataclass(frozen=True, eq=False)
class Statement:
    sql: str
    parameters: dict[str, Any]
    converters: list[tuple[int, Callable[..., Any], Any]]
    make: Callable[[Any], Any]

    def run(self, arguments: tuple[Any, ...], connection: Any) -> list[Any]:
        parameters = {
            name: p.filled(arguments[p.position], connection) if isinstance(p, Blank) else p
            for name, p in self.parameters.items()
        }
        with connection.cursor() as cursor:
            cursor.execute(self.sql, parameters)
            found = cursor.fetchall()
        if not (reuse := _reusing.get()):
            return [self._read(columns, connection) for columns in found]
        earlier = reuse[0].get(self, {})
        rows = [earlier.get(columns) or self._read(columns, connection) for columns in found]
        reuse[1][self] = dict(zip(found, rows, strict=True))
        return rows

    def _read(self, columns: tuple[Any, ...], connection: Any) -> Any:
        values = list(columns)
        for n, convert, expression in self.converters:
            if values[n] is not None:
                values[n] = convert(values[n], expression, connection)
        return self.make(values)


# What each statement gave, by its columns as the database sent them.
Rows = dict[Statement, dict[tuple[Any, ...], Any]]
_reusing: ContextVar[tuple[Rows, Rows] | None] = ContextVar("reusing", default=None)


@contextmanager
def reusing(earlier: Rows) -> Iterator[Rows]:
    """Within this, a row that is as it was in `earlier` is the same object, so none may be changed.

    Yields what to pass the next time.
    """
    rows: Rows = {}
    token = _reusing.set((earlier, rows))
    try:
        yield rows
    finally:
        _reusing.reset(token)


def prepared(
    build: Callable[Arguments, models.QuerySet[Any, Result]],
) -> Callable[Arguments, list[Result]]:
    """For a query of models, with or without `select_related`, or a `values_list` of tuples."""
    kinds = [each.annotation for each in inspect.signature(build).parameters.values()]
    id_lists = [n for n, kind in enumerate(kinds) if kind == Ids]

    @cache
    def statement(vendor: str) -> Statement:  # An import is rehearsed on SQLite, wherever it goes.
        blanks: Any = [(BlankIds if n in id_lists else Blank)(n) for n in range(len(kinds))]
        return _compile(build(*blanks))  # type: ignore[call-arg]

    @wraps(build)
    def run(*arguments: Any) -> list[Result]:
        if not all(arguments[n] for n in id_lists):
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        return statement(connection.vendor).run(arguments, connection)

    return run  # type: ignore[return-value]


def _compile(rows: models.QuerySet[Any, Any]) -> Statement:
    compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, in_order = compiler.as_sql()
    # For SQLite, Django fills in named parameters far quicker than it rewrites nameless ones.
    parameters = {f"p{n}": each for n, each in enumerate(in_order)}
    sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in parameters)
    columns = [column for column, *_ in compiler.select]
    converters = [
        (n, convert, expression)
        for n, (chain, expression) in compiler.get_converters(columns).items()
        for convert in chain
    ]
    if rows.query.values_select:
        return Statement(sql, parameters, converters, tuple)
    width = len(compiler.klass_info["select_fields"])
    names = [column.target.attname for column in columns[:width]]
    joined = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(values: list[Any]) -> models.Model:
        row: models.Model = rows.model.from_db(DEFAULT_DB_ALIAS, names, values[:width])
        for relation in joined:
            relation.populate(values, row)
        return row

    return Statement(sql, parameters, converters, make)
