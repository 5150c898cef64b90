"""Load, and the movement that it leaves (G3, G4)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.gear.things import Gear, Kind
from rules.house_rules import HouseRules

# Up to this many coins of weight, this many feet a turn.
BY_WEIGHT = ((400, 120), (600, 90), (800, 60), (1600, 30))
SUNDRIES = 80
COINS_TO_A_SLOT = 100
FEET_BY_SLOTS = 90
ROUNDS_PACE = 3
BEASTS_FEET = 120


@dataclass(frozen=True)
class Load:
    carried: int
    in_slots: bool
    # Up to each load, so many feet a turn.
    bands: tuple[tuple[int, int], ...]
    # With more than the last band.
    overloaded: int = 0

    @property
    def feet(self) -> int:
        """In a turn."""
        return next((feet for most, feet in self.bands if self.carried <= most), self.overloaded)

    @property
    def most(self) -> int:
        return self.bands[-1][0]


def weight_of(thing: Gear) -> int | None:
    """Of the whole heap. None for sundries."""
    if thing.kind == Kind.COINS:
        return thing.quantity
    return None if thing.weight is None else thing.weight * thing.quantity


def slots_of(thing: Gear) -> int:
    return min(thing.quantity, 1) if thing.slots is None else thing.slots * thing.quantity


def weight(things: Iterable[Gear]) -> int:
    weights = [weight_of(thing) for thing in things if thing.quantity]
    return sum(filter(None, weights)) + (SUNDRIES if None in weights else 0)


def slots(things: Iterable[Gear]) -> int:
    things = list(things)
    coins = sum(thing.quantity for thing in things if thing.kind == Kind.COINS)
    return sum(slots_of(t) for t in things if t.kind != Kind.COINS) + slots_for_coins(coins)


def slots_for_coins(coins: int) -> int:
    return -(-coins // COINS_TO_A_SLOT)


def of_a_person(things: Iterable[Gear], strength: int, house: HouseRules) -> Load | None:
    if house.load == "weight":
        return Load(weight(things), False, BY_WEIGHT)
    if house.load == "slots":
        return Load(slots(things), True, ((strength, FEET_BY_SLOTS),), FEET_BY_SLOTS // 2)
    return None


def of_a_beast(things: Iterable[Gear], carries: int, feet: int, house: HouseRules) -> Load | None:
    """It bears `carries` coins at its full speed, and twice that at half."""
    if house.load == "off":
        return None
    in_slots = house.load == "slots"
    most = slots_for_coins(carries) if in_slots else carries
    carried = slots(things) if in_slots else weight(things)
    return Load(carried, in_slots, ((most, feet), (2 * most, feet // 2)))


def read_feet(move: str, house: HouseRules) -> int | None:
    """The feet a turn in a typed move, such as "120' (40')" or "30 ft a round"."""
    first = re.search(r"\d{1,4}", move)
    if first is None:
        return None
    names_both = re.search(r"\d\D*[(/]\s*\d", move)
    by_the_round = "round" in move.lower() or (house.load == "slots" and "turn" not in move.lower())
    return int(first[0]) * (ROUNDS_PACE if by_the_round and not names_both else 1)


def show(feet: int, house: HouseRules) -> str:
    """Such as "120 (40)": a turn, and a round. By slots, only the round is counted."""
    return str(feet // ROUNDS_PACE) if house.load == "slots" else f"{feet} ({feet // ROUNDS_PACE})"
