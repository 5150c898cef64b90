"""Spell slots, for clerics (X11) and Magic-Users (M1)."""

import re
from collections.abc import Sequence

from rules.refusal import Refusal

HIGHEST_SPELL = 9
MOST_OF_A_LEVEL = 99

_CLERIC = (
    *((), (1,), (2,), (2, 1), (2, 2), (2, 2, 1, 1), (2, 2, 2, 1, 1), (3, 3, 2, 2, 1)),
    *((3, 3, 3, 2, 2), (4, 4, 3, 3, 2), (4, 4, 4, 3, 3), (5, 5, 4, 4, 3), (5, 5, 5, 4, 4)),
    (6, 5, 5, 5, 4),
)
_MAGIC_USER = (
    *((1,), (2,), (2, 1), (2, 2), (2, 2, 1), (2, 2, 2), (3, 2, 2, 1), (3, 3, 2, 2)),
    *((3, 3, 3, 2, 1), (3, 3, 3, 3, 2), (4, 3, 3, 3, 2, 1), (4, 4, 3, 3, 3, 2)),
    *((4, 4, 4, 3, 3, 3), (4, 4, 4, 4, 3, 3)),
)


def magic_user_slots(level: int) -> tuple[int, ...]:
    return _MAGIC_USER[min(level, len(_MAGIC_USER)) - 1]


def cleric_slots(level: int) -> tuple[int, ...]:
    return _CLERIC[min(level, len(_CLERIC)) - 1]


def read_slots(text: str) -> tuple[int, ...]:
    """ "2/1" is two first-level slots and one second-level."""
    parts = re.split(r"\s*[/,\s]\s*", text.strip())
    if len(parts) > HIGHEST_SPELL or not all(re.fullmatch(r"[0-9]{1,2}", part) for part in parts):
        raise Refusal("Slots are a count for each spell level, up to the ninth, such as 2/2/1.")
    return tuple(map(int, parts))


def write_slots(slots: Sequence[int]) -> str:
    return "/".join(map(str, slots))


def left(slots: Sequence[int], used: Sequence[int], level: int) -> int:
    return max(0, _at(slots, level) - _at(used, level))


def check_slot(slots: Sequence[int], used: Sequence[int], level: int) -> None:
    if not left(slots, used, level):
        raise Refusal(f"No level {level} slot is left. Slots come back after a night's rest.")


def spend(used: Sequence[int], level: int) -> list[int]:
    return [_at(used, n) + (n == level) for n in range(1, max(level, len(used)) + 1)]


def _at(counts: Sequence[int], level: int) -> int:
    return counts[level - 1] if level <= len(counts) else 0
