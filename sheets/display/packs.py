"""What pages are told of gear and coins. Only the GM is told what a thing truly is."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.snapshot.memo import memo
from rules import armour, coins
from rules.gear import Gear, load, magic, secrets, things, wearing
from rules.gear.magic import Magic
from rules.gear.things import Kind, Purpose
from rules.gear.wares import PriceList
from rules.house_rules import HouseRules
from rules.spells import SpellList
from sheets import price_list, stats
from sheets.actions import heaps
from sheets.models import Creature, Item

_ORDER = (*things.WEAPONS, *things.WORN, Kind.COINS, Kind.GEAR)


@dataclass(frozen=True)
class Thing:
    id: int
    owner_id: int | None
    name: str
    quantity: int
    charges: int | None
    details: str
    # Its weight or its slots, where it counts by itself.
    burden: str
    # The one thing that its row offers: "wear", "ready", "light", "sell", "cast", "ask" or "use".
    offers: str
    worn: bool
    truth: str


@dataclass(frozen=True)
class Heap:
    name: str
    id: int
    amount: str


@dataclass(frozen=True)
class Pack:
    things: tuple[Thing, ...] = ()
    coins: tuple[Heap, ...] = ()
    coins_burden: str = ""
    # By place: the id of each thing left there, and its words.
    left: tuple[tuple[str, tuple[tuple[int, str], ...]], ...] = ()


def pack(items: list[Item], house: HouseRules, prices: PriceList, is_gm: bool = False) -> Pack:
    """Someone's gear and coins, or the stash's."""
    return _pack(items, house, prices, is_gm) if items else Pack()


def stash(campaign: Campaign, is_gm: bool) -> Pack:
    items = campaign.snapshot.filter(Item, owner=None)
    return pack(items, campaign.house, price_list.for_showing(items, campaign), is_gm)


def on_beasts(party: Sequence[Creature], campaign: Campaign) -> list[dict[str, object]]:
    """What the party's beasts of burden carry, which anyone can unload."""
    beasts = [each for each in party if each.carries and not (each.dead or each.away)]
    return [
        {
            "name": str(beast.creature),
            "load": f"{beast.load.carried:,} of {beast.load.bands[0][0]:,}" if beast.load else "",
            "things": [(i.pk, i.amount(i.quantity)) for i in beast.carried if i.quantity],
        }
        for beast in (stats.load(beasts, campaign) if beasts else ())
    ]


@memo
def _pack(items: list[Item], house: HouseRules, prices: PriceList, is_gm: bool) -> Pack:
    carried = [item for item in items if not item.place]
    money = heaps.coins_among(carried)
    # A heap with a note is listed as well as counted, or the note couldn't be read.
    counted = {heap.pk for each in money.values() for heap in each if not heap.note}
    listed = sorted((i for i in carried if i.pk not in counted), key=lambda i: _ORDER.index(i.kind))
    left: dict[str, list[tuple[int, str]]] = {}
    for item in items:
        if item.place and item.quantity:
            left.setdefault(item.place, []).append((item.pk, item.amount(item.quantity)))
    return Pack(
        tuple(_thing(item, carried, house, prices, is_gm) for item in listed),
        tuple(
            Heap(coin, each[0].pk, f"{heaps.total(each):,}")
            for coin, each in money.items()
            if heaps.total(each)
        ),
        _coins_burden(carried, house),
        tuple((place, tuple(there)) for place, there in left.items()),
    )


def _thing(
    item: Item, carried: Sequence[Item], house: HouseRules, prices: PriceList, is_gm: bool
) -> Thing:
    offers = _offers(item, carried, magic.magic_of(item.gear, prices.spells))
    is_in_hand = offers == "ready" and item.kind in things.WEAPONS
    return Thing(
        item.pk,
        item.owner_id,
        str(item),
        item.quantity,
        item.charges,
        details(item.gear, house, prices.spells),
        _burden(item.gear, house) if item.owner_id else "",
        offers,
        item is wearing.in_hand(carried) if is_in_hand else item.worn,
        _truth(item, house, prices) if is_gm else "",
    )


def details(thing: Gear, house: HouseRules, spells: SpellList) -> str:
    """Such as "1d8 · +3 against undead"."""
    said = [thing.damage]
    if thing.kind in things.WEAPONS and thing.hands == wearing.HANDS:
        said.append("two hands")
    if thing.foe:
        said.append(f"{thing.foe_bonus:+} against {thing.foe}")
    if thing.kind == Kind.ARMOUR and thing.ac is not None:
        said.append(f"AC {armour.show(wearing.protects(thing), house)}")
    if thing.kind == Kind.CHARM:
        said.append("to AC and saves" if thing.adds_to_saves else "to AC")
    if does := magic.magic_of(thing, spells):
        said.append(("by its name, " if does.is_offered else "") + magic.in_words(thing, does))
    if thing.value is not None and not thing.note.startswith(coins.show_copper(thing.value)):
        said.append(coins.show_copper(thing.value) + (" each" if thing.quantity > 1 else ""))
    return " · ".join(filter(None, [*said, thing.note]))


def _burden(thing: Gear, house: HouseRules) -> str:
    if house.load == "slots":
        return str(load.slots_of(thing) or "")
    weight = load.weight_of(thing) if house.load == "weight" else None
    return f"{weight:,}" if weight else ""


def _coins_burden(carried: Sequence[Item], house: HouseRules) -> str:
    count = sum(item.quantity for item in carried if item.kind == Kind.COINS and item.owner_id)
    burden = {"weight": count, "slots": load.slots_for_coins(count)}.get(house.load)
    return f"{burden:,}" if burden else ""


def _offers(item: Item, carried: Sequence[Item], does: Magic | None) -> str:
    if not item.quantity:
        return ""
    if item.owner_id and item.kind in things.WORN:
        return "wear"
    if item.purpose in (Purpose.TORCH, Purpose.LANTERN):
        return "light"
    if does and item.charges != 0:
        is_cast = item.owner_id and not (does.is_offered or magic.works_at_once(item.gear))
        return "cast" if is_cast else "ask"
    if item.charges is None:
        if item.purpose == Purpose.TREASURE:
            return "sell"
        if item.owner_id and wearing.is_a_choice(item, carried):
            return "ready"
        if things.is_spent_by_use(item.gear) or item.purpose == Purpose.WAND:
            return "use"
    return "use" if item.charges else ""


def _truth(item: Item, house: HouseRules, prices: PriceList) -> str:
    said = []
    if item.is_unidentified:
        thing = secrets.reveal(item.gear, item.truth, prices)
        charges = "" if thing.charges is None else f"{thing.charges} charges"
        said = [f"Truly {things.full_name(thing)}", details(thing, house, prices.spells), charges]
    return " · ".join(filter(None, [*said, item.gm_note]))
