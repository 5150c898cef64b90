"""Thief skills (X14)."""

from dataclasses import replace

from rules.weapons import Weapon

BACKSTAB_BONUS = 4

_PERCENT = {
    "Climb": (*range(87, 100), 99),
    "Traps": (10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 95, 97, 99),
    "Hide": (10, 15, 20, 25, 30, 36, 45, 55, 65, 75, 85, 90, 95, 99),
    "Move silently": (20, 25, 30, 35, 40, 45, 55, 65, 75, 85, 95, 96, 98, 99),
    "Open locks": (15, 20, 25, 30, 35, 45, 55, 65, 75, 85, 95, 96, 97, 99),
    "Pick pockets": (20, 25, 30, 35, 40, 45, 55, 65, 75, 85, 95, 105, 115, 125),
}


def skills(level: int) -> dict[str, str]:
    """Each skill's chance, written as a player would: "35%" or "2-in-6"."""
    row = min(level, 14) - 1
    hear = 2 + sum(level >= step for step in (3, 7, 11))
    return {name: f"{odds[row]}%" for name, odds in _PERCENT.items()} | {
        "Hear noise": f"{hear}-in-6"
    }


def as_dice(chance: str) -> str:
    """A percentage in the dice box's notation. Past 100 it only offsets penalties."""
    percent = chance.strip().removesuffix("%").strip()
    if chance.strip().endswith("%") and percent.isdecimal():
        return f"{min(int(percent), 100)}-in-100"
    return chance


def backstab(weapon: Weapon) -> Weapon:
    (swing,) = weapon.swings
    stab = replace(swing, name="Backstab", bonus=swing.bonus + BACKSTAB_BONUS, multiplier=2)
    return replace(weapon, key=f"backstab:{weapon.key}", name="Backstab", swings=(stab,))


def is_a_backstab(weapon_key: str) -> bool:
    return weapon_key.startswith("backstab:")
