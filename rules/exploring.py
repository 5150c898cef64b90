"""Light (X12), wandering checks, rest (T4, E2) and rations (E3)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.dice import Ask, Dice
from rules.house_rules import HouseRules
from rules.refusal import Refusal
from rules.time import DAY, HOUR, TURN, UNITS

BURNS = {"torch": 6 * TURN, "lantern": 24 * TURN}
# A light warns when it has this long left.
GUTTERING = TURN

NIGHTS_REST = 8 * HOUR
MOST_TURNS = 9999

# The turns that a party can go in a dungeon before it must spend one resting.
TURNS_BETWEEN_RESTS = 5
# The condition of those who didn't, and what it adds to their attacks and damage.
WEARY, WEARINESS = "Weary", -1
# The turns between wandering checks while the party sleeps in a dungeon.
SLEEPING_TURNS = 2 * HOUR // TURN


@dataclass(frozen=True)
class Watch:
    """A check every `turns` turns, which hits on `chance` or less on a d6."""

    turns: int
    chance: int

    @property
    def interval(self) -> str:
        """In the largest unit that it is a whole number of."""
        rounds = self.turns * TURN
        unit = next(unit for unit in ("day", "hour", "turn") if rounds % UNITS[unit] == 0)
        count = rounds // UNITS[unit]
        return f"{count} {unit}s" if count > 1 else unit

    def __str__(self) -> str:
        return f"{self.chance}-in-6 every {self.interval}" if self.chance else "no checks"


PLACES = {
    "safe": Watch(DAY // TURN, 0),
    "dungeon": Watch(2, 1),
    "wilderness": Watch(DAY // TURN, 2),
}


def read_interval(text: str) -> int:
    """The turns in "2 turns", "8 hours" or "day". A bare number is turns."""
    match = re.fullmatch(r"([0-9]{1,4})? *(?:(turn|hour|day)s?)?", text.strip().lower())
    turns = int(match[1] or 1) * UNITS[match[2] or "turn"] // TURN if match else 0
    if not 1 <= turns <= MOST_TURNS:
        raise Refusal("Give turns, hours or days, such as “2 turns”, up to 69 days.")
    return turns


def is_dark(place: str, lights_burning: int) -> bool:
    return place == "dungeon" and not lights_burning


def unfitness_to_bear(hands_full: int, *, hireling: bool) -> tuple[bool, bool, int]:
    """The least carries the light: someone with a hand free, and a hireling before a hero."""
    return hands_full >= 2, not hireling, hands_full


def wandering_check(watch: Watch, dice: Dice) -> tuple[int, bool]:
    (face,) = dice.roll("Wandering monsters", 6)
    return face, face <= watch.chance


def rests_hourly(place: str, house: HouseRules) -> bool:
    return place == "dungeon" and house.rests_and_rations == "on"


def turns_since(last_rest: int, now: int) -> int:
    return max(0, now - last_rest) // TURN


def missed_the_rest(turns: int) -> bool:
    """The turn that should have been a rest was spent on something else."""
    return turns > TURNS_BETWEEN_RESTS


def eats_rations(place: str, house: HouseRules) -> bool:
    return place != "safe" and house.rests_and_rations == "on"


def meals(own_rations: Sequence[int], stash: int) -> list[Literal["own", "stash", "none"]]:
    """Where each head's ration for the night comes from."""
    lacking = [head for head, rations in enumerate(own_rations) if not rations]
    return [
        "own" if rations else "stash" if head in lacking[:stash] else "none"
        for head, rations in enumerate(own_rations)
    ]


def days_healing(names: list[str], dice: Dice) -> list[int]:
    return [face for (face,) in dice.roll_all([Ask(f"{name}: a day's rest", 3) for name in names])]


def next_turn(time: int) -> int:
    """Rounded up to the turn (T5)."""
    return -(-time // TURN) * TURN
