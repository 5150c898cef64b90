"""The rolls that anyone can try in a dungeon (E1)."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.classes.rolls import Chance, NamedRoll, as_dice, chances, read_rolls
from rules.dice import Dice, Rolled, parse, roll_many

SEARCHES = read_rolls(
    """
    Listen (secret): 1-in-6
    Secret door (secret): 1-in-6
    Find trap (secret): 1-in-6
    """
)
FORCE_DOOR = "Force door"
EXPLORING = (*(roll.name for roll in SEARCHES), FORCE_DOOR)


@dataclass(frozen=True)
class Search:
    """Something that the whole party can try at once, by the named roll of each."""

    roll: str
    takes_a_turn: bool


LISTEN, SECRET_DOORS, TRAPS = (roll.name for roll in SEARCHES)
TOGETHER = {
    "listen": Search(LISTEN, takes_a_turn=False),
    "doors": Search(SECRET_DOORS, takes_a_turn=True),
    "traps": Search(TRAPS, takes_a_turn=True),
}


def force_door(strength: int) -> str:
    return f"{1 + bisect_right((9, 13, 16, 18), strength)}-in-6"


def with_everyones(rolls: Iterable[NamedRoll], level: int, strength: int) -> dict[str, Chance]:
    """A class or an ancestry betters one of these with a roll of the same name."""
    forcing = NamedRoll(FORCE_DOOR, ((1, force_door(strength)),))
    return chances((*SEARCHES, forcing, *rolls), level)


def try_together(searchers: Sequence[tuple[str, Chance]], dice: Dice) -> list[Rolled]:
    """A roll for each name, at their own chance. Its total is 1 for a success."""
    rolls = [(f"{name}: {each.name}", parse(as_dice(each.odds))) for name, each in searchers]
    return roll_many(dice, rolls)
