"""Magic dice, with their mishaps and dooms (M4)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import perm

from rules.dice import Dice
from rules.refusal import Refusal

SIDES = 6
MOST_DICE = 4
# A die that shows this or more is spent.
SPENT_FROM = 4
MISHAPS = 6
DOOMS = 3
BOOK_HOLDS = 10
# A wizard holds one spell in mind, and one more from each of these levels.
MIND_GROWS_AT = (3, 5, 7)
FIRST_SPELLS = 2


@dataclass(frozen=True)
class MagicRoll:
    faces: Sequence[int]

    @property
    def sum(self) -> int:
        return sum(self.faces)

    @property
    def spent(self) -> int:
        return sum(face >= SPENT_FROM for face in self.faces)

    @property
    def is_a_mishap(self) -> bool:
        """Two doubles are one mishap, and a triple is a doom instead."""
        return self._most_alike == 2

    @property
    def is_a_doom(self) -> bool:
        return self._most_alike >= 3

    @property
    def _most_alike(self) -> int:
        return max(Counter(self.faces).values(), default=0)


def dice_at(level: int) -> int:
    return min(level, MOST_DICE)


def held_in_mind(level: int) -> int:
    return 1 + sum(level >= each for each in MIND_GROWS_AT)


def roll(count: int, dice: Dice, whose: str) -> MagicRoll:
    return MagicRoll(dice.roll(f"{whose}: magic dice", SIDES, count))


def roll_mishap(dice: Dice, whose: str) -> int:
    (face,) = dice.roll(f"{whose}: mishap", MISHAPS)
    return face


def chance_of_trouble(count: int) -> Fraction:
    """Of a mishap or a doom, with so many dice."""
    return 1 - Fraction(perm(SIDES, count), SIDES**count)


def next_doom(met: int) -> int:
    """From 1. Whoever outlives the last meets it again."""
    return min(met + 1, DOOMS)


def check_dice(wanted: int, left: int) -> None:
    if not left:
        raise Refusal("No magic die is left. They come back after a night's rest.")
    if wanted > left:
        has = "1 magic die is" if left == 1 else f"{left} magic dice are"
        raise Refusal(f"Only {has} left, and that is {wanted}.")


def check_book(spells: int) -> None:
    if spells > BOOK_HOLDS:
        raise Refusal(f"A wizard's book holds {BOOK_HOLDS} spells, and that would be {spells}.")


def check_mind(spells: int, level: int, *, forgets_any: bool, rested: bool) -> None:
    """A place that is empty can be filled at any time."""
    if spells > (most := held_in_mind(level)):
        holds = "1 spell" if most == 1 else f"{most} spells"
        raise Refusal(f"A level {level} wizard holds {holds} in mind, and that is {spells}.")
    if forgets_any and not rested:
        raise Refusal("A spell stays in mind until after a night's rest.")
