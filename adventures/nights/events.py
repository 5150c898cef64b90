"""What happened in a stretch of the log, read from its entries' changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.log import lines
from campaigns.models import Entry, Tracked


@dataclass(frozen=True)
class Change:
    pk: int
    before: dict[str, Any]
    after: dict[str, Any]
    added: bool = False

    def rise(self, column: str) -> int:
        return int(self.after.get(column, 0) - self.before.get(column, 0))


@dataclass(frozen=True)
class Event:
    """An entry of the log."""

    id: int
    # The first line that players read. Empty for a secret.
    told: str
    by_model: dict[str, list[Change]]

    def changes(self, model: type[Tracked]) -> list[Change]:
        return self.by_model.get(model._meta.label_lower, [])


def between(campaign_id: int, after: int, last: int) -> tuple[list[Event], list[Event]]:
    """Those that stand, and then all of them, with the undone and their undoing."""
    log = Entry.objects.filter(campaign=campaign_id)
    stretch = log.filter(pk__gt=after, pk__lte=last)
    first_move: dict[int, str] = {}
    last_move: dict[int, str] = {}
    moves = stretch.filter(targets__isnull=False).order_by("pk")
    move_ids = set()
    for pk, kind, targets in moves.values_list("pk", "kind", "targets"):
        move_ids.add(pk)
        for target in targets or ():
            first_move.setdefault(target, kind)
            last_move[target] = kind
    # One that was undone when the last night ended, and has been redone since, is tonight's.
    redone = [pk for pk, kind in first_move.items() if pk <= after and kind == Entry.Kind.REDO]
    everything = [*_events(log.filter(pk__in=redone)), *_events(stretch)]
    standing = [
        event
        for event in everything
        if event.id not in move_ids and last_move.get(event.id) != Entry.Kind.UNDO
    ]
    return standing, everything


def _events(entries: QuerySet[Entry]) -> Iterator[Event]:
    for pk, told, changes in entries.order_by("pk").values_list("pk", "player_lines", "changes"):
        by_model: dict[str, list[Change]] = {}
        for ref, change in changes.items():
            label, _, row = ref.partition(":")
            by_model.setdefault(label, []).append(Change(int(row), **change))
        yield Event(pk, lines.plain(told[0]) if told else "", by_model)
