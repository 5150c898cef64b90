"""A piece of gear. What it is and what it is for are figures, so no rule reads its name."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Protocol

from rules.effects import Effects

MOST = 9_999_999
LONGEST_NAME = 80


class Kind(StrEnum):
    GEAR = "gear"
    MELEE = "melee"
    MISSILE = "missile"
    ARMOUR = "armour"
    SHIELD = "shield"
    CHARM = "charm"
    COINS = "coins"


class Purpose(StrEnum):
    """What plain gear is for."""

    NONE = ""
    ARROWS = "arrows"
    BOLTS = "bolts"
    STONES = "stones"
    TORCH = "torch"
    LANTERN = "lantern"
    OIL = "oil"
    HOLY_WATER = "holy-water"
    RATIONS = "rations"
    POTION = "potion"
    SCROLL = "scroll"
    WAND = "wand"
    SUPPLIES = "supplies"
    TREASURE = "treasure"


WEAPONS = (Kind.MELEE, Kind.MISSILE)
WORN = (Kind.ARMOUR, Kind.SHIELD, Kind.CHARM)
AMMUNITION = (Purpose.ARROWS, Purpose.BOLTS, Purpose.STONES)
MAGICAL = (Purpose.POTION, Purpose.SCROLL, Purpose.WAND)
# Even a single one of these is spent by using it.
USED_UP = (
    *AMMUNITION,
    *(Purpose.TORCH, Purpose.OIL, Purpose.HOLY_WATER, Purpose.RATIONS),
    *(Purpose.POTION, Purpose.SCROLL, Purpose.SUPPLIES),
)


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
    purpose: str = ""
    # The purpose of what a missile weapon spends.
    shoots: str = ""
    # For a weapon or a shield.
    hands: int = 1
    slow: bool = False
    # Short, medium and long, in feet. A melee weapon that has them can be thrown.
    ranges: str = ""
    # Against such foes, `foe_bonus` takes the place of `bonus` (G5).
    foe: str = ""
    foe_bonus: int = 0
    adds_to_saves: bool = False
    # Of one, in coins. None is among the sundries that weigh 80 together (G3).
    weight: int | None = None
    # Of one. None is a stack of small things (G4).
    slots: int | None = None
    # Of one, in copper, where someone has said.
    value: int | None = None
    # Its key in the price list.
    listed_as: str = ""
    # What it does (M5): the key of a spell or of a shipped magic item, or else effects of its own.
    spell: str = ""
    is_reversed: bool = False
    cast_at: int | None = None
    effects: Effects | None = None

    @property
    def written(self) -> dict[str, Any]:
        """As it is stored."""
        effects = None if self.effects is None else self.effects.written
        return {name: getattr(self, name) for name in FIELDS} | {"effects": effects}


FIELDS = tuple(field.name for field in fields(Gear))
MAGIC = ("spell", "is_reversed", "cast_at", "effects")
UNARMED = Gear("Fists", "melee", damage="1d2", length="short", hands=0)


class Stored(Protocol):
    """A row that has a `Gear`'s fields."""

    @property
    def pk(self) -> int: ...

    @property
    def worn(self) -> bool: ...

    @property
    def gear(self) -> Gear: ...


def full_name(thing: Gear) -> str:
    """Such as "Sword +1", or "Sword -1, cursed"."""
    name, comma, rest = thing.name.partition(", ")
    if not thing.bonus:
        return thing.name
    if "(" in name:
        return f"{thing.name} {thing.bonus:+}"
    return f"{name} {thing.bonus:+}{comma}{rest}"


def amount(thing: Gear, quantity: int) -> str:
    """Such as "30 gp", "3 × Torch" or "Sword +1"."""
    if thing.kind == Kind.COINS:
        return f"{quantity:,} {thing.name}"
    return full_name(thing) if quantity == 1 else f"{quantity:,} × {full_name(thing)}"


def is_spent_by_use(thing: Gear) -> bool:
    """Whether using it, if it has no charges, leaves one fewer."""
    is_one_of_many = thing.quantity > 1 and thing.kind == Kind.GEAR
    is_magic = thing.purpose == Purpose.WAND or thing.spell or thing.effects is not None
    return thing.purpose in USED_UP or (is_one_of_many and not is_magic)
