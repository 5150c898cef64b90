"""What the shop shows: its shelves, and what a basket would do to a character."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

from rules import armour, coins
from rules.gear import basket, load, shopping, things, wearing
from rules.gear.shopping import Purchase
from rules.gear.things import Kind, full_name
from rules.gear.wares import PriceList, Ware
from rules.house_rules import HouseRules
from sheets.display import packs
from sheets.stats import Stats

SHELVES = ("Weapons", "Armour", "Ammunition", "Animals", "Gear")


@lru_cache(maxsize=64)
def shelves(prices: PriceList, house: HouseRules, unsold: bool = False) -> dict[str, Any]:
    """With `unsold`, they also hold what has no price, for the GM to give it one."""
    stocked: dict[str, list[dict[str, Any]]] = {name: [] for name in SHELVES}
    for ware in sorted(prices, key=lambda ware: (ware.gear.ac or 99, ware.gear.name.casefold())):
        if ware.price is not None or unsold:
            stocked[_shelf(ware)].append(_line(ware, house, prices))
    listed = [(name, lines) for name, lines in stocked.items() if lines]
    # A page leaves its shelves alone when it is refreshed, unless this changes.
    return {"shelves": listed, "edition": crc32(repr(listed).encode())}


def _shelf(ware: Ware) -> str:
    if ware.animal:
        return "Animals"
    if ware.gear.kind in things.WEAPONS:
        return "Weapons"
    if ware.gear.kind in things.WORN:
        return "Armour"
    return "Ammunition" if ware.gear.purpose in things.AMMUNITION else "Gear"


def _line(ware: Ware, house: HouseRules, prices: PriceList) -> dict[str, Any]:
    thing = ware.gear
    details = [packs.details(thing, house, prices.spells)]
    if thing.kind == Kind.SHIELD:
        details.append(f"{wearing.protects(thing):+} AC")
    if thing.quantity > 1:
        is_food = thing.purpose == things.Purpose.RATIONS
        details.append(f"{thing.quantity:,} days" if is_food else f"× {thing.quantity:,}")
    if ware.feet:
        details.append(f"{ware.feet} ft")
    if ware.animal:
        details.append(f"carries {ware.animal.carries:,} coins")
    price = "" if ware.price is None else coins.show(coins.in_coins(ware.price)) or "free"
    return {
        "key": ware.key,
        "name": full_name(thing),
        "details": " · ".join(filter(None, details)),
        "price": price,
        "words": " ".join([thing.name, *ware.names, _shelf(ware)]).casefold(),
    }


def till(who: Stats, purchases: Sequence[Purchase], prices: PriceList) -> dict[str, Any]:
    bill = shopping.bill(purchases)
    left = coins.worth(basket.purse_of(who.carried)) - coins.worth(bill)
    packed = [each.gear for each in purchases if not prices.by_key[each.gear.listed_as].animal]
    afterwards = basket.after_buying(who.carried, packed, bill)
    return {
        "basket": ", ".join(things.amount(each.gear, each.gear.quantity) for each in purchases),
        "total": coins.show_copper(coins.worth(bill)),
        "left": coins.show_copper(abs(left)),
        "is_short": left < 0,
        "ac": armour.show(_armour_class(who, afterwards), who.house),
        "move": _move(who, afterwards),
    }


def _armour_class(who: Stats, afterwards: Sequence[basket.TriedOn]) -> int:
    if who.beast or who.creature.ac is not None or not who.wears_armour:
        return who.ac
    by_gear = wearing.protection(afterwards).armour_class(who.modifiers["dexterity"])
    return who.ac + by_gear - who.natural_ac


def _move(who: Stats, afterwards: Sequence[basket.TriedOn]) -> str:
    carried = who.load_with([row.gear for row in afterwards]) if who.moves_by_load else None
    return load.show(carried.feet, who.house) if carried else who.creature.move


def for_sale(who: Stats, prices: PriceList) -> list[dict[str, Any]]:
    """A character's own things, and what each would fetch."""
    goods = [item for item in who.items if item.quantity and item.kind != Kind.COINS]
    offers = ((item, shopping.sale_price(item.gear, item.quantity, prices)) for item in goods)
    return [
        {
            "id": item.pk,
            "name": item.amount(item.quantity),
            "price": "" if price is None else coins.show_copper(price),
        }
        for item, price in offers
    ]
