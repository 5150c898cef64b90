"""What pages are told of load, movement, and what makes up an armour class."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.gear import load
from rules.gear.load import Load
from rules.house_rules import HouseRules
from sheets.stats import Stats


@dataclass(frozen=True)
class Figure:
    """A large figure, and the few words under it."""

    figure: str
    words: str


@dataclass(frozen=True)
class SpeedBand:
    # Where it ends along the bar, and its middle, in percent.
    end: int
    middle: int
    feet: str
    current: bool


@dataclass(frozen=True)
class Bar:
    rule: str
    words: str
    carried: int
    most: int
    over: bool
    bands: tuple[SpeedBand, ...]


def bar(who: Stats) -> Bar | None:
    return bar_of(who.load) if who.load else None


def bar_of(carried: Load) -> Bar:
    bands, start = [], 0
    for most, feet in carried.bands:
        end = 100 * most // carried.most
        is_current = feet == carried.feet and carried.carried <= most
        pace = feet // load.ROUNDS_PACE if carried.in_slots else feet
        bands.append(
            SpeedBand(end, (start + end) // 2, f"{pace} ft" if not start else str(pace), is_current)
        )
        start = end
    if carried.overloaded and carried.carried > carried.most:
        bands = [
            SpeedBand(100, 50, f"overloaded: {carried.overloaded // load.ROUNDS_PACE} ft", True)
        ]
    if carried.in_slots:
        words = f"{carried.carried:,} of {carried.bands[0][0]} slots"
    else:
        words = f"{carried.carried:,} coins of weight"
    rule, is_over = "G4" if carried.in_slots else "G3", carried.carried > carried.most
    return Bar(rule, words, carried.carried, carried.most, is_over, tuple(bands))


def movement(who: Stats) -> Figure | None:
    if who.beast:
        return Figure(f"{who.beast.move}'", "a round, as a beast")
    if not (who.load and who.moves_by_load):
        return Figure(who.creature.move, "move") if who.creature.move else None
    is_over = who.load.carried > who.load.most
    unit = "feet a round" if who.load.in_slots else "feet"
    return Figure(
        load.show(who.load.feet, who.house), f"{unit}, {'overloaded' if is_over else 'by load'}"
    )


def armour_note(who: Stats) -> str:
    """Such as "chain, shield, DEX"."""
    if who.beast:
        return f"as a {who.beast.name.lower()}"
    if who.creature.ac is not None or not who.wears_armour:
        return ""
    worn = who.protection
    suit = re.sub(r" (?:mail|armou?r)$", "", worn.suit.name.lower()) if worn.suit else "no armour"
    parts = [suit]
    if worn.shield or worn.instead_of_a_shield:
        parts.append("shield" if worn.shield else "shield slung")
    if worn.charms:
        parts.append("charm")
    if who.modifiers["dexterity"]:
        parts.append("DEX")
    return ", ".join(parts)


def pace(party: Iterable[Stats], house: HouseRules) -> Figure | None:
    """The party moves as its slowest (G3). The words name them, unless all are as quick."""
    if house.load == "off":
        return None
    walking = [who for who in party if not (who.creature.dead or who.creature.away)]
    speeds = [(feet, who) for who in walking if (feet := who.feet) is not None]
    if not speeds:
        return None
    least = min(feet for feet, _ in speeds)
    slowest = [str(who.creature) for feet, who in speeds if feet == least]
    if len(slowest) == len(speeds):
        return Figure(load.show(least, house), "")
    more = f" and {len(slowest) - 2} more" if len(slowest) > 2 else ""
    return Figure(load.show(least, house), ", ".join(slowest[:2]) + more)
