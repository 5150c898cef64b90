"""The rolls that anyone can try in a dungeon (E1)."""

from bisect import bisect_right
from collections.abc import Iterable

from rules.classes.rolls import Chance, NamedRoll, chances, read_rolls

SEARCHES = read_rolls(
    """
    Listen (secret): 1-in-6
    Secret door (secret): 1-in-6
    Find trap (secret): 1-in-6
    """
)
FORCE_DOOR = "Force door"
EXPLORING = (*(roll.name for roll in SEARCHES), FORCE_DOOR)


def force_door(strength: int) -> str:
    return f"{1 + bisect_right((9, 13, 16, 18), strength)}-in-6"


def with_everyones(rolls: Iterable[NamedRoll], level: int, strength: int) -> dict[str, Chance]:
    """A class or an ancestry betters one of these with a roll of the same name."""
    forcing = NamedRoll(FORCE_DOOR, ((1, force_door(strength)),))
    return chances((*SEARCHES, forcing, *rolls), level)
