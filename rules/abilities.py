"""The six abilities (X1)."""

from bisect import bisect_right

from rules.refusal import Refusal

ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
AVERAGE = 10


def short(ability: str) -> str:
    return ability[:3].upper()


def modifier(score: int) -> int:
    return bisect_right((4, 6, 9, 13, 16, 18), score) - 3


def read_ability(text: str) -> str:
    """From its name, or its first three letters."""
    for ability in ABILITIES:
        if text.strip().lower() in (ability, ability[:3]):
            return ability
    known = ", ".join(map(short, ABILITIES))
    raise Refusal(f"“{text.strip()[:20]}” isn't an ability. They are {known}.")
