"""What coins are worth, and paying from a purse."""

from collections.abc import Mapping

from rules.refusal import Refusal

IN_COPPER = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
COINS = tuple(IN_COPPER)
_CHANGE = ("gp", "sp", "cp")

Coins = Mapping[str, int]


def worth(coins: Coins) -> int:
    """In copper."""
    return sum(count * IN_COPPER[coin] for coin, count in coins.items())


def show(coins: Coins) -> str:
    """Such as "3 gp 5 sp"."""
    return " ".join(f"{coins[coin]:,} {coin}" for coin in IN_COPPER if coins.get(coin))


def pay(payer: str, purse: Coins, price: Coins) -> tuple[Coins, Coins]:
    """The coins that leave the purse, and those that come back as change."""
    if worth(purse) < worth(price):
        held = f"only {show(purse)}" if worth(purse) else "no coins"
        raise Refusal(f"{payer} has {held}, and can't pay {show(price)}.")
    left = {coin: purse.get(coin, 0) for coin in IN_COPPER}
    for coin, count in price.items():
        _settle(left, coin, count * IN_COPPER[coin])
    moved = {coin: count - purse.get(coin, 0) for coin, count in left.items()}
    return {c: -n for c, n in moved.items() if n < 0}, {c: n for c, n in moved.items() if n > 0}


def _settle(purse: dict[str, int], asked: str, owed: int) -> None:
    """Pay in the coin asked for, then in smaller ones if they will do, or else break a larger."""
    smaller = [coin for coin, value in IN_COPPER.items() if value < IN_COPPER[asked]]
    larger = [coin for coin, value in reversed(IN_COPPER.items()) if value > IN_COPPER[asked]]
    will_do = worth({coin: purse[coin] for coin in (asked, *smaller)}) >= owed
    order = [asked, *smaller] if will_do else [asked, *larger, *smaller]
    for coin in order:
        count = min(purse[coin], max(0, -(-owed // IN_COPPER[coin])))
        purse[coin] -= count
        owed -= count * IN_COPPER[coin]
    for coin, count in in_coins(-owed).items():
        purse[coin] += count


def in_coins(copper: int) -> Coins:
    """In gold, silver and copper, as few as will do."""
    counted = {}
    for coin in _CHANGE:
        counted[coin], copper = divmod(copper, IN_COPPER[coin])
    return {coin: count for coin, count in counted.items() if count}


def show_copper(copper: int) -> str:
    return show(in_coins(copper)) or "0 gp"
