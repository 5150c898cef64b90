"""Grappling by Hit Dice and choking (P11), and manoeuvres by opposed rolls (C7)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rules.classes import LAST_HIT_DIE
from rules.conditions import DISARMED, HELD, PRONE, UNCONSCIOUS
from rules.dice import Ask, Dice, Expression, Rolled, parse, roll_many
from rules.time import TURN

# One who is choked makes this save, or is unconscious for so long.
CHOKING_SAVE = "paralysis"
CHOKED_FOR = TURN
# The condition that each leaves its target in.
MANOEUVRES = {"shove": "", "grapple": HELD, "disarm": DISARMED, "trip": PRONE}


@dataclass(frozen=True)
class Wrestler:
    """`strength` and `dexterity` are modifiers."""

    name: str
    hit_dice: Expression
    strength: int = 0
    dexterity: int = 0

    @property
    def defence(self) -> int:
        return max(self.strength, self.dexterity)


def class_dice(hit_die: int, level: int) -> Expression:
    return parse(f"{min(level, LAST_HIT_DIE)}d{hit_die}")


@dataclass(frozen=True)
class Contest:
    challengers: list[Rolled]
    defenders: list[Rolled]

    @property
    def totals(self) -> tuple[int, int]:
        return sum(r.total for r in self.challengers), sum(r.total for r in self.defenders)

    @property
    def won(self) -> bool:
        """A tie changes nothing."""
        return self.totals[0] > self.totals[1]


def contest(challengers: Sequence[Wrestler], defenders: Sequence[Wrestler], dice: Dice) -> Contest:
    """Allies add their rolls."""
    everyone = (*challengers, *defenders)
    rolls = roll_many(dice, [(f"{each.name}: grapple", each.hit_dice) for each in everyone])
    return Contest(rolls[: len(challengers)], rolls[len(challengers) :])


@dataclass(frozen=True)
class Opposed:
    faces: tuple[int, int]
    bonuses: tuple[int, int]

    @property
    def won(self) -> bool:
        return self.faces[0] + self.bonuses[0] > self.faces[1] + self.bonuses[1]


def opposed(attacker: Wrestler, defender: Wrestler, dice: Dice) -> Opposed:
    asks = [Ask(f"{each.name}: opposed roll", 20) for each in (attacker, defender)]
    (first,), (second,) = dice.roll_all(asks)
    return Opposed((first, second), (attacker.strength, defender.defence))


class Choking(Enum):
    """What an attempt to choke comes to."""

    NEEDS_A_HOLD = auto()
    FORCES_A_SAVE = auto()
    ALREADY_OUT = auto()


def choking(conditions: Collection[str]) -> Choking:
    """Given the victim's conditions."""
    if HELD not in conditions:
        return Choking.NEEDS_A_HOLD
    return Choking.ALREADY_OUT if UNCONSCIOUS in conditions else Choking.FORCES_A_SAVE
