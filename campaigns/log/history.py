"""Reading the log: what one person may see of it, and which actions still stand."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from campaigns.log import lines, recent, turns
from campaigns.log.recent import REACH, RecentEntry
from campaigns.log.turns import FoldedEntries
from campaigns.models import Campaign, Entry, Member
from campaigns.snapshot.memo import memo

UNDOABLE = (Entry.Kind.ACTION, Entry.Kind.ROLL)
# How far the feed looks past the entries in hand, when passing turns have filled those.
FURTHER = 1000

# Apps add a function here that gives the refs of a campaign's hidden rows.
hidden_names: list[Callable[[Campaign], Iterable[str]]] = []


@dataclass(frozen=True)
class LogItem:
    """An entry as one person reads it."""

    id: int
    lines: tuple[SafeString, ...]
    summary: str
    undone: bool = False


def last_moves(newest_first: Iterable[RecentEntry]) -> dict[int, RecentEntry]:
    """For each action that was ever undone, the latest undo or redo of it."""
    moves: dict[int, RecentEntry] = {}
    for entry in newest_first:
        if entry.targets:
            for target in entry.targets:
                moves.setdefault(target, entry)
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
    said = [lines.blank_hidden_names(line, hidden) for line in json.loads(text)]
    return tuple(map(lines.html, said)), lines.plain(said[0]) if said else ""


class Log:
    """The last `REACH` entries, as the GMs or the players may see them."""

    def __init__(self, campaign: Campaign, *, for_gm: bool) -> None:
        self.campaign, self.for_gm = campaign, for_gm
        self.column = "lines" if for_gm else "player_lines"

    @cached_property
    def entries(self) -> list[RecentEntry]:
        return self.campaign.snapshot.log

    @cached_property
    def moves(self) -> dict[int, RecentEntry]:
        return last_moves(self.entries)

    @cached_property
    def hidden(self) -> frozenset[str]:
        if self.for_gm:
            return frozenset()
        return frozenset(ref for find in hidden_names for ref in find(self.campaign))

    def undone(self, entry_id: int) -> bool:
        return entry_id in self.moves and self.moves[entry_id].kind == Entry.Kind.UNDO

    def tell(self, entry: RecentEntry) -> LogItem:
        return self._tell(entry.id, getattr(entry, self.column))

    def tell_entry(self, entry: Entry) -> LogItem:
        return self._tell(entry.pk, json.dumps(getattr(entry, self.column) or []))

    def _tell(self, entry_id: int, text: str | None) -> LogItem:
        return LogItem(entry_id, *_read(text or "[]", self.hidden), self.undone(entry_id))

    def text(self, entry: RecentEntry) -> str:
        """What I may read of it, as JSON. Empty for a secret."""
        text = entry.lines if self.for_gm else entry.player_lines
        return text if text and text != "[]" else ""

    def feed(self, length: int = 12) -> list[LogItem]:
        """What happened lately, newest first, with passing turns folded."""
        # One more than is shown, or the last might be only a part of its run.
        runs = self._latest_runs(self.entries, self.moves, length + 1)
        turns_fill_it = len(runs) <= length and any(len(run.entries) > 1 for run in runs)
        if turns_fill_it and len(self.entries) == REACH:
            older = recent.before(self.campaign.pk, self.entries[-1].id)
            further = [*self.entries, *islice(older, FURTHER)]
            runs = self._latest_runs(further, last_moves(further), length)
        return [self.tell_run(run) for run in runs[:length]]

    def _latest_runs(
        self, among: list[RecentEntry], moves: dict[int, RecentEntry], count: int
    ) -> list[FoldedEntries]:
        undone = {pk for pk, move in moves.items() if move.kind == Entry.Kind.UNDO}
        told = (entry for entry in among if not entry.quiet and self.text(entry))
        return list(islice(turns.fold(told, self.text, undone), count))

    def tell_run(self, run: FoldedEntries) -> LogItem:
        newest = run.entries[0]
        text = turns.summed_up(run) if len(run.entries) > 1 else self.text(newest)
        return LogItem(newest.id, *_read(text, self.hidden), run.undone)


@memo
def shared_feed(campaign: Campaign, for_gm: bool) -> list[LogItem]:
    """Worked out once for all the pages that show this revision."""
    return Log(campaign, for_gm=for_gm).feed()


def news_of(names: Iterable[str], me: Member) -> list[LogItem]:
    """The part of the feed that a page must tell of, though it shows none. A GM hears it all."""
    feed = shared_feed(me.campaign, me.is_gm)
    if me.is_gm:
        return feed
    mentions = [lines.html([["name", name]]) for name in names]
    return [item for item in feed if any(name in line for line in item.lines for name in mentions)]


class History(Log):
    """The log as one person sees it, with what they may undo and redo."""

    def __init__(self, me: Member) -> None:
        super().__init__(me.campaign, for_gm=me.is_gm)
        self.me = me

    def _mine(self) -> Iterator[RecentEntry]:
        me = self.me.pk
        return (entry for entry in self.entries if entry.member_id == me)

    @cached_property
    def to_undo(self) -> LogItem | None:
        """My last action that still stands, and that I may take back."""
        for entry in self._mine():
            if entry.kind not in UNDOABLE or self.undone(entry.id):
                continue
            if entry.kind == Entry.Kind.ACTION or self.me.may_undo_rolls:
                return self.tell(entry)
            break  # Undo is for one's last action, and never reaches quietly past a roll.
        return None

    @cached_property
    def to_redo(self) -> LogItem | None:
        """My last undo that still stands, unless I have done something new since."""
        for entry in self._mine():
            if entry.kind in UNDOABLE:
                break
            if entry.kind == Entry.Kind.UNDO and self.still_undone_by(entry):
                return self.tell(entry)
        return None

    def still_undone_by(self, undo: RecentEntry) -> bool:
        return all(self.moves[target].id == undo.id for target in undo.targets or ())
