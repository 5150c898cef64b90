"""Dangers: how they are rated, what is rolled against them, and how they turn out (B3-B8)."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules import odds
from rules.barbarian.gear import GearKind
from rules.barbarian.sheet import Barbarian
from rules.refusal import Refusal

MAX_RATING = 9
FOES = {"regular": 1, "trained": 2, "deadly": 3}
GROUPS = {"small": 1, "medium": 2, "large": 3}


class Outcome(StrEnum):
    TRIUMPH = "triumph"
    VICTORY = "victory"
    DEFEAT = "defeat"


@dataclass(frozen=True, slots=True)
class Danger:
    """A combat, or else a peril."""

    name: str
    rating: int
    combat: bool = True

    def __post_init__(self) -> None:
        if not 1 <= self.rating <= MAX_RATING:
            raise Refusal(f"A Danger Rating is from 1 to {MAX_RATING}.", "rating")

    def outcome(self, successes: int) -> Outcome:
        if successes == self.rating:
            return Outcome.VICTORY
        return Outcome.TRIUMPH if successes > self.rating else Outcome.DEFEAT


@dataclass(frozen=True, slots=True)
class DangerDice:
    """So many d6, each of which succeeds on `target` or more."""

    dice: int
    target: int


def rate(threat: str, *, unusual_power: bool = False) -> int:
    """The Danger Rating of a foe or a group, given as a key of `FOES` or `GROUPS` (B3)."""
    ratings = FOES | GROUPS
    if threat not in ratings:
        raise Refusal(f"Pick one of these: {', '.join(ratings)}.", "threat")
    return ratings[threat] + unusual_power


def pool(barbarian: Barbarian, danger: Danger, *, luck: bool = False) -> DangerDice:
    """What the barbarian would roll, with or without burning Luck (B4, B5, B12)."""
    in_peril = 6 if barbarian.carried(GearKind.ARMOR) else 5
    dice = barbarian.might + 1 if luck else barbarian.might
    return DangerDice(dice, barbarian.weapon_rating if danger.combat else in_peril)


def chances(barbarian: Barbarian, danger: Danger, *, luck: bool = False) -> dict[str, Fraction]:
    """The exact chance of each `Outcome` of that roll."""
    rolled = pool(barbarian, danger, luck=luck)
    return odds.danger(rolled.dice, rolled.target, danger.rating)
