"""What an entry touched, and so whether another entry is in its way."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.apps import apps

from campaigns.actions.clock import HANDS
from campaigns.models import Campaign, Entry, Member, Tracked

# A row's ref, and a column.
Cell = tuple[str, str]


def model_of(ref: str) -> type[Tracked]:
    return apps.get_model(ref.partition(":")[0])


@dataclass(frozen=True)
class UndoStep:
    """An entry, with those of its changes that are to be undone or redone."""

    entry: Entry
    changes: dict[str, dict[str, Any]]

    @classmethod
    def of(cls, entry: Entry, leaving: Collection[Cell] = ()) -> Self:
        changes = {}
        for ref, change in entry.changes.items():
            if names := [name for name in change["after"] if (ref, name) not in leaving]:
                sides = {side: {n: change[side][n] for n in names} for side in ("before", "after")}
                changes[ref] = change | sides
        return cls(entry, changes)

    @cached_property
    def cells(self) -> set[Cell]:
        return {(ref, name) for ref, change in self.changes.items() for name in change["after"]}

    @cached_property
    def writing(self) -> set[Cell]:
        return {(ref, name) for ref, name in self.cells if name in model_of(ref).writing}

    @cached_property
    def added(self) -> set[str]:
        return {ref for ref, change in self.changes.items() if change.get("added")}

    @cached_property
    def came_or_went(self) -> set[str]:
        return {ref for ref, name in self.cells if name == "archived"}

    @cached_property
    def pointed_at_before(self) -> set[str]:
        """The rows that undoing it would point at again, such as a character's former player."""
        refs = set()
        for ref, name in self.cells:
            related, pk = model_of(ref).field(name).related_model, self.changes[ref]["before"][name]
            if isinstance(related, type) and pk:
                refs.add(f"{related._meta.label_lower}:{pk}")
        return refs

    @property
    def on_campaign(self) -> dict[str, Any]:
        ref = Campaign(pk=self.entry.campaign_id).ref
        return self.changes.get(ref, {"before": {}, "after": {}})

    def is_blocked_by(self, other: "UndoStep") -> bool:
        if not self.changes:
            return False
        if other.entry.kind == Entry.Kind.FINAL:
            # A character who has left took a copy of all they had. A seat that has gone took none.
            left = {ref for ref in other.came_or_went - other.added if model_of(ref) is not Member}
            return bool(other.came_or_went & self.pointed_at_before or left & self._needed)
        return bool(
            self._claimed & other._claimed
            or self.came_or_went & other._needed
            or other.came_or_went & self._needed
            or (other.on_campaign["after"].keys() & HANDS and self.cells != self.writing)
            or ("clock" in self.on_campaign["after"] and other._set_a_timer())
        )

    @cached_property
    def _claimed(self) -> set[Cell]:
        claimed = set(self.cells)
        for ref, change in self.changes.items():
            for together in model_of(ref).inseparable:
                if change["after"].keys() & together:
                    claimed |= {(ref, name) for name in together}
        return claimed

    @cached_property
    def _needed(self) -> set[str]:
        return {*self.changes, *self.entry.used, *self.pointed_at_before}

    def _set_a_timer(self) -> bool:
        """Putting the clock back under a torch just lit would make it burn too long."""
        if any(name in model_of(ref).timers for ref, name in self.cells):
            return True
        for ref in self.added:
            model = model_of(ref)
            row = model.everything.filter(pk=ref.partition(":")[2])
            if model.timers and any(row.values_list(*model.timers).get()):
                return True
        return False


def first_in_the_way(steps: Collection[UndoStep], others: Iterable[UndoStep]) -> UndoStep | None:
    return next((o for o in others if any(step.is_blocked_by(o) for step in steps)), None)
