"""A class's starting kit, cut to what a purse allows (K1)."""

from collections.abc import Callable, Iterable

from rules import coins
from rules.classes.definitions import Kit
from rules.gear.shopping import Purchase, bill, from_the_list, read_purchases
from rules.gear.things import WEAPONS, Kind
from rules.gear.wares import PriceList
from rules.refusal import Refusal

# One way to fill a line of a kit, such as a bow with its arrows.
Choice = list[Purchase]
# A weapon and armour, which even the weakest take.
FEWEST_THINGS = 2


def fit(
    kit: Kit,
    copper: int,
    prices: PriceList,
    overloads: Callable[[list[Purchase]], bool] = lambda _: False,
) -> list[Purchase]:
    """It holds a weapon whenever one can be had, even if the kit names none that is for sale."""
    parts = [[_for_sale(line, prices) for line in part] for part in kit]
    chosen = _buy(parts, copper)
    if not any(each.gear.kind in WEAPONS for each in _together(chosen)):
        chosen = _buy([[_cheapest_weapon(prices)], *parts], copper)
    while len(chosen) > FEWEST_THINGS and overloads(_together(chosen)):
        chosen.pop()
    return _together(chosen)


def kit_choices(kit: Kit) -> list[str]:
    return [choice for part in kit for line in part for choice in line]


def cost(purchases: Iterable[Purchase]) -> int:
    return coins.worth(bill(purchases))


def _together(chosen: list[Choice]) -> list[Purchase]:
    return [purchase for choice in chosen for purchase in choice]


def _buy(parts: list[list[list[Choice]]], copper: int) -> list[Choice]:
    chosen: list[Choice] = []
    for lines in parts:
        chosen += _choose(lines, copper - cost(_together(chosen)))
    return chosen


def _choose(lines: list[list[Choice]], copper: int) -> list[Choice]:
    """The cheapest of each line first, so that plate mail never costs anyone their torches."""
    affordable = []
    for choices in filter(None, lines):
        cheapest = min(map(cost, choices))
        if cheapest <= copper:
            copper -= cheapest
            affordable.append((choices, cheapest))
    chosen = []
    for choices, set_aside in affordable:
        best = next(choice for choice in choices if cost(choice) <= copper + set_aside)
        copper += set_aside - cost(best)
        chosen.append(best)
    return chosen


def _for_sale(line: Iterable[str], prices: PriceList) -> list[Choice]:
    choices = []
    for text in line:
        try:
            choices.append(read_purchases(text, prices))
        except Refusal:
            continue  # The GM has taken it off the price list.
    return choices


def _cheapest_weapon(prices: PriceList) -> list[Choice]:
    weapons = (w for w in prices if w.gear.kind == Kind.MELEE and w.price is not None)
    return sorted(([from_the_list(weapon, 1)] for weapon in weapons), key=cost)[:1]
