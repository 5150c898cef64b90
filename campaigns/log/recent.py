"""The light part of the latest log entries, which every page reads for Undo and its feed."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from campaigns import raw_sql

# How far back undo reaches.
REACH = 200
LARGEST_BATCH = 5000


class RecentEntry(NamedTuple):
    """Its lines are still JSON, as most entries are never shown."""

    id: int
    key: str
    member_id: int | None
    kind: str
    quiet: bool
    clock: int
    targets: list[int] | None
    lines: str
    player_lines: str | None


def newest(campaign_id: int) -> list[RecentEntry]:
    return [_entry(columns) for columns in raw_sql.newest_entries(campaign_id, REACH)]


def before(campaign_id: int, entry_id: int) -> Iterator[RecentEntry]:
    """All that are older, the newest first. They are read in growing batches, as needed."""
    count = REACH
    while True:
        batch = raw_sql.entries_before(campaign_id, entry_id, count)
        yield from map(_entry, batch)
        if len(batch) < count:
            return
        entry_id, count = batch[-1][0], min(4 * count, LARGEST_BATCH)


def with_changes(campaign_id: int, first_id: int, count: int) -> list[tuple[RecentEntry, str]]:
    """So many from that entry on, the oldest first, each with its changes as JSON."""
    found = raw_sql.entries_from(campaign_id, first_id, count)
    return [(_entry(columns[:-1]), columns[-1]) for columns in found]


def _entry(columns: tuple[Any, ...]) -> RecentEntry:
    pk, key, member_id, kind, quiet, clock, targets, lines, player_lines = columns
    targets = json.loads(targets) if targets else None
    return RecentEntry(pk, key, member_id, kind, quiet, clock, targets, lines, player_lines)
