"""The weapons that a monster's attack can name (X5). Its attacks are text, and not gear."""

import re

from rules.gear.things import Gear
from rules.gear.wares import SHIPPED, spelling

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
