"""The backstab (X14). A thief's skills are named rolls, in the class's data."""

from dataclasses import replace

from rules.weapons import Weapon

BACKSTAB_BONUS = 4


def backstab(weapon: Weapon) -> Weapon:
    (swing,) = weapon.swings
    stab = replace(swing, name="Backstab", bonus=swing.bonus + BACKSTAB_BONUS, multiplier=2)
    return replace(weapon, key=f"backstab:{weapon.key}", name="Backstab", swings=(stab,))


def is_a_backstab(weapon_key: str) -> bool:
    return weapon_key.startswith("backstab:")
