"""The backstab (X14). A thief's skills are named rolls, in the class's data."""

from dataclasses import replace

from rules.weapons import Weapon, WeaponUse, key_of

BACKSTAB_BONUS = 4


def backstab(weapon: Weapon) -> Weapon:
    (swing,) = weapon.swings
    stab = replace(swing, name="Backstab", bonus=swing.bonus + BACKSTAB_BONUS, multiplier=2)
    key = key_of(weapon.item or 0, WeaponUse.BACKSTAB)
    return replace(
        weapon, key=key, name="Backstab", swings=(stab,), slow=False, use=WeaponUse.BACKSTAB
    )


def is_a_backstab(weapon_key: str) -> bool:
    return weapon_key.startswith(f"{WeaponUse.BACKSTAB}:")
