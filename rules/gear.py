"""Weapons (X5), armour (X4) and coins, and how players write them down."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.coins import IN_COPPER, Coins
from rules.numbers import WHOLE, WHOLE_ALONE, digits_of
from rules.refusal import Refusal

COINS = tuple(IN_COPPER)
MOST = 9_999_999


@dataclass(frozen=True)
class Gear:
    name: str
    kind: str = "gear"
    quantity: int = 1
    bonus: int = 0
    damage: str = ""
    length: str = ""
    ac: int | None = None
    charges: int | None = None
    note: str = ""


def _melee(damage: str, length: str, *names: str) -> list[Gear]:
    return [Gear(name, "melee", damage=damage, length=length) for name in names]


def _missile(damage: str, *names: str) -> list[Gear]:
    return [Gear(name, "missile", damage=damage) for name in names]


UNARMED = Gear("Fists", "melee", damage="1d2", length="short")
KNOWN = (
    *_melee("1d4", "short", "Dagger", "Club"),
    *_melee("1d4", "long", "Staff"),
    *_melee("1d6", "short", "Short sword", "Hand axe"),
    *_melee("1d6", "medium", "Mace", "War hammer"),
    *_melee("1d6", "long", "Spear", "Lance"),
    *_melee("1d8", "medium", "Sword", "Long sword", "Battle axe"),
    *_melee("1d10", "long", "Polearm", "Two-handed sword"),
    *_missile("1d4", "Sling", "Javelin"),
    *_missile("1d6", "Short bow", "Long bow", "Bow", "Crossbow"),
    Gear("Leather armour", "armour", ac=12),
    Gear("Chain mail", "armour", ac=14),
    Gear("Plate mail", "armour", ac=16),
    Gear("Shield", "shield"),
)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


_BY_LETTERS = {_letters(gear.name): gear for gear in KNOWN}
_BY_LETTERS |= {
    stem + ending: _BY_LETTERS[known]
    for stem, known in (
        ("leather", "leatherarmour"),
        ("chain", "chainmail"),
        ("plate", "platemail"),
    )
    for ending in ("", "armor", "armour")
}
_COUNT = re.compile(
    rf"^({WHOLE})\s*[x×]?\s+(?!(?:ft|feet|foot)\b)|\s+[x×]\s*({WHOLE})$|\s*\(({WHOLE})\)$"
)
_COIN = rf"\s*({'|'.join(COINS)}|gold|silver|copper)(?: pieces| coins)?"
_COINS = re.compile(rf"({WHOLE_ALONE}){_COIN}", re.I)
_PART_OF_A_COIN = re.compile(rf"\d*[.,][\d.,]*{_COIN}", re.I)
# "Gem worth 50 gp" and "bag of 50 gp" say what a thing is, and not what it costs.
_PRICE = re.compile(
    r"(?<! worth)(?<! of)(?<! with)(?<! holding)(?: for| at| ?[-–:@])?(?: ?(?P<open>\()| )"
    rf"(?P<price>({WHOLE}){_COIN}(?P<each> each)?)(?(open)\))$",
    re.I,
)
_DAYS = re.compile(
    r" \((\d{1,3}) (day|week)s?'?(?: worth)?\)$|^(\d{1,3}) (day|week)s?['’]?s? (?:of )?", re.I
)
_FOOD = re.compile(r"\b(?:rations?|food|provisions|supplies|water|fodder|feed)\b", re.I)
_CHARGES = re.compile(r"\s*(?:\(|with )?\b(\d{1,3}) (?:charges?|uses?|doses?)\)?$", re.I)
_BONUS = re.compile(r"(?:^|\s)([+-]\d)(?=\s|$)|\+(\d)$")


def read_gear(text: str) -> Gear:
    """Read one thing off a paper sheet: "6 torches", "silver dagger +1", "chain", "30 gp".

    A value written after it, as in "ruby (500 gp)", becomes its note.
    """
    name = " ".join(text.split())
    if coins := _COINS.fullmatch(name):
        return Gear(_coin(coins[2]), "coins", _quantity(coins[1]))
    if _PART_OF_A_COIN.fullmatch(name):
        raise Refusal(f"“{name[:20]}” isn't a whole number of coins. Write “1 gp, 5 sp”.")
    quantity, days, bonus, charges, note = 1, 1, 0, None, ""
    if price := _PRICE.search(name):
        note = f"{_quantity(price[3]):,} {_coin(price[4])}"
        if price["each"]:
            note += " each"
        name = name[: price.start()]
    if _FOOD.search(name) and (lasts := _DAYS.search(name)):
        number, unit = filter(None, lasts.groups())
        days, name = int(number) * (7 if unit.lower() == "week" else 1), _DAYS.sub("", name, 1)
    if charged := _CHARGES.search(name):
        charges, name = int(charged[1]), _CHARGES.sub("", name, 1).strip()
    if count := _COUNT.search(name):
        quantity, name = _quantity(count[1] or count[2] or count[3]), _COUNT.sub("", name, 1)
    if magic := _BONUS.search(name):
        bonus, name = int(magic[1] or magic[2]), _BONUS.sub("", name, 1).strip()
    if not name or name.isdecimal():
        raise Refusal(f"“{text.strip()}” needs a name, as in “6 torches”.")
    if len(name) > 80:
        raise Refusal(f"“{name[:20]}…” is too long a name: 80 letters at most.")
    quantity = _quantity(str(quantity * days))
    return replace(recognise(name), quantity=quantity, bonus=bonus, charges=charges, note=note)


def read_gear_list(text: str) -> list[Gear]:
    return [read_gear(thing) for thing in _listed(text)]


def read_purchases(text: str) -> tuple[list[Gear], Coins]:
    """Things with their prices, and the bill. A price is for the lot, unless it says "each"."""
    things, bill = [], Counter[str]()
    for written in _listed(text):
        price = _PRICE.search(written)
        if not price:
            raise Refusal(
                f"“{written[:40]}” has no price. Write one after it, as in “dagger 3 gp”,"
                " or press Add if it costs nothing."
            )
        things.append(replace(read_gear(written), note=""))
        # "2 rations (7 days) 5 gp each" is two lots, though it makes 14 rations.
        lots = (
            read_gear(_DAYS.sub("", written[: price.start()], 1)).quantity if price["each"] else 1
        )
        bill[_coin(price[4])] += _quantity(price[3]) * lots
    return things, bill


def _listed(text: str) -> list[str]:
    """Things are parted by lines, semicolons, or commas that aren't inside a number or brackets."""
    parts = re.split(r"[;\r\n]|(?<!\d),(?![^(]*\))|,(?!\d{3})(?![^(]*\))", text)
    things = [" ".join(part.split()).removeprefix("- ").strip("•* ") for part in parts]
    return [thing for thing in things if thing]


