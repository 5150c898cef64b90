"""The price list: gear that is known by name, and what it costs (G1)."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from typing import Any

from rules.coins import IN_COPPER
from rules.gear.things import Gear
from rules.spells import SPELLS, SpellList

# Other spellings, and plurals that don't just add an s.
_SPELLINGS = {
    "&": "and",
    "2": "two",
    "2h": "twohanded",
    "armor": "armour",
    "ax": "axe",
    "knives": "knife",
    "staves": "staff",
    "zweihänder": "zweihander",
}


@dataclass(frozen=True)
class Animal:
    hit_dice: str
    hp: int
    attacks: str
    morale: int
    # In a turn, and the coins of weight that it bears at that speed.
    feet: int
    carries: int

    @property
    def move(self) -> str:
        return f"{self.feet}' ({self.feet // 3}')"


@dataclass(frozen=True)
class Ware:
    # As many as are sold together.
    gear: Gear
    # In copper, for them all. None is not for sale.
    price: int | None = None
    names: tuple[str, ...] = ()
    alone: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    # How long the one on sale is.
    feet: int | None = None
    animal: Animal | None = None

    @property
    def key(self) -> str:
        return self.gear.listed_as

    def cost(self, quantity: int) -> int | None:
        """Part of a lot is rounded up to the copper."""
        return None if self.price is None else -(-self.price * quantity // self.gear.quantity)


def singular(word: str) -> str:
    word = _SPELLINGS.get(word, word)
    return re.sub(r"(?<=ch|sh|ox)es$|(?<!s)s$", "", re.sub(r"(?<=\w\w)ies$", "y", word))


def words_of(name: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W_]+|&", re.sub("['’]", "", name.lower()))]


def spelling(name: str) -> str:
    """The same for "Short swords" and "shortsword"."""
    return "".join(words_of(name))


class PriceList:
    """With it go the spells that its scrolls and wands can hold."""

    def __init__(self, wares: Iterable[Ware], spells: SpellList = SPELLS) -> None:
        self.by_key = {ware.key: ware for ware in wares}
        self.spells = spells

    def __iter__(self) -> Iterator[Ware]:
        return iter(self.by_key.values())

    def amended(
        self, own: Iterable[tuple[Gear, int | None]], spells: SpellList = SPELLS
    ) -> "PriceList":
        """With a campaign's own gear and prices. One that takes a ware's key keeps its names."""
        changed = []
        for gear, price in own:
            was = self.by_key.get(gear.listed_as, Ware(gear))
            changed.append(replace(was, gear=gear, price=price, names=(was.gear.name, *was.names)))
        return PriceList([*self, *changed], spells)

    @cached_property
    def by_name(self) -> dict[str, Ware]:
        """A ware's own name wins over another's second name."""
        others = {spelling(name): ware for ware in self for name in ware.names}
        plain = [ware for ware in self if not ware.gear.bonus]
        return others | {spelling(ware.gear.name): ware for ware in plain}

    def enchanted(self, name: str, bonus: int) -> Ware | None:
        """A campaign can put a "sword +1" on sale."""
        magic = (ware for ware in self if ware.gear.bonus == bonus)
        return next((ware for ware in magic if spelling(ware.gear.name) == spelling(name)), None)

    @cached_property
    def by_bare_name(self) -> dict[str, Ware]:
        return {spelling(name): ware for ware in self for name in ware.alone}


def _ware(key: str, table: dict[str, Any]) -> Ware:
    gold, animal = table.pop("price", None), table.pop("animal", None)
    names = {each: tuple(table.pop(each, ())) for each in ("names", "alone", "after")}
    feet = table.pop("feet", None)
    return Ware(
        Gear(**table, listed_as=key),
        price=None if gold is None else gold * IN_COPPER["gp"],
        feet=feet,
        animal=animal and Animal(**animal),
        **names,
    )


_TABLES = tomllib.loads(files(__package__).joinpath("wares.toml").read_text(encoding="utf-8"))
SHIPPED = PriceList(_ware(key, table) for key, table in _TABLES.items())
