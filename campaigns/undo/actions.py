"""Undo puts recorded values back, and never does reverse arithmetic. Redo undoes the undo."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError

from campaigns.act import Act, Stale
from campaigns.log.history import UNDOABLE, History
from campaigns.log.recent import REACH, RecentEntry
from campaigns.models import Entry, Tracked
from campaigns.undo import rests
from campaigns.undo.steps import UndoStep, first_in_the_way, model_of
from campaigns.undo.written_text import CannotKeepText, without_written_text
from rules.refusal import Refusal

Place = tuple[int, int]


class InTheWay(Stale):
    """A later action stands on the one to be undone. The GM can take back all of `going`."""

    def __init__(
        self, message: str, entry_id: int, history: History, going: list[UndoStep]
    ) -> None:
        super().__init__(message)
        self.entry_id = entry_id
        self.going = [(step.entry.by, history.tell_entry(step.entry).summary) for step in going]
        self.seen = _fingerprint(going)


def undo(act: Act, entry_id: int, *, and_later: bool = False, seen: str = "") -> None:
    """`seen` is from the `InTheWay` being answered. If more would go now, the GM is asked again."""
    history = History(act.me)
    _check_may_undo(act, history, entry_id, and_later=and_later)
    chosen = UndoStep.of(Entry.objects.get(pk=entry_id))
    place = _stood_from(history, entry_id)
    later = _standing(history, lambda other: other > place)
    blocker = first_in_the_way([chosen], later)
    if blocker is None and not and_later:
        going = [chosen, *_rest_behind(history, chosen, staying=later)]
    else:
        message = f"Can't undo {_name(history, chosen.entry)}"
        if blocker:
            message += f": {_name(history, blocker.entry)} came after it."
        if not act.me.is_gm:
            raise Stale(message)
        going = _back_to(history, chosen, later)
        if not and_later:
            raise InTheWay(message, entry_id, history, going)
        if seen and seen != _fingerprint(going):
            raise InTheWay("More has happened since you were asked.", entry_id, history, going)
    for step in going:
        _restore(act, step, "after", "before")
    _log(act, Entry.Kind.UNDO, "Undone: ", [step.entry for step in going])


def _check_may_undo(act: Act, history: History, entry_id: int, *, and_later: bool) -> None:
    entry = _own(act, history, entry_id)
    if entry.kind not in UNDOABLE:
        raise Refusal("That can't be undone.")
    roll_stands = entry.kind == Entry.Kind.ROLL and not act.me.may_undo_rolls
    if roll_stands and act.campaign.solo:
        raise Refusal("In this game, every roll stands.")
    if roll_stands or (and_later and not act.me.is_gm):
        raise Refusal("Only the GM can undo a roll, or other people's actions.")
    if history.undone(entry_id):
        raise Stale("That has already been undone.")


def _back_to(history: History, chosen: UndoStep, later: list[UndoStep]) -> list[UndoStep]:
    """All that goes when the GM undoes back to `chosen`, the latest first."""
    cannot = f"Can't undo {_name(history, chosen.entry)}"
    try:
        going = without_written_text(
            history.me, chosen, [s for s in later if s.entry.kind in UNDOABLE]
        )
    except CannotKeepText as written:
        raise Stale(f"{cannot}: what {written.entry.by} has written since would go too.") from None
    going.append(chosen)
    final = [step for step in later if step.entry.kind == Entry.Kind.FINAL]
    if blocker := first_in_the_way(going, final):
        raise Stale(f"{cannot}: {_name(history, blocker.entry)} came after it, and is final.")
    gone = {step.entry.pk for step in going}
    return going + _rest_behind(history, chosen, [s for s in later if s.entry.pk not in gone])


def _rest_behind(history: History, chosen: UndoStep, staying: list[UndoStep]) -> list[UndoStep]:
    if not rests.carries_on_a_rest(chosen):
        return []
    place = _stood_from(history, chosen.entry.pk)
    return rests.earlier_parts(_standing(history, lambda other: other < place), staying)


def _fingerprint(going: list[UndoStep]) -> str:
    return f"{len(going)}-{sum(step.entry.pk for step in going)}"


def redo(act: Act, undo_id: int) -> None:
    history = History(act.me)
    undoing = _own(act, history, undo_id)
    targets = undoing.targets
    if undoing.kind != Entry.Kind.UNDO or not targets or not history.still_undone_by(undoing):
        raise Stale("There is nothing to redo there.")
    flipped = _flipped_since(history, undo_id)
    found = {
        pk: UndoStep.of(entry)
        for pk, entry in Entry.objects.in_bulk([undo_id, *targets, *flipped]).items()
    }
    # Writing that the undo left alone may have changed since, and needs no redoing.
    undone = found[undo_id].cells
    steps = [UndoStep.of(found[pk].entry, leaving=found[pk].writing - undone) for pk in targets]
    if blocker := first_in_the_way(steps, [found[pk] for pk in flipped]):
        name = _name(history, blocker.entry)
        if history.undone(blocker.entry.pk):
            raise Stale(f"Can't redo that: something it needs is gone, since {name} was undone.")
        raise Stale(f"Can't redo that: {name} came after it.")
    for step in reversed(steps):
        _restore(act, step, "before", "after")
    _log(act, Entry.Kind.REDO, "Redone: ", [step.entry for step in steps])


def _flipped_since(history: History, undo_id: int) -> list[int]:
    """The entries that stand now and didn't just after that undo, or the other way about."""
    flips: Counter[int] = Counter()
    for entry in history.entries:
        if entry.id > undo_id:
            flips.update(entry.targets or [entry.id])
    return [pk for pk, count in flips.items() if count % 2]


