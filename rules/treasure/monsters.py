"""A monster's treasure, as stat blocks print it: "R (C)", "C + 1,000 gp", "Q, R each" (E7)."""

import re
from dataclasses import dataclass

from rules.gear import money
from rules.numbers import WHOLE
from rules.treasure.amounts import DICE, repeated
from rules.treasure.types import TYPES, HeldBy

_PART = re.compile(
    rf"(?P<coins>(?i:(?:{DICE}|{WHOLE}) ?{money.COIN}))"
    r"|(?<![\w'’])(?P<letter>[A-Z])(?: ?\(?[x×] ?(?P<times>[1-9]\d?)\)?)?(?![\w'’])"
    # In "A few trinkets" it is only a word.
    r"(?! (?!each|in\b|and\b|plus\b|per\b|lair|or\b)[a-z])"
)
# A bracket or a semicolon parts what they carry from what is in their lair.
_CLAUSES = re.compile(r"\((?![x×])[^()]*\)|(?:[^;(]|\((?=[x×]))+")


@dataclass(frozen=True)
class Loot:
    """Each is a list, as gear is written."""

    carried: tuple[str, ...] = ()
    lair: tuple[str, ...] = ()


def loot_of(printed: str, bodies: int) -> Loot:
    """For a band of which so many were slain or taken. Those who ran kept their purses."""
    carried, lair = [], []
    for clause in _CLAUSES.findall(printed):
        parts = [p for p in _PART.finditer(clause) if p["coins"] or p["letter"] in TYPES]
        is_of_the_lair = "lair" in clause.lower() or (clause[0] == "(" and "each" not in clause)
        has_a_hoard = any(p["letter"] and TYPES[p["letter"]].held_by == HeldBy.LAIR for p in parts)
        for part in parts:
            times = int(part["times"] or 1)
            if part["letter"]:
                what, held_by = f"treasure type {part['letter']}", TYPES[part["letter"]].held_by
            else:
                what, held_by = part["coins"], HeldBy.LAIR if has_a_hoard else HeldBy.GROUP
            is_for_each = held_by == HeldBy.EACH or "each" in clause[part.end() :]
            if held_by == HeldBy.LAIR or (is_of_the_lair and not is_for_each):
                lair += repeated(what, times)
            elif bodies:
                carried += repeated(what, times * bodies if is_for_each else times)
    return Loot(tuple(carried), tuple(lair))
