"""Monsters' figures, and what follows from Hit Dice where a stat block is silent (X6)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from rules.classes import CLASSES, Saves
from rules.dice import Dice, Expression, parse, roll_many
from rules.monster_attacks import Attack, Routine
from rules.refusal import Refusal

DEFAULT_AC = 12
DEFAULT_MORALE = 7
DEFAULT_ATTACKS: tuple[Routine, ...] = ((Attack(damage="1d6"),),)
NORMAL_HUMAN_SAVES: Saves = (14, 15, 16, 17, 18)

MAX_HIT_DICE = 99
MAX_MODIFIER = 99
MAX_STARS = 6
HALF = Fraction(1, 2)

SPELLINGS = str.maketrans({"½": " 1/2", "¼": " 1/4", "⁄": "/"} | dict.fromkeys("−–—", "-"))
HIT_DICE = re.compile(
    r"(?P<dice>NH|1/[248]|\d{1,4})(?: ?(?P<sign>[-+]) ?(?P<modifier>\d{1,4}))? ?(?P<stars>\**)"
)


@dataclass(frozen=True)
class HitDice:
    """4+1* is four d8, plus 1, and one special ability. No dice at all is a creature of 1 HP."""

    dice: Fraction
    modifier: int = 0
    stars: int = 0
    normal_human: bool = False  # Half a die, like a kobold, but worse in a fight.

    @classmethod
    def parse(cls, text: str) -> Self:
        match = HIT_DICE.fullmatch(" ".join(text.upper().translate(SPELLINGS).split()))
        if not match:
            raise Refusal("Hit Dice look like 2, 4+1*, 1-1, 1/2, or NH for a normal human.")
        human = match["dice"] == "NH"
        dice = HALF if human else Fraction(match["dice"])
        modifier = int(match["sign"] + match["modifier"]) if match["sign"] else 0
        if dice > MAX_HIT_DICE or abs(modifier) > MAX_MODIFIER:
            raise Refusal(f"Hit Dice go up to {MAX_HIT_DICE}+{MAX_MODIFIER}.")
        if len(match["stars"]) > MAX_STARS:
            raise Refusal(f"Hit Dice take {MAX_STARS} asterisks at most.")
        if modifier and (human or not dice):
            raise Refusal(f"Hit Dice of {match['dice']} take no plus or minus.")
        if -modifier > max(int(dice), 1):
            raise Refusal(f"{match[0]} looks like a range of Hit Dice. Choose one size.")
        return cls(dice, modifier, len(match["stars"]), human)

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{'NH' if self.normal_human else self.dice}{modifier}{'*' * self.stars}"

    @property
    def hit_points(self) -> Expression:
        if not self.dice:
            return parse("1")
        dice = f"1d{self.dice * 8}" if self.dice < 1 else f"{self.dice}d8"
        return parse(f"{dice}{self.modifier:+}")

    @cached_property
    def whole_dice(self) -> int:
        return int(self.dice)

    @cached_property
    def weak(self) -> bool:
        """1 HD or less, which 1+1 is not (P9)."""
        return self.dice < 1 or (self.dice == 1 and self.modifier <= 0)

    @cached_property
    def attack_bonus(self) -> int:
        if self.normal_human:
            return -1
        dice = self.whole_dice + (self.modifier > 0)
        return max(dice - 1, 0) if dice <= 7 else min(7 + (dice - 8) // 2, 14)

    @property
    def saves(self) -> Saves:
        dice = self.whole_dice
        if dice < 1 or (dice == 1 and self.modifier < 0):
            return NORMAL_HUMAN_SAVES
        if dice <= 15:
            return CLASSES["fighter"].saves(min(dice, 13))
        if dice <= 18:
            return (2, 3, 4, 3, 6)
        return (2, 2, 2, 2, 4) if dice <= 21 else (2, 2, 2, 2, 2)


ONE_HIT_DIE = HitDice(Fraction(1))


def roll_hit_points(hd: HitDice, dice: Dice, labels: Sequence[str]) -> list[int]:
    """Hit points for one creature per label, asked for together."""
    rolls = roll_many(dice, [(label, hd.hit_points) for label in labels])
    return [max(rolled.total, 1) for rolled in rolls]
