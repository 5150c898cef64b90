"""Getting away from pursuers, in a dungeon and outdoors (E5). Speeds are in feet a turn."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.dice import Dice

# For anyone whose speed isn't known: that of a person with no load.
USUAL_SPEED = 120
# What runners can drop, and the chance in 6 that it stops pursuers who want it.
BAITS = ("treasure", "food")
BAIT_WORKS = 3
# The least that a fleeing group numbers; then, for at least so many pursuers, its percent chance.
BY_NUMBERS = {
    1: {1: 50, 2: 70, 4: 90},
    5: {1: 35, 4: 50, 9: 70},
    13: {1: 25, 7: 35, 17: 50},
    25: {1: 10, 11: 25, 31: 35},
}
TWICE_AS_FAST = 25
TERRAIN = {"the open": 0, "woods": 25}
LEAST_CHANCE = 5
# The percent chance that faster pursuers catch up, each time that they aren't shaken off.
CATCHING_UP = 50


@dataclass(frozen=True)
class Band:
    """Those who flee, or those who pursue them."""

    size: int
    speed: int
    surprised: bool = False


@dataclass(frozen=True)
class Evasion:
    """One day's try at shaking off pursuers outdoors."""

    chance: int
    # None if it was certain.
    roll: int | None
    # The pursuers' own roll, if they weren't shaken off and are the faster.
    pursuit: int | None = None

    @property
    def escaped(self) -> bool:
        return self.roll is None or self.roll <= self.chance

    @property
    def caught(self) -> bool:
        return self.pursuit is not None and self.pursuit <= CATCHING_UP


def outruns(runners: Band, pursuers: Band) -> bool:
    """In a dungeon. Otherwise there is a chase."""
    return runners.speed > pursuers.speed


def slips_away(runners: Band, pursuers: Band) -> bool:
    """Before a fight, anywhere: those who have surprised the other side needn't run."""
    return pursuers.surprised and not runners.surprised


def pace_of_runners(speeds: Iterable[int | None]) -> int:
    """They keep together. None is a speed that isn't known."""
    return min((USUAL_SPEED if feet is None else feet for feet in speeds), default=USUAL_SPEED)


def pace_of_monsters(speeds: Iterable[int | None]) -> int:
    """When they give chase, the fastest don't wait for the rest."""
    return max((USUAL_SPEED if feet is None else feet for feet in speeds), default=USUAL_SPEED)


def drop(bait: str, dice: Dice) -> tuple[int, bool]:
    """The die, and whether the pursuers stop for it."""
    (face,) = dice.roll(f"Pursuers stop for {bait}", 6)
    return face, face <= BAIT_WORKS


def chance_outdoors(runners: Band, pursuers: Band, terrain: int = 0) -> int:
    """In percent. `terrain` is what the GM adds for the ground."""
    if slips_away(runners, pursuers):
        return 100
    chance = terrain
    if not runners.surprised:
        row = BY_NUMBERS[max(least for least in BY_NUMBERS if least <= runners.size)]
        chance += row[max(least for least in row if least <= pursuers.size)]
        if runners.speed >= 2 * pursuers.speed:
            chance += TWICE_AS_FAST
        elif pursuers.speed >= 2 * runners.speed:
            chance -= TWICE_AS_FAST
    return max(LEAST_CHANCE, min(chance, 100))


def evade(runners: Band, pursuers: Band, dice: Dice, terrain: int = 0) -> Evasion:
    chance = chance_outdoors(runners, pursuers, terrain)
    if chance == 100:
        return Evasion(chance, None)
    (roll,) = dice.roll("Evasion", 100)
    if roll <= chance or pursuers.speed <= runners.speed:
        return Evasion(chance, roll)
    (pursuit,) = dice.roll("Catching up", 100)
    return Evasion(chance, roll, pursuit)
