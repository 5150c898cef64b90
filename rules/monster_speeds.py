"""A monster's speed, which each family of rules prints in units of its own."""

import re

from rules.gear.load import ROUNDS_PACE

_FIRST = re.compile(r"(\d{1,4}) ?(['’′]|ft|feet)?[^\d(/]*(?:\(\D*(\d{1,4}))?", re.I)


def feet_a_turn(move: str) -> int | None:
    """120, for B/X's "120' (40')", AD&D's "12" and Basic Fantasy's "40'"."""
    first = _FIRST.search(move)
    if first is None:
        return None
    number, is_in_feet, bracketed = int(first[1]), bool(first[2]), first[3]
    if "turn" in move.lower() and "round" not in first[0].lower():
        return number
    if "round" in move.lower():
        return number * ROUNDS_PACE
    if bracketed and int(bracketed) == number // ROUNDS_PACE:
        return number
    if not is_in_feet and number < 30 and number not in (10, 20, 25):
        return number * 10
    # Speeds by the turn go up in thirties.
    return number * ROUNDS_PACE if number >= 20 and number % 30 else number
