"""What CHA does for a leader, and hirelings' wages (K5)."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction

from rules import coins
from rules.abilities import modifier
from rules.coins import IN_COPPER, Coins
from rules.numbers import WHOLE, digits_of
from rules.refusal import Refusal
from rules.time import DAY

# In copper, as all wages are.
HIGHEST_WAGE = 10_000 * IN_COPPER["gp"]
MOST_OWED = 1_000_000 * IN_COPPER["gp"]

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_SUM = re.compile(
    rf"(?:(?P<part>\d+/[1-9]\d*|\d*[.,]\d\d?)|(?P<whole>{WHOLE}))\s*"
    rf"(?P<coin>{'|'.join([*_METALS, *IN_COPPER])})s?\.?(?:\s+(?:piece|coin)s?)?"
    r"(?:[\s,+&]|and\b)*"
)
_BY_THE_DAY = re.compile(r"\s*(?:(?:\b(?:a|per|each|every)\s+|/\s*)day|\bdaily)\.?$")


@dataclass(frozen=True)
class Sort:
    """Someone to be had in any town. Without Hit Dice, they have a class."""

    name: str
    about: str
    wage: int
    hit_dice: str = ""
    keeps_back: bool = False
    # They come with one of these.
    kits: tuple[str, ...] = ()


SORTS = {
    "torchbearer": Sort(
        "Torchbearer",
        "A normal human with torches",
        wage=30,
        hit_dice="NH",
        keeps_back=True,
        kits=("dagger, 6 torches, tinder box", "club, 6 torches, tinder box"),
    ),
    "porter": Sort(
        "Porter",
        "A normal human with sacks",
        wage=50,
        hit_dice="NH",
        keeps_back=True,
        kits=("club, backpack, 2 large sacks, rope", "dagger, backpack, 2 large sacks, crowbar"),
    ),
    "man-at-arms": Sort(
        "Man-at-arms",
        "1 HD, armed and armoured",
        wage=100,
        hit_dice="1",
        kits=(
            "spear, leather, shield",
            "sword, leather, shield",
            "mace, chain mail",
            "crossbow, 30 bolts, short sword, leather",
        ),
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


def in_coins(copper: int) -> Coins:
    """As few gold, silver and copper pieces as make it."""
    purse = {}
    for coin in ("gp", "sp", "cp"):
        purse[coin], copper = divmod(copper, IN_COPPER[coin])
    return {coin: count for coin, count in purse.items() if count}


def show(copper: int) -> str:
    return coins.show(in_coins(copper))


def read_wage(text: str) -> int:
    """Such as "1 gp" or "5 sp a day"."""
    text = _BY_THE_DAY.sub("", text.strip().lower())
    if re.search(r"hour|week|month|year", text):
        raise Refusal("Give the wage by the day, such as “5 sp a day”.")
    return _read_money(text, "A wage", HIGHEST_WAGE)


def read_debt(text: str) -> int:
    return _read_money(text.strip().lower(), "What is owed", MOST_OWED)


def _read_money(text: str, what: str, most: int) -> int:
    if re.search(r"(^|\s)[-−–]\s*[\d.]", text):
        raise Refusal(f"{what} can't be negative. Leave it empty for none.")
    written = text.replace("½", ".5")
    if re.fullmatch(r"[\d.,/]+", written):
        written += " gp"
    if not written or _SUM.sub("", written):
        raise Refusal(f"“{text[:20]}” isn't a sum of money. Write it as “1 gp” or “2 gp 5 sp”.")
    copper = sum(map(_worth, _SUM.finditer(written)), Fraction())
    if copper > most:
        raise Refusal(f"{what} can be {show(most)} at most.")
    if copper.denominator != 1:
        raise Refusal("No coin is smaller than 1 cp.")
    return int(copper)


def _worth(written: re.Match[str]) -> Fraction:
    count = digits_of(written["whole"]) if written["whole"] else written["part"].replace(",", ".")
    return Fraction(count) * IN_COPPER[_METALS.get(written["coin"], written["coin"])]