def _coin(word: str) -> str:
    return word[0].lower() + "p"


def _quantity(number: str) -> int:
    digits = digits_of(number)
    if len(digits) > 9 or not 1 <= int(digits) <= MOST:
        raise Refusal(f"A quantity runs from 1 to {MOST:,}.")
    return int(digits)


def recognise(name: str) -> Gear:
    """A "silver dagger" and a "dagger of venom" are daggers; an "iron chain" is not mail."""
    title = name[0].upper() + name[1:]
    words = re.split(r" of | \(", name.lower())[0].split()
    for start in range(len(words)):
        ending = _letters("".join(words[start:]))
        known = _BY_LETTERS.get(ending) or _BY_LETTERS.get(ending.removesuffix("s"))
        if known and ending in ("leather", "chain", "plate"):
            return known if _letters(name) == ending else Gear(title)
        if known and (known.kind != "armour" or ending in _BY_LETTERS):
            return replace(known, name=title)
    return Gear(title)


def is_used_up(name: str) -> bool:
    """Whether even a single one of these is spent by using it."""
    kinds = r"potion|scroll|flask|oil|water|ration|arrow|bolt|spike|candle|vial|herb|torch"
    return bool(re.search(rf"\b(?:{kinds})(?:e?s)?\b", name, re.I))


def hands_for(weapon: str) -> int:
    if weapon == UNARMED.name:
        return 0
    both = r"two.?handed|pole ?arm|battle ?axe|staff|bow\b"
    return 2 if re.search(both, weapon, re.I) else 1


_SLOW = re.compile(
    r"battle.?axe|cross.?bow|pole.?arm|halberd|staff\b|great.?sword|(?:two|2).?handed sword", re.I
)


@lru_cache(maxsize=256)
def is_slow(weapon: str) -> bool:
    """It strikes last where sides take turns (S3)."""
    return _SLOW.search(weapon) is not None
