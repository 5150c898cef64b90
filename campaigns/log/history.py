"""Reading the log: what one person may see of it, and which actions still stand."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from campaigns import watching
from campaigns.log import lines
from campaigns.models import Entry, Member
from campaigns.queries import prepared

# How far back undo reaches.
REACH = 200
Value = TypeVar("Value")
UNDOABLE = (Entry.Kind.ACTION, Entry.Kind.ROLL)

# Apps add a function here that gives the refs of a campaign's hidden rows.
hidden_names: list[Callable[[int], Iterable[str]]] = []


class Note(NamedTuple):
    """The light part of an entry. `text` is still JSON, as most notes are never shown."""

    id: int
    member_id: int | None
    kind: str
    targets: list[int] | None
    quiet: bool
    text: str | None


@dataclass(frozen=True)
class LogItem:
    """An entry as one person reads it."""

    id: int
    lines: tuple[SafeString, ...]
    summary: str
    undone: bool = False


def last_moves(newest_first: Iterable[Note]) -> dict[int, Note]:
    """For each action that was ever undone, the latest undo or redo of it."""
    moves: dict[int, Note] = {}
    for note in newest_first:
        for target in note.targets or ():
            moves.setdefault(target, note)
    return moves


def undone_since(campaign_id: int, entry_id: int) -> set[int]:
    """Which entries from `entry_id` on are undone now, however far back that is."""
    moves = Entry.objects.filter(campaign=campaign_id, pk__gt=entry_id, targets__isnull=False)
    last = {
        target: kind
        for kind, targets in moves.order_by("pk").values_list("kind", "targets")
        for target in targets or ()
    }
    return {target for target, kind in last.items() if kind == Entry.Kind.UNDO}


@lru_cache(maxsize=4096)
def _read(text: str, hidden: frozenset[str]) -> tuple[tuple[SafeString, ...], str]:
    said = [lines.veil(line, hidden) for line in json.loads(text)]
    return tuple(map(lines.html, said)), lines.plain(said[0]) if said else ""


def _notes(column: str) -> Callable[[int], list[Any]]:
    @prepared
    def latest(campaign_id: int) -> QuerySet[Entry, Any]:
        entries = Entry.objects.filter(campaign=campaign_id).order_by("-id")
        text = Cast(column, TextField())
        return entries.values_list("id", "member", "kind", "targets", "quiet", text)[:REACH]

    return latest


_NOTES = {column: _notes(column) for column in ("lines", "player_lines")}


class History:
    """The last `REACH` entries, as `me` may see them."""

    def __init__(self, me: Member, *, shared: bool = False) -> None:
        """With `shared`, it is for a page, and reads what other pages have already fetched."""
        self.me, self._shared = me, shared
        self.column = "lines" if me.is_gm else "player_lines"

    @cached_property
    def notes(self) -> list[Note]:
        rows = _NOTES[self.column]
        return self._once("notes", lambda: list(map(Note._make, rows(self.me.campaign_id))))

    @cached_property
    def moves(self) -> dict[int, Note]:
        return self._once("moves", lambda: last_moves(self.notes))

    @cached_property
    def hidden(self) -> frozenset[str]:
        if self.me.is_gm:
            return frozenset()
        refs = (ref for veil in hidden_names for ref in veil(self.me.campaign_id))
        return self._once("hidden", lambda: frozenset(refs))

    def _once(self, name: str, work_out: Callable[[], Value]) -> Value:
        if not self._shared:
            return work_out()
        return watching.once(self.me.campaign, (name, self.column), work_out)

    def undone(self, entry_id: int) -> bool:
        return entry_id in self.moves and self.moves[entry_id].kind == Entry.Kind.UNDO

    def tell(self, entry_id: int, text: str | None) -> LogItem:
        return LogItem(entry_id, *_read(text or "[]", self.hidden), self.undone(entry_id))

    def tell_entry(self, entry: Entry) -> LogItem:
        return self.tell(entry.pk, json.dumps(getattr(entry, self.column) or []))

    def feed(self, length: int = 12) -> list[LogItem]:
        """What happened lately, newest first."""
        told = (self.tell(n.id, n.text) for n in self.notes if n.text and not n.quiet)
        latest = islice((each for each in told if each.lines), length)
        return self._once(f"feed of {length}", lambda: list(latest))

    @cached_property
    def _mine(self) -> list[Note]:
        me = self.me.pk
        return [note for note in self.notes if note.member_id == me]

    @cached_property
    def to_undo(self) -> LogItem | None:
        """My last action that still stands, and that I may take back."""
        for note in self._mine:
            if note.kind not in UNDOABLE or self.undone(note.id):
                continue
            if note.kind == Entry.Kind.ACTION or self.me.may_undo_rolls:
                return self.tell(note.id, note.text)
            break  # Undo is for one's last action, and never reaches quietly past a roll.
        return None

    @cached_property
    def to_redo(self) -> LogItem | None:
        """My last undo that still stands, unless I have done something new since."""
        for note in self._mine:
            if note.kind in UNDOABLE:
                break
            if note.kind == Entry.Kind.UNDO and self.still_undone_by(note):
                return self.tell(note.id, note.text)
        return None

    def still_undone_by(self, undo: Note) -> bool:
        return all(self.moves[target].id == undo.id for target in undo.targets or ())
