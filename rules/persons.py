"""Which monsters count as persons, for spells such as Charm Person (M3)."""

import re

from rules.monsters import HitDice

BIGGEST = (4, 1)

_NAMED = re.compile(
    r"\b(?:acolyte|apprentice|archer|bandit|berserker|brigand|buccaneer|bugbear|captain|chief"
    r"|chieftain|cleric|cultist|dervish|dryad|dwarf|dwarves|elf|elves|fighter|gnoll|gnome|goblin"
    r"|guard|halfling|hobgoblin|human|knight|kobold|lizardfolk|mage|magic-user|medium|mercenary"
    r"|merchant|neanderthal|nixie|noble|nomad|ogre|orc|peasant|pirate|pixie|priest|priestess|shaman"
    r"|soldier|sorcerer|sorceress|sprite|thief|thieves|thug|trader|troglodyte|veteran|villager"
    r"|warrior|witch|wizard|\w*wom[ae]n|(?:cave|lizard|mer|spear|bow|swords|towns)?m[ae]n)s?\b",
    re.I,
)
_BEASTS = re.compile(r"\b(?:dog|hound|wolf|ant|bee|fish|statue|golem)s?\b", re.I)
_ARMED = re.compile(r"weapon|sword|axe|spear|mace|club|dagger|bow\b|staff|hammer|sling", re.I)


def is_a_person(name: str, attacks: str, hit_dice: HitDice) -> bool:
    """One of 4+1 HD or less, with a well-known name or else a weapon in its hand."""
    if (hit_dice.dice, hit_dice.modifier) > BIGGEST or _BEASTS.search(name):
        return False
    return bool(_NAMED.search(name) or _ARMED.search(attacks))
