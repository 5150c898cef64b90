"""A page of the whole log, as one person may read it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice, takewhile
from typing import Any

from campaigns.log import nights, recent, turns
from campaigns.log.history import UNDOABLE, History, undone_since
from campaigns.log.nights import LogNight
from campaigns.log.recent import RecentEntry
from campaigns.log.search import Search
from campaigns.log.turns import FoldedEntries
from campaigns.models import Entry
from rules.time import time_of_day

PAGE = 60
# Folded or not, since each is on the page, waiting to be unfolded.
MOST_ENTRIES = 600
# A slip is put right from the words of so many of the newest entries.
ENTRIES_FOR_SLIPS = 3000


@dataclass(frozen=True)
class LogPage:
    # Each night that it reaches into, and that night's rows.
    parts: list[tuple[LogNight | None, list[dict[str, Any]]]]
    # Where the next page starts, if there is one.
    older: int | None
    # What was searched for instead, if the search had a slip.
    meant: str = ""


def page_of(history: History, all_nights: list[LogNight], before: int, query: str) -> LogPage:
    """A slip is supposed only when nothing in the log has the words as they were typed."""
    page = _as_typed(history, all_nights, before, query)
    if page.parts or not query or before != nights.END_OF_THE_LOG:
        return page
    newest = islice(recent.before(history.me.campaign_id, before), ENTRIES_FOR_SLIPS)
    meant = Search(query, history.hidden).corrected(filter(None, map(history.text, newest)))
    if meant != query and (instead := _as_typed(history, all_nights, before, meant)).parts:
        return replace(instead, meant=meant)
    return page


def _as_typed(history: History, all_nights: list[LogNight], before: int, query: str) -> LogPage:
    campaign_id = history.me.campaign_id
    readable: Iterator[RecentEntry] = filter(history.text, recent.before(campaign_id, before))
    search = Search(query, history.hidden)
    if query:
        readable = (entry for entry in readable if search.finds(history.text(entry)))
    found = list(islice(readable, (PAGE if query else MOST_ENTRIES) + 1))
    if not found:
        return LogPage([], None)
    undone = undone_since(campaign_id, found[-1].id)

    def runs_of(these: Iterable[RecentEntry]) -> Iterable[FoldedEntries]:
        if query:  # What it finds didn't happen in a row.
            return (FoldedEntries([entry], entry.id in undone) for entry in these)
        return turns.fold(these, history.text, undone)

    by_night = groupby(found[:MOST_ENTRIES], lambda entry: nights.holding(all_nights, entry.id))
    runs = list(islice(((night, run) for night, these in by_night for run in runs_of(these)), PAGE))
    oldest = runs[-1][1].entries[-1].id
    shown = [entry.id for entry in takewhile(lambda entry: entry.id >= oldest, found)]
    entries = Entry.objects.defer("changes", "used", "lines").in_bulk(shown)

    def row_of(run: FoldedEntries) -> dict[str, Any]:
        marked = search.lines_found(history.text(run.entries[0])) if query else []
        return _row(history, run, entries) | {"found": marked}

    parts = [
        (night, [row_of(run) for _, run in these])
        for night, these in groupby(runs, lambda pair: pair[0])
    ]
    return LogPage(parts, oldest if len(found) > len(shown) else None)


def _row(history: History, run: FoldedEntries, entries: dict[int, Entry]) -> dict[str, Any]:
    told, is_gm = history.tell_run(run), history.me.is_gm
    if len(run.entries) > 1:
        each = [_row(history, FoldedEntries([entry], run.undone), entries) for entry in run.entries]
        return {"id": run.entries[-1].id, "lines": told.lines, "undone": run.undone, "turns": each}
    entry = entries[told.id]
    in_reach = entry.pk >= history.entries[-1].id if history.entries else False
    return {
        "id": entry.pk,
        "lines": told.lines,
        "undone": run.undone,
        "by": entry.by,
        "when": _when(entry),
        "secret": not entry.player_lines,
        # A throw's label can name a hidden creature, so only the GM is told of them.
        "typed": is_gm and any(throw["typed"] for throw in entry.dice),
        "may_undo": is_gm and in_reach and entry.kind in UNDOABLE and not run.undone,
    }


def _when(entry: Entry) -> str:
    in_fight = ", ".join(filter(None, [f"Round {entry.round}", entry.phase]))
    return in_fight if entry.round else time_of_day(entry.clock)
