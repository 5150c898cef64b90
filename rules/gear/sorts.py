"""The sorts of thing that one tap can make of a piece of gear."""

from dataclasses import replace

from rules.gear.names import recognise
from rules.gear.things import MAGIC, WEAPONS, Gear, Kind, Purpose
from rules.gear.wares import SHIPPED, PriceList

# By kind, or for plain gear by purpose.
LABELS = {
    "gear": "Gear",
    "melee": "Weapon",
    "missile": "Missile weapon",
    "armour": "Armour",
    "shield": "Shield",
    "charm": "Charm",
    "treasure": "Treasure",
    "potion": "Potion",
    "scroll": "Scroll",
    "wand": "Wand",
    "arrows": "Arrows",
    "bolts": "Bolts",
    "stones": "Sling stones",
    "torch": "Torch",
    "lantern": "Lantern",
    "oil": "Lamp oil",
    "holy-water": "Holy water",
    "rations": "Rations",
    "supplies": "Used up",
}
USUAL = ("gear", "melee", "missile", "armour", "shield", "charm", "treasure")
# The ware whose figures a thing takes, if its own name suggests none of that sort.
_LIKE = {
    "melee": "mace",
    "missile": "javelin",
    "armour": "leather",
    "shield": "shield",
    "treasure": "jewellery",
    "potion": "potion",
    "scroll": "scroll",
    "wand": "wand",
    "lantern": "lantern",
}
_KEPT = ("name", "quantity", "bonus", "charges", "note", "value", "foe", "foe_bonus")


def sort_of(thing: Gear) -> str:
    return thing.purpose if thing.kind == Kind.GEAR and thing.purpose else thing.kind


def change(thing: Gear, sort: str, prices: PriceList = SHIPPED) -> Gear:
    """The same thing, with the usual figures of that sort."""
    if sort == sort_of(thing):
        return thing
    usual = recognise(thing.name, prices).gear
    if sort_of(usual) != sort:
        usual = _usual(sort, thing.name)
    if thing.kind in WEAPONS and usual.kind in WEAPONS:
        usual = replace(usual, damage=thing.damage, weight=thing.weight)
    # A "scroll of sleep" that is said to be plain gear casts nothing.
    kept = _KEPT if thing.purpose and sort in (Kind.GEAR, Purpose.TREASURE) else (*_KEPT, *MAGIC)
    return replace(usual, **{name: getattr(thing, name) for name in kept})


def _usual(sort: str, name: str) -> Gear:
    usual = replace(SHIPPED.by_key[_LIKE[sort]].gear, listed_as="") if sort in _LIKE else Gear(name)
    if sort == Kind.CHARM:
        return replace(usual, kind=sort, adds_to_saves=True, slots=1)
    return usual if sort in tuple(Kind) else replace(usual, purpose=sort)
