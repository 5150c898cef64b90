"""The haul: treasure that has been found, and has yet to give its XP (E8)."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.coins import IN_COPPER, Coins
from rules.gear import Gear
from rules.gear.things import Kind, Purpose
from rules.treasure.magic import is_magic


@dataclass(frozen=True)
class Unshared:
    """How many of a heap have yet to give XP. The rest have given it, or were never treasure."""

    found: int = 0
    # These may have been found, or may be someone's savings. Only the GM can tell.
    in_doubt: int = 0

    def __add__(self, other: "Unshared") -> "Unshared":
        return Unshared(self.found + other.found, self.in_doubt + other.in_doubt)

    def __sub__(self, other: "Unshared") -> "Unshared":
        return Unshared(self.found - other.found, self.in_doubt - other.in_doubt)

    def __mul__(self, times: int) -> "Unshared":
        return Unshared(self.found * times, self.in_doubt * times)

    def __floordiv__(self, by: int) -> "Unshared":
        return Unshared(self.found // by, self.in_doubt // by)

    def among(self, count: int) -> "Unshared":
        """Of so many of the heap. These are the first to be handed over, and the last spent."""
        found = min(self.found, count)
        return Unshared(found, min(self.in_doubt, count - found))


NONE = Unshared()
FOUND = Unshared(found=1)


def gives_xp(thing: Gear) -> bool:
    """Coins, gems, jewellery, and goods that have a value. Magic gives none."""
    is_valuable = thing.purpose == Purpose.TREASURE or thing.value is not None
    return thing.kind == Kind.COINS or (is_valuable and not is_magic(thing))


def value_of_one(thing: Gear) -> int | None:
    """In copper, towards XP. None if nobody has said."""
    if thing.kind == Kind.COINS:
        return IN_COPPER.get(thing.name, 0)
    return thing.value if gives_xp(thing) else 0


def worth_of(things: Iterable[Gear]) -> int:
    return sum((value_of_one(thing) or 0) * thing.quantity for thing in things)


def xp_for(copper: int) -> int:
    return copper // IN_COPPER["gp"]


def carried_over(copper: Unshared, coins: Coins) -> dict[str, Unshared]:
    """So much of the haul has become these coins, by a sale or as change. It never grows so."""
    over = {}
    for coin, value in IN_COPPER.items():
        if coins.get(coin):
            over[coin] = (copper // value).among(coins[coin])
            copper -= over[coin] * value
    return over
