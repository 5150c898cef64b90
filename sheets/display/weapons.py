"""What pages are told of weapons."""

from campaigns.log.lines import signed
from rules.weapons import Swing, Weapon


def weapon_line(weapon: Weapon) -> str:
    """Such as "+2 to hit, 1d8+1"."""
    return f"{weapon.swings[0].bonus:+} to hit, " + " / ".join(map(_damage, weapon.swings))


def _damage(swing: Swing) -> str:
    damage = swing.damage + signed(swing.damage_bonus) if swing.damage else ""
    damage = f"({damage}) × {swing.multiplier}" if swing.multiplier > 1 else damage
    return " + ".join(filter(None, [damage, swing.note])) or "no damage"
