"""What CHA does for a leader, and hirelings' wages (K5)."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules import coins
from rules.abilities import modifier
from rules.coins import IN_COPPER
from rules.gear.money import read_sum
from rules.refusal import Refusal
from rules.time import DAY

# In copper, as all wages are.
HIGHEST_WAGE = 10_000 * IN_COPPER["gp"]
MOST_OWED = 1_000_000 * IN_COPPER["gp"]

_BY_THE_DAY = re.compile(r"\s*(?:(?:\b(?:a|per|each|every)\s+|/\s*)day|\bdaily)\.?$")


@dataclass(frozen=True)
class Sort:
    """Someone to be had in any town. Without Hit Dice, they have a class."""

    name: str
    about: str
    wage: int
    hit_dice: str = ""
    keeps_back: bool = False
    # They come with one of these lists of gear, and the icon that goes with it.
    kits: Mapping[str, str] = field(default_factory=dict)


SORTS = {
    "torchbearer": Sort(
        "Torchbearer",
        "A normal human with torches",
        wage=30,
        hit_dice="NH",
        keeps_back=True,
        kits={
            "dagger, 6 torches, tinder box": "torchbearer",
            "club, 6 torches, tinder box": "torchbearer",
        },
    ),
    "porter": Sort(
        "Porter",
        "A normal human with sacks",
        wage=50,
        hit_dice="NH",
        keeps_back=True,
        kits={
            "club, backpack, 2 large sacks, rope": "porter",
            "dagger, backpack, 2 large sacks, crowbar": "porter",
        },
    ),
    "man-at-arms": Sort(
        "Man-at-arms",
        "1 HD, armed and armoured",
        wage=100,
        hit_dice="1",
        kits={
            "spear, leather, shield": "spearman",
            "sword, leather, shield": "swordsman",
            "mace, chain mail": "fighter",
            "crossbow, 30 bolts, short sword, leather": "archer",
        },
    ),
    "adventurer": Sort("Adventurer", "A class and a full sheet, at level 1", wage=200),
}


def reaction_modifier(charisma: int) -> int:
    return bisect_right((4, 9, 13, 18), charisma) - 2


def most_hirelings(charisma: int) -> int:
    return 4 + modifier(charisma)


def loyalty(charisma: int) -> int:
    return 7 + modifier(charisma)


def days_worked(since: int, clock: int) -> int:
    """Whole days only. The one that has begun is owed when it ends."""
    return max(clock - since, 0) // DAY


def owed(arrears: int, wage: int, days: int) -> int:
    return min(arrears + wage * days, MOST_OWED)


def show(copper: int) -> str:
    """Empty for nothing."""
    return coins.show(coins.in_coins(copper))


def read_wage(text: str) -> int:
    """Such as "1 gp" or "5 sp a day"."""
    text = _BY_THE_DAY.sub("", text.strip().lower()) or text
    if re.search(r"hour|week|month|year", text):
        raise Refusal("Give the wage by the day, such as “5 sp a day”.")
    return _read_up_to(HIGHEST_WAGE, text, "A wage")


def read_debt(text: str) -> int:
    return _read_up_to(MOST_OWED, text, "What is owed")


def _read_up_to(most: int, text: str, what: str) -> int:
    copper = coins.worth(read_sum(text))
    if copper > most:
        raise Refusal(f"{what} can be {show(most)} at most.")
    return copper
