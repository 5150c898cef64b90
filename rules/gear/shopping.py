"""Buying by the price list or at a stated price, and selling (G1, G6)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules import coins
from rules.coins import Coins
from rules.gear import reading
from rules.gear.names import recognise
from rules.gear.reading import Reading
from rules.gear.things import Gear, Purpose
from rules.gear.wares import SHIPPED, PriceList, Ware
from rules.refusal import Refusal


@dataclass(frozen=True)
class Purchase:
    gear: Gear
    cost: Coins


def read_purchases(text: str, prices: PriceList = SHIPPED) -> list[Purchase]:
    return [purchase(each) for each in reading.read(text, prices)]


def from_the_list(ware: Ware, quantity: int) -> Purchase:
    cost = ware.cost(quantity)
    if cost is None:
        raise Refusal(f"{ware.gear.name} isn't for sale.")
    return Purchase(replace(ware.gear, quantity=quantity), coins.in_coins(cost))


def purchase(read: Reading) -> Purchase:
    """A price that is written wins. It is for the lot, unless it says "each"."""
    gear, written, ware = read.gear, read.written, read.ware
    if written is None:
        raise Refusal(f"“{read.text[:40]}” is money. Write a price straight after its thing.")
    if ware and read.is_uncounted:
        gear = replace(gear, quantity=ware.gear.quantity)
    if written.price is not None and not written.is_worth:
        lots = (written.count or 1) if written.each else 1
        cost = {coin: count * lots for coin, count in written.price.items() if count}
        return Purchase(_as_bought(gear, cost), cost)
    if ware and read.as_listed and ware.price is not None:
        return replace(from_the_list(ware, gear.quantity), gear=gear)
    raise Refusal(
        f"“{read.text[:40]}” has no price on the list. Write one after it, as in “flute 3 gp”,"
        " or press Add if it costs nothing."
    )


def _as_bought(gear: Gear, cost: Coins) -> Gear:
    """A price doesn't make treasure of a flute. What the list has is valued by the list."""
    found = recognise(gear.name)
    if gear.purpose == Purpose.TREASURE and found.gear.purpose != Purpose.TREASURE:
        gear = replace(gear, purpose="", weight=None)
    is_listed = found.exact and found.ware and found.ware.price is not None and not gear.bonus
    return replace(gear, value=None if is_listed else coins.worth(cost) // gear.quantity)


def bill(purchases: Iterable[Purchase]) -> Coins:
    total: Counter[str] = Counter()
    for each in purchases:
        total.update(each.cost)
    return total


def sale_price(thing: Gear, quantity: int, prices: PriceList) -> int | None:
    """In copper: a valuable's worth, or half the price of other gear. None if nobody has said."""
    if thing.value is not None:
        worth = thing.value * quantity
        return worth if thing.purpose == Purpose.TREASURE else worth // 2
    ware = prices.by_key.get(thing.listed_as)
    if (
        ware is None
        or ware.price is None
        or (thing.bonus, thing.foe) != (ware.gear.bonus, ware.gear.foe)
    ):
        return None
    return ware.price * quantity // ware.gear.quantity // 2
