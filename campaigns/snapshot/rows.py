"""The rows of one campaign that have been asked for, and the lookups that found them."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain, product
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils.functional import cached_property

from campaigns import raw_sql
from campaigns.log import recent
from campaigns.models.base import GameRow

if TYPE_CHECKING:
    from django.db.models import Model

Row = TypeVar("Row", bound=GameRow)
Columns = tuple[str, ...]
Key = tuple[Any, ...]
# For each set of values that has been asked for, the ids of the rows that have them.
Index = dict[Key, frozenset[int]]


class Snapshot:
    def __init__(
        self, campaign_id: int, *, shared: bool = False, source: "Snapshot | None" = None
    ) -> None:
        """An action's `source` is what pages hold, if that is how the database stands."""
        self.campaign_id, self.shared, self._source = campaign_id, shared, source
        self._written: defaultdict[type[GameRow], set[int]] = defaultdict(set)
        self._rows: defaultdict[type[GameRow], dict[int, Any]] = defaultdict(dict)
        self._indexes: defaultdict[type[GameRow], dict[Columns, Index]] = defaultdict(dict)
        self._lock = threading.Lock()

    def filter(self, model: type[Row], **where: Any) -> list[Row]:
        """Like `model.objects.filter(campaign=…, **where).order_by("pk")`.

        It takes only `field=value` and `field__in=values`. Give a related row by its id.
        """
        return self.everything(model, archived=False, **where)

    def everything(self, model: type[Row], **where: Any) -> list[Row]:
        """Like `filter`, with archived rows too."""
        columns = _columns(model, *where)
        choices = [value if name.endswith("__in") else [value] for name, value in where.items()]
        keys = set(product(*choices))
        with self._lock:
            index = self._indexes[model].setdefault(columns, {})
            if self._source and (missing := keys.difference(index)):
                index |= self._copy_from(self._source, model, columns, missing)
            if missing := keys.difference(index):
                index |= self._load(model, columns, missing)
            ids = sorted(chain.from_iterable(map(index.__getitem__, keys)))
            return list(map(self._rows[model].__getitem__, ids))

    def with_related(self, rows: list[Row], *names: str) -> list[Row]:
        """Like `select_related`. A shared row can't follow a foreign key without it."""
        if not rows:
            return rows
        if self.shared:
            rows = [row.read_only_copy() for row in rows]
        for name in names:
            field: Any = rows[0].field(name)
            ids = {getattr(row, field.attname) for row in rows} - {None}
            related = {each.pk: each for each in self.everything(field.related_model, pk__in=ids)}
            for row in rows:
                setattr(row, name, related.get(getattr(row, field.attname)))
        return rows

    @cached_property
    def log(self) -> list[recent.RecentEntry]:
        """As far back as undo reaches, the newest first."""
        return recent.newest(self.campaign_id)

    def note_write(self, row: GameRow, before: dict[str, Any]) -> None:
        """An action has added `row`, or has changed these columns of it from these values."""
        held = self._rows[type(row)].setdefault(row.pk, row)
        if held is not row:  # The action read it a second time, through the ORM.
            before = {column: getattr(held, column) for column in before}
            for column in before:
                setattr(held, column, getattr(row, column))
            held.times_changed += 1
        self._written[type(row)].add(row.pk)
        self._file(held, before)

    def after(self, changes: Iterable[tuple[type[GameRow], int, dict[str, Any]]]) -> "Snapshot":
        """A shared copy in which these rows have these new values. Pages still hold this one."""
        after = Snapshot(self.campaign_id, shared=True)
        with self._lock:
            for model, indexes in self._indexes.items():
                after._rows[model] = self._rows[model].copy()
                after._indexes[model] = {columns: each.copy() for columns, each in indexes.items()}
        unread = defaultdict(list)
        for model, pk, values in changes:
            if held := after._rows[model].get(pk):
                after._rows[model][pk] = row = held.read_only_copy(**values)
                after._file(row, {column: getattr(held, column) for column in values})
            elif any(after._indexes[model].values()):
                unread[model].append(pk)
        # The log has only the columns that changed, and these rows may now belong in a lookup.
        for model, ids in unread.items():
            for row in after._select(model, {"id": ids}):
                after._file(row, {})
        return after

    def size(self) -> int:
        """How many rows and answers it holds."""
        with self._lock:
            answers = (index for each in self._indexes.values() for index in each.values())
            return sum(map(len, self._rows.values())) + sum(map(len, answers))

    def _load(self, model: type[GameRow], columns: Columns, keys: set[Key]) -> Index:
        """In one query, however many keys there are."""
        where = {}
        for column, values in zip(columns, map(set, zip(*keys, strict=True)), strict=True):
            where[column] = values.pop() if len(values) == 1 else list(values)
        return _index(self._select(model, where), columns, keys)

    def _known(self, model: type[GameRow], columns: Columns, keys: set[Key]) -> Index:
        """The answers that need no query: those given before, and those about a row in hand."""
        index, rows = self._indexes.get(model, {}).get(columns, {}), self._rows.get(model, {})
        answers = {key: index[key] for key in keys if key in index}
        if "id" in columns:
            for key in keys.difference(answers):
                if row := rows.get(key[columns.index("id")]):
                    answers |= _index([row], columns, {key})
        return answers

    def _copy_from(
        self, source: "Snapshot", model: type[GameRow], columns: Columns, keys: set[Key]
    ) -> Index:
        """The answers that it has. It is never made to query, as it would see unfinished writes."""
        with source._lock:
            answers = source._known(model, columns, keys)
            originals = [source._rows[model][pk] for ids in answers.values() for pk in ids]
        rows = self._rows[model]
        for row in originals:
            if row.pk not in rows:
                rows[row.pk] = row.writable_copy()
        if not (written := self._written[model]):
            return answers
        candidates = written.union(*answers.values())
        return _index(map(rows.__getitem__, candidates), columns, set(answers))

    def _select(self, model: type[GameRow], where: dict[str, Any]) -> list[GameRow]:
        """A row that is already held stays the same object."""
        ids = [value for column, value in where.items() if column == "id" or column.endswith("_id")]
        # Beside an id, the campaign would only tempt SQLite to search all of its rows.
        if not any(ids):
            where = where | {"campaign_id": self.campaign_id}
        ours = [row for row in raw_sql.select(model, where) if row.campaign_id == self.campaign_id]
        for row in ours:
            row.read_only = self.shared
        return [self._rows[model].setdefault(row.pk, row) for row in ours]

    def _file(self, row: GameRow, before: dict[str, Any]) -> None:
        """Move it from the lookups that it answered before to those that it answers now."""
        for columns, index in self._indexes[type(row)].items():
            new = _key(row, columns)
            old = tuple(before.get(column, now) for column, now in zip(columns, new, strict=True))
            if old != new and old in index:
                index[old] -= {row.pk}
            if new in index and row.pk not in index[new]:
                index[new] |= {row.pk}


def _index(rows: Iterable[GameRow], columns: Columns, keys: set[Key]) -> Index:
    found = defaultdict(list)
    for row in rows:
        found[_key(row, columns)].append(row.pk)
    answered = {key: frozenset(ids) for key, ids in found.items() if key in keys}
    return dict.fromkeys(keys, frozenset()) | answered


def _key(row: GameRow, columns: Columns) -> Key:
    return tuple(map(vars(row).__getitem__, columns))


@cache
def _columns(model: type[GameRow], *lookups: str) -> Columns:
    names = (lookup.removesuffix("__in") for lookup in lookups)
    return tuple("id" if name == "pk" else model.field(name).attname for name in names)


class NoQueriesFromSharedRows:
    """A database router. A shared row would keep what it fetched, long after that had changed."""

    def db_for_read(self, model: "type[Model]", **hints: Any) -> None:
        if getattr(row := hints.get("instance"), "read_only", False):
            raise RuntimeError(
                f"A {type(row).__name__} that pages share can't fetch its {model.__name__}. "
                "Ask the snapshot for it, or use `with_related`."
            )
