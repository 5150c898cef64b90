"""What pages are told of weapons."""

from dataclasses import dataclass

from campaigns.log.lines import signed
from rules import carried_weapons
from rules.gear.things import amount
from rules.weapons import Swing, Weapon, WeaponUse
from sheets.models import Item
from sheets.stats import Stats


@dataclass(frozen=True)
class AttackButton:
    key: str
    verb: str
    label: str
    line: str


@dataclass(frozen=True)
class WeaponRow:
    """One thing to attack with, and each way of using it."""

    name: str
    line: str
    details: str
    buttons: tuple[AttackButton, ...]


def weapon_line(weapon: Weapon) -> str:
    """Such as "+2 to hit, 1d8+1"."""
    return f"{weapon.swings[0].bonus:+} to hit, " + " / ".join(map(_damage, weapon.swings))


def _damage(swing: Swing) -> str:
    damage = swing.damage + signed(swing.damage_bonus) if swing.damage else ""
    damage = f"({damage}) × {swing.multiplier}" if swing.multiplier > 1 else damage
    if swing.lingers:
        damage += " twice to undead" if swing.undead_only else " twice"
    return " + ".join(filter(None, [damage, swing.note])) or "no damage"


def rows(who: Stats) -> list[WeaponRow]:
    items = {item.pk: item for item in who.items}
    together: dict[object, list[Weapon]] = {}
    for weapon in who.weapons:
        is_an_item = weapon.item and weapon.use != WeaponUse.BACKSTAB
        together.setdefault(weapon.item if is_an_item else weapon.key, []).append(weapon)
    return [_row(uses, items) for uses in together.values()]


def _row(uses: list[Weapon], items: dict[int, Item]) -> WeaponRow:
    first = uses[0]
    item = items.get(first.item or 0) if first.use != WeaponUse.BACKSTAB else None
    name = str(item) if item else first.name
    buttons = tuple(_button(weapon, name, item) for weapon in uses)
    return WeaponRow(
        name, weapon_line(first), _details(first, item, items) if item else "", buttons
    )


def _button(weapon: Weapon, name: str, item: Item | None) -> AttackButton:
    line = weapon_line(weapon)
    if item and weapon.use == WeaponUse.THROWN:
        ranges = item.ranges or carried_weapons.SPLASH_RANGES
        return AttackButton(weapon.key, "Throw", f"Throw {name}", f"{line}, {ranges} ft")
    if item and weapon.use == WeaponUse.FOE:
        verb = f"{item.foe_bonus:+} vs {item.foe}"
        return AttackButton(weapon.key, verb, f"{verb}, with {name}", line)
    if item and item.shoots:
        return AttackButton(weapon.key, "Shoot", f"Shoot {name}", line)
    return AttackButton(weapon.key, "Attack", f"Attack with {name}", line)


def _details(weapon: Weapon, item: Item, items: dict[int, Item]) -> str:
    spent = items.get(weapon.swings[0].spends or 0)
    if spent is item:
        return f"{item.quantity:,} left"
    details = [amount(spent.gear, spent.quantity)] if spent else []
    if weapon.missile and item.ranges:
        details.append(f"{item.ranges} ft")
    return " · ".join(details)
