"""The tools that an action is handed: every change it makes, and all it says, is recorded."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from campaigns import raw_sql
from campaigns.limits import RowCounter
from campaigns.log import lines
from campaigns.log.lines import Line, Part
from campaigns.models import Entry, GameRow, Member, Tracked
from rules.dice import TableDice
from rules.refusal import Refusal

Row = TypeVar("Row", bound=GameRow)
LAST = sys.maxsize

# True while the runner itself is writing. The tests fail any write to play state without it.
writing: ContextVar[bool] = ContextVar("writing", default=False)


@contextmanager
def own_write() -> Iterator[None]:
    token = writing.set(True)
    try:
        yield
    finally:
        writing.reset(token)


class Stale(Refusal):
    """The action was chosen on a page that has since changed."""


class Act:
    def __init__(self, me: Member, dice: TableDice) -> None:
        self.me = me
        self.campaign = me.campaign
        self.dice = dice
        self.kind = Entry.Kind.ACTION
        self.targets: list[int] | None = None
        self.quiet = False
        self.lines: list[Line] = []
        self.player_lines: list[Line] | None = None
        # By row: {"before": {...}, "after": {...}}, and "added" for a new one.
        self.changes: dict[str, dict[str, Any]] = {}
        self.used: set[str] = set()
        self.written: list[Tracked] = []
        self._tally = RowCounter()

    def add(self, model: type[Row], **fields: Any) -> Row:
        row = model(campaign=self.campaign, **fields)
        self._tally.admit(row)
        with own_write():
            raw_sql.insert(row)
        self._note_write(row, {})
        self.changes[row.ref] = {
            "added": True,
            "before": {"archived": True},
            "after": {"archived": False},
        }
        self._use_related(row, _references(type(row)))
        return row

    def change(self, row: Tracked, **fields: Any) -> bool:
        """Set fields on a row read during this action. Returns whether any of them differed."""
        assert not row.read_only, "Pages share this row. Read it again inside the action."
        columns = [row.field(name).attname for name in fields]
        before = {column: getattr(row, column) for column in columns}
        for name, value in fields.items():
            setattr(row, name, value)
        after = {c: getattr(row, c) for c in columns if getattr(row, c) != before[c]}
        if not after:
            return False
        with own_write():
            raw_sql.update(row, after)
        self._note_write(row, before)
        change = self.changes.setdefault(row.ref, {"before": {}, "after": {}})
        change["before"] = {column: before[column] for column in after} | change["before"]
        change["after"] |= after
        self._use_related(row, after)
        return True

    def remove(self, row: Tracked) -> None:
        self.change(row, archived=True)

    def say(self, *parts: Part, secret: bool = False, at: int = LAST) -> None:
        """Add a line to the log. The first one is the action's name on the Undo button."""
        spans = lines.spans(parts)
        self.used |= {span.ref for span in spans if span.ref}
        self.tell(lines.for_gm(spans), None if secret else lines.for_players(spans), at)

    def tell(self, gm: Line, players: Line | None, at: int = LAST) -> None:
        self.lines.insert(at, gm)
        if players is not None:
            self.player_lines = self.player_lines or []
            self.player_lines.insert(at, players)

    def show(self) -> None:
        """Refresh the players' pages even if the log tells them nothing."""
        self.player_lines = self.player_lines or []

    def _note_write(self, row: Tracked, before: dict[str, Any]) -> None:
        self.written.append(row)
        row.times_changed += 1
        if isinstance(row, GameRow):
            self.campaign.snapshot.note_write(row, before)
            self.campaign.times_changed += 1  # A memo that takes it may read its snapshot.

    def _use_related(self, row: Tracked, columns: Iterable[str]) -> None:
        labels = _references(type(row))
        for column in columns:
            if column in labels and (pk := getattr(row, column)):
                self.used.add(f"{labels[column]}:{pk}")


@cache
def _references(model: type[Tracked]) -> dict[str, str]:
    """Its columns that point at game rows, each with the label of that model."""
    targets = {field.attname: field.related_model for field in model._meta.fields}
    return {
        column: target._meta.label_lower
        for column, target in targets.items()
        if isinstance(target, type) and issubclass(target, GameRow)
    }
