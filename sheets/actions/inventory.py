"""Gear and coins: gaining, paying, using and handing over. An owner of None is the stash."""

from collections.abc import Sequence

from campaigns.act import Act
from campaigns.log.lines import Part, Span, faces, gm_only, strong
from rules import coins
from rules.coins import COINS, Coins
from rules.gear import Gear, secrets
from rules.gear.secrets import Truth
from rules.gear.things import Kind, amount
from rules.gear.wares import SHIPPED, Animal
from rules.refusal import Refusal
from rules.treasure import haul, rolling
from rules.treasure.haul import FOUND, NONE, Unshared
from rules.treasure.magic import is_unnamed
from rules.treasure.rolling import RolledTreasure, ToRoll
from sheets import price_list
from sheets.actions import heaps
from sheets.models import Creature, Item, SpentHaul

MOST_ANIMALS = 30
MOST_ROLLS_TOLD = 12
MOST_FACES_TOLD = 12


def gain(
    act: Act,
    owner: Creature | None,
    things: Sequence[Gear],
    doubts: Sequence[str] = (),
    each: Unshared = NONE,
) -> None:
    add_gear(act, owner, things, each)
    heaps.say(act, owner, " gains ", listed(things), ".", guesses(doubts))


def gain_unidentified(
    act: Act, owner: Creature | None, things: Sequence[Gear], each: Unshared = NONE
) -> None:
    """Each is listed as it looks, and the GM alone is told what it is (G5)."""
    looks = [add_unidentified(act, owner, thing, each) for thing in things]
    heaps.say(act, owner, " gains ", listed(looks), ".", gm_only(" Truly: ", listed(things), "."))


def add_unidentified(act: Act, owner: Creature | None, thing: Gear, each: Unshared = NONE) -> Gear:
    """Returns how it looks."""
    looks, truth = (thing, Truth()) if is_unnamed(thing) else secrets.disguise(thing)
    hidden = {"gm_name": truth.name, "gm_bonus": truth.bonus, "gm_value": truth.value}
    heaps.add(act, owner, looks.written | hidden, _unshared(thing, each))
    return looks


def truly(item: Item) -> Gear:
    return secrets.reveal(item.gear, item.truth) if item.is_unidentified else item.gear


def as_typed(act: Act, owner: Creature | None) -> Unshared:
    """What the GM types into the stash was found. Elsewhere it may be someone's savings (E8)."""
    was_found = act.me.is_gm and (owner is None or owner.is_monster)
    return FOUND if was_found else Unshared(in_doubt=1)


def _unshared(thing: Gear, each: Unshared) -> Unshared:
    return each * thing.quantity if haul.gives_xp(thing) else NONE


def roll(act: Act, things: Sequence[Gear | ToRoll]) -> RolledTreasure:
    has_dice = any(isinstance(thing, ToRoll) for thing in things)
    return rolling.roll(things, act.dice, price_list.of(act.campaign) if has_dice else SHIPPED)


def show_working(act: Act, rolled: RolledTreasure, *, secret: bool) -> None:
    """A great handful of dice is told by its total."""
    for text, each in rolled.rolls[:MOST_ROLLS_TOLD]:
        shown = faces(each) if len(each.faces) <= MOST_FACES_TOLD else []
        if each.faces:
            act.say(
                f"{text}: ",
                shown,
                f" {each.total:,}" if shown else f"{each.total:,}",
                secret=secret,
            )


def listed(things: Sequence[Gear]) -> Part:
    def told(thing: Gear) -> str:
        worth = thing.value and thing.purpose == "treasure" and coins.show_copper(thing.value)
        aside = thing.note or (f"{worth} each" if worth and thing.quantity > 1 else worth)
        return amount(thing, thing.quantity) + (f" ({aside})" if aside else "")

    return strong(", ".join(map(told, things)) or "nothing")


def guesses(doubts: Sequence[str]) -> Part:
    return [Span(f" {doubt}", "soft") for doubt in doubts]


def add_gear(
    act: Act, owner: Creature | None, things: Sequence[Gear], each: Unshared = NONE
) -> None:
    """The best suit and shield among them are put on. An animal joins the party.

    `each` says whether one of them, if it is treasure, has yet to give XP.
    """
    new = []
    for thing in things:
        ware = SHIPPED.by_key.get(thing.listed_as)
        is_for_the_party = owner is None or not owner.is_monster
        if ware and ware.animal and is_for_the_party:
            _lead_away(act, owner, thing, ware.animal)
        else:
            new += heaps.add(act, owner, thing.written, _unshared(thing, each))
    heaps.put_on_the_best(act, owner, new)


