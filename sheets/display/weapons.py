"""What pages are told of weapons."""

from dataclasses import dataclass

from campaigns.log.lines import signed
from rules import carried_weapons
from rules.gear.things import amount
from rules.weapons import Swing, Way, Weapon
from sheets.models import Item
from sheets.stats import Stats


@dataclass(frozen=True)
class Button:
    key: str
    verb: str
    label: str
    line: str


@dataclass(frozen=True)
class Row:
    """One thing to attack with, and each way of using it."""

    name: str
    line: str
    details: str
    buttons: tuple[Button, ...]


def weapon_line(weapon: Weapon) -> str:
    """Such as "+2 to hit, 1d8+1"."""
    return f"{weapon.swings[0].bonus:+} to hit, " + " / ".join(map(_damage, weapon.swings))


def _damage(swing: Swing) -> str:
    damage = swing.damage + signed(swing.damage_bonus) if swing.damage else ""
    damage = f"({damage}) × {swing.multiplier}" if swing.multiplier > 1 else damage
    if swing.lingers:
        damage += " twice to undead" if swing.undead_only else " twice"
    return " + ".join(filter(None, [damage, swing.note])) or "no damage"


def rows(who: Stats) -> list[Row]:
    items = {item.pk: item for item in who.items}
    together: dict[object, list[Weapon]] = {}
    for weapon in who.weapons:
        is_an_item = weapon.item and weapon.way != Way.BACKSTAB
        together.setdefault(weapon.item if is_an_item else weapon.key, []).append(weapon)
    return [_row(ways, items) for ways in together.values()]


def _row(ways: list[Weapon], items: dict[int, Item]) -> Row:
    first = ways[0]
    item = items.get(first.item or 0) if first.way != Way.BACKSTAB else None
    name = str(item) if item else first.name
    buttons = tuple(_button(weapon, name) for weapon in ways)
    return Row(name, weapon_line(first), _details(ways, item, items) if item else "", buttons)


def _button(weapon: Weapon, name: str) -> Button:
    if weapon.way == Way.THROWN:
        return Button(weapon.key, "Throw", f"Throw {name}", weapon_line(weapon))
    if weapon.way == Way.FOE:
        label = f"Against its foe: attack with {weapon.name}"
        return Button(weapon.key, "Against its foe", label, weapon_line(weapon))
    return Button(weapon.key, "Attack", f"Attack with {name}", weapon_line(weapon))


def _details(ways: list[Weapon], item: Item, items: dict[int, Item]) -> str:
    spent = items.get(ways[0].swings[0].spends or 0)
    details = []
    if spent is item:
        details.append(f"{item.quantity:,} left")
    elif spent:
        details.append(amount(spent.gear, spent.quantity))
    if item.foe:
        details.append(f"{item.foe_bonus:+} against {item.foe}")
    if ranges := carried_weapons.SPLASH_RANGES if spent is item else item.ranges:
        details.append(f"{ranges} ft")
    return " · ".join(details)
