"""What someone would wear and carry once they had bought some things."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import coins
from rules.coins import COINS, Coins
from rules.gear import wearing
from rules.gear.things import Gear, Kind, Stored


@dataclass(eq=False)
class TriedOn:
    pk: int
    gear: Gear
    worn: bool = False


def purse_of(carried: Sequence[Stored]) -> Coins:
    money = [row.gear for row in carried if row.gear.kind == Kind.COINS]
    return {coin: sum(heap.quantity for heap in money if heap.name == coin) for coin in COINS}


def after_buying(carried: Sequence[Stored], things: Sequence[Gear], bill: Coins) -> list[TriedOn]:
    """The coins that pay for them are gone, and all of them if they aren't enough."""
    purse, left = purse_of(carried), {}
    if coins.worth(purse) >= coins.worth(bill):
        paid, change = coins.pay("", purse, bill)
        left = {coin: purse[coin] - paid.get(coin, 0) + change.get(coin, 0) for coin in COINS}
    had = [TriedOn(row.pk, row.gear, row.worn) for row in carried if row.gear.kind != Kind.COINS]
    money = [Gear(coin, Kind.COINS, count) for coin, count in left.items()]
    new = [TriedOn(-n, thing) for n, thing in enumerate([*things, *money], start=1)]
    everything = had + new
    for chosen in wearing.to_put_on(new, everything):
        for other in wearing.rivals(chosen, everything):
            other.worn = False
        chosen.worn = True
    return everything
