"""What was understood of a list of gear, before it is added or bought."""

from collections.abc import Sequence
from typing import Any

from rules import coins
from rules.gear import shopping, sorts
from rules.gear.reading import Reading
from rules.gear.shopping import Purchase
from rules.gear.things import Gear, Kind, amount
from rules.house_rules import HouseRules
from rules.refusal import Refusal
from rules.spells import SpellList
from rules.treasure.rolling import ToRoll
from sheets.display import packs

# Where a sort's own label would only repeat the thing's name.
USES = {
    "arrows": "For a bow",
    "bolts": "For a crossbow",
    "stones": "For a sling",
    "torch": "Can be lit",
    "lantern": "Burns oil",
    "holy-water": "Can be thrown",
    "rations": "Days of food",
    "coins": "Coins",
}


def of(
    readings: Sequence[Reading | ToRoll], house: HouseRules, spells: SpellList
) -> dict[str, Any]:
    purchases = [_purchase(read) for read in readings]
    priced = [each for each in purchases if each]
    bill = coins.show_copper(coins.worth(shopping.bill(priced)))
    return {
        "lines": [_line(*each, house, spells) for each in zip(readings, purchases, strict=True)],
        "has_dice": any(isinstance(read, ToRoll) for read in readings),
        "bill": bill if priced and len(priced) == len(readings) else "",
    }


def _purchase(read: Reading | ToRoll) -> Purchase | None:
    if isinstance(read, ToRoll):
        return None
    try:
        return shopping.purchase(read)
    except Refusal:
        return None


def _line(
    read: Reading | ToRoll, purchase: Purchase | None, house: HouseRules, spells: SpellList
) -> dict[str, Any]:
    if isinstance(read, ToRoll):
        return {"name": read.text, "understood": "Rolled when it is added"}
    thing, price = read.gear, ""
    if purchase:
        price = coins.show(purchase.cost) or "free"
        if purchase.gear.quantity != thing.quantity:
            price += f" for {purchase.gear.quantity}"
    sort = sorts.sort_of(thing)
    is_an_animal = read.ware is not None and read.ware.animal is not None
    offered = dict.fromkeys([*sorts.USUAL, sort])
    return {
        "text": read.text,
        "name": amount(thing, thing.quantity),
        "understood": "Joins the party" if is_an_animal else _understood(thing, house, spells),
        "doubt": read.doubt,
        "price": price,
        "sort": sort,
        "sorts": [] if thing.kind == Kind.COINS else [(s, sorts.LABELS[s]) for s in offered],
        "is_unknown": read.ware is None,
    }


def _understood(thing: Gear, house: HouseRules, spells: SpellList) -> str:
    sort = sorts.sort_of(thing)
    charges = "" if thing.charges is None else f"{thing.charges} charges"
    said = [USES.get(sort) or sorts.LABELS[sort], packs.details(thing, house, spells), charges]
    return " · ".join(filter(None, said))
