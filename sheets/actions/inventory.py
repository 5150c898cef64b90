"""Gear and coins: gaining, using and handing over. An owner of None is the party's stash."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from campaigns.act import Act
from campaigns.log.lines import Part, strong
from rules import coins
from rules.coins import Coins
from rules.gear import COINS, MOST, Gear
from rules.refusal import Refusal
from sheets.models import Creature, Item

# Two items that agree on these are one heap.
LIKENESS = ("name", "kind", "bonus", "damage", "length", "ac", "charges", "note")
MOST_ITEMS = 500


def gain(act: Act, owner: Creature | None, things: Sequence[Gear]) -> None:
    _say(act, owner, " gains ", _listed(add_gear(act, owner, things), things), ".")


def buy(act: Act, owner: Creature | None, things: Sequence[Gear], bill: Coins) -> None:
    paid = _pay(act, owner, bill)
    _say(act, owner, " buys ", _listed(add_gear(act, owner, things), things), " for ", paid, ".")


def _listed(items: Sequence[Item], things: Sequence[Gear]) -> Part:
    told = (
        item.amount(thing.quantity) + (thing.note and f" ({thing.note})")
        for item, thing in zip(items, things, strict=True)
    )
    return strong(", ".join(told))


def add_gear(act: Act, owner: Creature | None, things: Sequence[Gear]) -> list[Item]:
    """Add gear. Someone's first armour and first shield are put on."""
    held = _held(act, owner)
    items = []
    for thing in things:
        item = _heap(act, owner, held, **asdict(thing))
        if (
            owner
            and item.kind in Item.WORN
            and not any(i.worn for i in held if i.kind == item.kind)
        ):
            act.change(item, worn=True)
        items.append(item)
    return items


def spend_coins(
    act: Act, owner: Creature | None, coin: str, amount: int, *, make_change: bool = True
) -> None:
    paid = _pay(act, owner, {coin: amount}, COINS if make_change else [coin])
    _say(act, owner, " spends ", paid, ".")


def _pay(act: Act, owner: Creature | None, price: Coins, kinds: Sequence[str] = COINS) -> Part:
    """Returns the price for the log, with the coins that paid it if they were others."""
    heaps = coin_heaps(_held(act, owner))
    purse = {coin: total(heaps[coin]) for coin in kinds if heaps[coin]}
    given, change = coins.pay(str(owner or "The stash"), purse, price)
    for coin, count in given.items():
        for heap, taken in _draw(heaps[coin], count):
            act.change(heap, quantity=heap.quantity - taken)
    add_gear(act, owner, [Gear(coin, "coins", count) for coin, count in change.items()])
    if given == price:
        return strong(coins.show(price))
    back = f" and getting {coins.show(change)} back" if change else ""
    return [strong(coins.show(price)), f", paying {coins.show(given)}{back}"]


def coin_heaps(items: Sequence[Item]) -> dict[str, list[Item]]:
    """By coin. A purse has a second heap of one when, say, giving the first away was undone."""
    money = [item for item in items if item.kind == Item.Kind.COINS]
    return {coin: [item for item in money if item.name == coin] for coin in COINS}


def heaps_with(item: Item) -> list[Item]:
    """The item, and if it is money, its owner's other heaps of that coin."""
    if item.kind != Item.Kind.COINS:
        return [item]
    same = {"campaign": item.campaign_id, "owner": item.owner_id, "name": item.name}
    return [item, *Item.objects.filter(kind=item.kind, **same).exclude(pk=item.pk).order_by("pk")]


def total(heaps: Sequence[Item]) -> int:
    return sum(heap.quantity for heap in heaps)


def _draw(heaps: Sequence[Item], count: int) -> Iterator[tuple[Item, int]]:
    """How many to take from each heap, emptying each before the next."""
    for heap in heaps:
        if taken := min(count, heap.quantity):
            count -= taken
            yield heap, taken


def use(act: Act, item: Item) -> None:
    """Spend a charge if it has charges, or else one of it."""
    count = "quantity" if item.charges is None else "charges"
    left = getattr(item, count) - 1
    if left < 0:
        raise Refusal(f"{item}: none left.")
    act.change(item, **{count: left})
    what = "one" if item.charges is None else "a charge"
    _say(act, item.owner, f" uses {what}: ", strong(str(item)), f" ({left:,} left).")


def wear(act: Act, item: Item, worn: bool) -> None:
    if item.kind not in Item.WORN or item.owner is None:
        raise Refusal(f"{item} isn't being carried as something to wear.")
    if act.change(item, worn=worn):
        _say(act, item.owner, " puts on " if worn else " takes off ", strong(str(item)), ".")


def edit(act: Act, item: Item, **fields: Any) -> None:
    if act.change(item, **fields):
        _say(act, item.owner, " has ", strong(item.amount(item.quantity)), " (edited).")


def drop(act: Act, item: Item) -> None:
    act.remove(item)
    _say(act, item.owner, " loses ", strong(item.amount(item.quantity)), ".")


def hand_over(act: Act, item: Item, to: Creature | None, quantity: int) -> None:
    giver = item.owner
    if to == giver:
        raise Refusal("It is already there.")
    heaps = heaps_with(item)
    if quantity > total(heaps):
        raise Refusal(f"There are only {total(heaps):,} to hand over.", "quantity")
    for heap, taken in _draw(heaps, quantity):
        move(act, heap, to, taken)
    what = strong(item.amount(quantity))
    if giver is None:
        act.say(_whose(to), " takes ", what, " from the stash.")
    elif giver.dead:
        act.say(_whose(to), " gets ", what, " from the body of ", giver.named, ".")
    elif to is None:
        act.say(giver.named, " puts ", what, " in the stash.")
    else:
        act.say(giver.named, " hands ", what, " to ", to.named, ".")


def move(act: Act, item: Item, to: Creature | None, quantity: int) -> None:
    alike = {name: getattr(item, name) for name in LIKENESS}
    _heap(act, to, _held(act, to), quantity=quantity, **alike)
    if quantity == item.quantity:
        act.remove(item)
    else:
        act.change(item, quantity=item.quantity - quantity)


def _held(act: Act, owner: Creature | None) -> list[Item]:
    return list(Item.objects.filter(campaign=act.campaign, owner=owner).order_by("pk"))


def _heap(act: Act, owner: Creature | None, held: list[Item], **fields: Any) -> Item:
    new = Item(**fields)
    for item in held:
        # Two wands with 3 charges each are not one heap with 3.
        if new.charges is None and all(getattr(item, n) == getattr(new, n) for n in LIKENESS):
            if item.quantity + new.quantity > MOST:
                raise Refusal(f"One heap holds {MOST:,} at most.")
            act.change(item, quantity=item.quantity + new.quantity)
            return item
    if len(held) >= MOST_ITEMS:
        raise Refusal(f"{owner or 'The stash'} can't hold more than {MOST_ITEMS} kinds of thing.")
    held.append(act.add(Item, owner=owner, **fields))
    return held[-1]


def _whose(owner: Creature | None) -> Part:
    return owner.named if owner else "The stash"


def _say(act: Act, owner: Creature | None, *parts: Part) -> None:
    act.say(_whose(owner), *parts, secret=owner is not None and owner.is_monster)