def _lead_away(act: Act, owner: Creature | None, thing: Gear, animal: Animal) -> None:
    if thing.quantity > MOST_ANIMALS:
        raise Refusal(f"{MOST_ANIMALS} animals at a time is the most.")
    name = SHIPPED.by_key[thing.listed_as].gear.name
    herd = Creature.everything.filter(campaign=act.campaign, kind=Creature.Kind.PET, name=name)
    had = herd.count()
    for number in range(had + 1, had + thing.quantity + 1):
        act.add(
            Creature,
            kind=Creature.Kind.PET,
            name=name,
            number=number if had or thing.quantity > 1 else None,
            player_id=owner.player_id if owner else None,
            hp=animal.hp,
            max_hp=animal.hp,
            hit_dice=animal.hit_dice,
            attacks=animal.attacks,
            morale=animal.morale,
            move=animal.move,
            carries=animal.carries,
            keeps_back=True,
        )


def add_coins(act: Act, owner: Creature | None, purse: Coins, copper: Unshared = NONE) -> int:
    """Up to `copper` of them are of the haul. Returns the worth of what they carry on as found."""
    unshared = haul.carried_over(copper, purse)
    for coin, count in purse.items():
        if count:
            heaps.add(act, owner, Gear(coin, Kind.COINS.value, count).written, unshared[coin])
    return coins.worth({coin: each.found for coin, each in unshared.items()})


def gain_coins(act: Act, owner: Creature | None, purse: Coins) -> None:
    add_coins(act, owner, purse, as_typed(act, owner) * coins.worth(purse))
    heaps.say(act, owner, " gains ", strong(coins.show(purse)), ".")


def spend(act: Act, owner: Creature | None, price: Coins, *, make_change: bool = True) -> None:
    paid = pay(act, owner, price, COINS if make_change else list(price))
    heaps.say(act, owner, " spends ", paid, ".")


def pay(act: Act, owner: Creature | None, price: Coins, kinds: Sequence[str] = COINS) -> Part:
    """Returns the price for the log, with the coins that paid it if they were others."""
    money = heaps.coins_among(heaps.held_by(act, owner))
    purse = {coin: heaps.total(money[coin]) for coin in kinds if money[coin]}
    given, change = coins.pay(str(owner or "The stash"), purse, price)
    broken_into = NONE
    for coin, count in given.items():
        for heap, taken in heaps.draw(money[coin], count):
            broken_into += heaps.spend(act, heap, taken) * coins.IN_COPPER[coin]
    if spent := broken_into.found - add_coins(act, owner, change, broken_into):
        act.add(SpentHaul, copper=spent)
    if given == price:
        return strong(coins.show(price) or "nothing")
    back = f" and getting {coins.show(change)} back" if change else ""
    return [strong(coins.show(price)), f", paying {coins.show(given)}{back}"]


def check_at_hand(item: Item) -> None:
    if item.place:
        raise Refusal(f"{item} was left at {item.place}.")


def drop(act: Act, item: Item) -> None:
    heaps.take(act, item, item.quantity)
    heaps.say(act, item.owner, " loses ", strong(item.amount(item.quantity)), ".")


def hand_over(act: Act, item: Item, to: Creature | None, quantity: int, place: str = "") -> None:
    """To someone else, to the stash, or between its owner's pack and a `place` (G6)."""
    giver = item.owner
    if to == giver and place == item.place:
        raise Refusal("It is already there.")
    sources = heaps.along_with(item)
    if quantity > heaps.total(sources):
        raise Refusal(f"There are only {heaps.total(sources):,} to hand over.", "quantity")
    arrived = []
    for heap, taken in heaps.draw(sources, quantity):
        arrived += heaps.move(act, heap, to, taken, place)
    what = strong(item.amount(quantity))
    end = ". It is now in use." if heaps.put_on_the_best(act, to, arrived) else "."
    if place:
        heaps.say(act, giver, " leaves ", what, f" at {place}.")
    elif to == giver:
        heaps.say(act, giver, " picks up ", what, f" from {item.place}", end)
    elif giver is None:
        act.say(heaps.whose(to), " takes ", what, " from the stash", end)
    elif giver.dead:
        act.say(heaps.whose(to), " gets ", what, " from the body of ", giver.named, end)
    elif to is None:
        act.say(giver.named, " puts ", what, " in the stash.")
    else:
        act.say(giver.named, " hands ", what, " to ", to.named, end)