def _own(act: Act, history: History, entry_id: int) -> RecentEntry:
    entry = next((entry for entry in history.entries if entry.id == entry_id), None)
    if not act.me.is_gm and (entry is None or entry.member_id != act.me.pk):
        raise PermissionDenied("You can only undo your own recent actions.")
    if entry is None:
        raise Refusal(f"Undo reaches back {REACH} entries, and that isn't one of them.")
    return entry


def _stood_from(history: History, entry_id: int) -> Place:
    """A redone action counts as having happened at its redo, in the order it was redone."""
    move = history.moves.get(entry_id)
    return (move.id, -move.targets.index(entry_id)) if move and move.targets else (entry_id, 0)


def _standing(history: History, wanted: Callable[[Place], bool]) -> list[UndoStep]:
    """The actions in force at the places wanted, the latest first."""
    ids = {entry.id for entry in history.entries if not entry.targets} | set(history.moves)
    places = {pk: _stood_from(history, pk) for pk in ids if not history.undone(pk)}
    entries = Entry.objects.filter(pk__in=[pk for pk, place in places.items() if wanted(place)])
    return [UndoStep.of(e) for e in sorted(entries, key=lambda e: places[e.pk], reverse=True)]


def _name(history: History, entry: Entry) -> str:
    summary = history.tell_entry(entry).summary
    return f"“{summary.rstrip('.')}”" if summary else "something the GM did"


def _rows(act: Act, refs: Iterable[str]) -> dict[str, Tracked]:
    """By ref, with one query for each model."""
    ids: defaultdict[Any, list[int]] = defaultdict(list)
    for ref in refs:
        if ref != act.campaign.ref:
            ids[model_of(ref)].append(int(ref.partition(":")[2]))
    rows: list[Tracked] = [act.campaign]
    for model in ids:
        rows += act.campaign.snapshot.everything(model, pk__in=ids[model])
    return {row.ref: row for row in rows}


def _restore(act: Act, step: UndoStep, expected: str, wanted: str) -> None:
    changes: list[tuple[str, dict[str, Any]]] = list(step.changes.items())
    if wanted == "before":
        changes.reverse()  # So that constraints hold at each step of an undo.
    rows = _rows(act, step.changes)
    for ref, change in changes:
        row = rows[ref]
        if any(getattr(row, name) != value for name, value in change[expected].items()):
            raise Stale("Things have changed since then, so that can't be put back as it was.")
        try:
            act.change(row, **change[wanted])
        except IntegrityError as error:
            raise Stale("Putting that back would clash with something done since.") from error


def _log(act: Act, kind: Entry.Kind, heading: str, entries: list[Entry]) -> None:
    act.kind = kind
    act.targets = [entry.pk for entry in entries]
    for entry in reversed(entries):
        lead = [["soft", heading]]
        for_players = None
        if entry.player_lines:
            for_players = lead + entry.player_lines[0]
            # The players' first line may be one of many, where the GM's sums them up.
            if len(entry.player_lines) > 1:
                for_players.append(["soft", " And the rest of it."])
        act.tell(lead + entry.lines[0], for_players)
    if any(entry.player_lines is not None for entry in entries):
        act.show()
