"""Filling slots with spells (M2). A slot remembers its spell, so that it can be offered again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rules import spell_slots
from rules.refusal import Refusal


class State(StrEnum):
    READY = "ready"
    # Ready, and left over from before the last rest, so that it may be given up for another.
    KEPT = "kept"
    CAST = "cast"
    # Cast before the last rest. The slot is empty.
    YESTERDAY = "yesterday"


@dataclass(frozen=True)
class Memorised:
    """A spell as it is memorised."""

    # Its key in the spell list, or else its bare name.
    key: str
    level: int
    is_reversed: bool = False


@dataclass(frozen=True)
class Slot:
    spell: Memorised
    state: State = State.READY

    @property
    def is_ready(self) -> bool:
        return self.state in (State.READY, State.KEPT)


def read(stored: Sequence[dict[str, Any]]) -> list[Slot]:
    return [
        Slot(Memorised(each["key"], each["level"], each["is_reversed"]), State(each["state"]))
        for each in stored
    ]


def written(slots: Sequence[Slot]) -> list[dict[str, Any]]:
    return [{**vars(slot.spell), "state": slot.state.value} for slot in slots]


def after_a_rest(slots: Sequence[Slot], *, refills: bool = False) -> list[Slot]:
    """With `refills`, as for a monster, what was cast comes back by itself."""
    return [
        replace(slot, state=State.KEPT if slot.is_ready or refills else State.YESTERDAY)
        for slot in slots
    ]


@dataclass(frozen=True)
class Day:
    """A caster's slots since the last rest."""

    # How many they have, and how many are used, by spell level.
    counts: Sequence[int]
    used: Sequence[int]
    slots: Sequence[Slot]

    def castings(self, spell: Memorised) -> int:
        return sum(slot.is_ready and slot.spell == spell for slot in self.slots)

    def empty(self, level: int) -> int:
        filled = sum(slot.is_ready and slot.spell.level == level for slot in self.slots)
        return max(0, spell_slots.left(self.counts, self.used, level) - filled)

    def check_room(self, level: int, name: str) -> None:
        if self.empty(level):
            return
        count = spell_slots.left(self.counts, (), level)
        if not count:
            raise Refusal(f"{name} is a level {level} spell, and there is no slot of that level.")
        all_of_them = {1: "the one level {} slot is", 2: "both level {} slots are"}.get(
            count, f"all {count} level {{}} slots are"
        )
        may_swap = any(s.state == State.KEPT and s.spell.level == level for s in self.slots)
        advice = "Give up a spell first." if may_swap else "Choose afresh after a night's rest."
        raise Refusal(f"{name} is one too many: {all_of_them.format(level)} taken. {advice}")

    def memorise(self, spell: Memorised) -> "Day":
        """It takes the place of the same spell of yesterday's, or of another if it needs to."""
        slots = list(self.slots)
        old = [s for s in slots if s.state == State.YESTERDAY and s.spell.level == spell.level]
        same = [slot for slot in old if slot.spell == spell]
        if same or (old and len(old) >= self.empty(spell.level)):
            slots[slots.index((same or old)[-1])] = Slot(spell)
        else:
            slots.append(Slot(spell))
        return replace(self, slots=slots)

    @property
    def yesterdays(self) -> list[Memorised]:
        """Those for which there is still room."""
        found: list[Memorised] = []
        for slot in self.slots:
            level = slot.spell.level
            has_room = sum(each.level == level for each in found) < self.empty(level)
            if slot.state == State.YESTERDAY and has_room:
                found.append(slot.spell)
        return found

    def check_may_give_up(self, spell: Memorised, name: str) -> None:
        if Slot(spell, State.KEPT) not in self.slots:
            raise Refusal(f"{name} stays memorised until it is cast, or until after a rest.")

    def give_up(self, spell: Memorised) -> "Day":
        slots = list(self.slots)
        if (place := self._place_of(spell)) is not None:
            del slots[place]
        return replace(self, slots=slots)

    def check_is_ready(self, spell: Memorised, name: str) -> None:
        if self.castings(spell):
            return
        if Slot(spell, State.CAST) in self.slots:
            raise Refusal(f"{name} has been cast. It can be memorised again after a night's rest.")
        raise Refusal(f"{name} isn't memorised.")

    def cast(self, spell: Memorised) -> "Day":
        """The day's first spell settles what was left over from the day before."""
        place = self._place_of(spell)
        slots = [Slot(slot.spell) if slot.is_ready else slot for slot in self.slots]
        if place is not None:
            slots[place] = Slot(spell, State.CAST)
        return replace(self, slots=slots, used=spell_slots.spend(self.used, spell.level))

    def _place_of(self, spell: Memorised) -> int | None:
        for slot in (Slot(spell, State.KEPT), Slot(spell)):
            if slot in self.slots:
                return self.slots.index(slot)
        return None
