"""The weapons that a monster's attack can name (X5). Its attacks are text, and not gear."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.gear.names import recognise
from rules.gear.things import Gear
from rules.gear.wares import SHIPPED, spelling
from rules.monster_attacks import EFFECT, PLAIN_DAMAGE, Attack, Routine

_NAMES = (
    *("dagger", "club", "staff", "short sword", "hand axe", "mace", "war hammer", "spear"),
    *("lance", "sword", "long sword", "battle axe", "polearm", "two-handed sword"),
    *("sling", "javelin", "short bow", "long bow", "bow", "crossbow"),
)
_WEAPONS = {re.sub(r"\W", "", name): SHIPPED.by_name[spelling(name)].gear for name in _NAMES}
_NATURAL = Gear("")
_SLOW = re.compile(
    r"battle.?axe|cross.?bow|pole.?arm|halberd|staff\b|great.?sword|(?:two|2).?handed sword", re.I
)


def named_by(attack: str) -> Gear:
    """A "rusty dagger" is a dagger. A bite is gear with no figures."""
    words = re.split(r" of | \(", attack.lower())[0].split()
    for start in range(len(words)):
        ending = re.sub(r"[\W_]", "", "".join(words[start:]))
        if weapon := _WEAPONS.get(ending) or _WEAPONS.get(ending.removesuffix("s")):
            return weapon
    return _NATURAL


def is_slow(attack: str) -> bool:
    """It strikes last where sides take turns (S3)."""
    return _SLOW.search(attack) is not None


def arm(routines: Sequence[Routine], had: Sequence[Routine] = ()) -> tuple[Routine, ...]:
    """Give a bare name such as "spear" its weapon's die (X5), or else a d6.

    One that tells of an effect does no damage. Nor does one that it already `had` without any,
    such as a stat block's "web".
    """
    harmless = {attack.name for routine in had for attack in routine if not attack.damage}

    def armed(attack: Attack) -> Attack:
        if attack.damage or attack.note or EFFECT.search(attack.name):
            return attack
        plain = re.sub(r"[-+] ?\d+", "", attack.name).strip()
        die = plain and recognise(plain).gear.damage
        return replace(attack, damage=die or ("" if attack.name in harmless else PLAIN_DAMAGE))

    return tuple(tuple(map(armed, routine)) for routine in routines)
