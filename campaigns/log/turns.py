"""Folding passing turns into one line.

It goes by what each reader is told, so a turn that hides a secret looks like any other to a player.
"""

import json
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from campaigns.log import lines
from campaigns.log.recent import RecentEntry
from rules.time import time_of_day

A_TURN_PASSES = "A turn passes."


class FoldedEntries(NamedTuple):
    """One entry, or several empty turns in a row, the newest first."""

    entries: list[RecentEntry]
    undone: bool


def fold(
    newest_first: Iterable[RecentEntry],
    text_of: Callable[[RecentEntry], str],
    undone: Container[int],
) -> Iterator[FoldedEntries]:
    def likeness(entry: RecentEntry) -> tuple[int | None, bool]:
        return None if _is_an_empty_turn(text_of(entry)) else entry.id, entry.id in undone

    for (_, is_undone), alike in groupby(newest_first, likeness):
        yield FoldedEntries(list(alike), is_undone)


def summed_up(run: FoldedEntries) -> str:
    """As JSON, like an entry's own lines."""
    said = f"{len(run.entries):,} turns pass, to {time_of_day(run.entries[0].clock)}."
    return json.dumps([[["", said]]])


def _is_an_empty_turn(text: str) -> bool:
    return A_TURN_PASSES in text and _says_no_more(text)


@lru_cache(maxsize=4096)
def _says_no_more(text: str) -> bool:
    first, *rest = map(lines.plain, json.loads(text))
    return first == A_TURN_PASSES and all(
        line.startswith("Wandering check") and line.endswith("Nothing.") for line in rest
    )
