"""Whether one creature is "a Kobold" or somebody, such as "Grukk the Chief"."""

import re

from encounters.bestiary.statblocks.names import NOUN
from encounters.bestiary.statblocks.shipped import SHIPPED

CALLINGS = (
    "acolyte apprentice archer assassin beast bodyguard boss captain champion chief chieftain "
    "cleric cultist fighter guard guardian horror hound king knight leader lieutenant mage "
    "priest priestess queen scout sentry sergeant shaman soldier sorcerer spirit thief thug "
    "warlord warrior witch wizard"
)
# "Grukk the Chief", "Voll, captain of the guard", "The Pale King", "Mab's Hound", "Sir Wolf".
SOMEBODY = re.compile(
    r"(?<! of)(?<! in)(?<! from) the |, |^\w+['’]s "
    r"|^(?:the|an?|sir|dame|lord|lady|old|mother|father|brother|sister) ",
    re.I,
)
VOWEL_SOUND = re.compile(r"(?!uni[cfotv]|eu|one\b)[aeiou]|hono|hour", re.I)


def _noun(name: str) -> str:
    found = NOUN.search(name)
    return found[0].casefold() if found else ""


CLASSIC_NAMES = frozenset(block.name.casefold() for block in SHIPPED)
KINDS = frozenset([*CALLINGS.split(), *map(_noun, CLASSIC_NAMES)]) - {""}


def is_a_kind(name: str, *, comes_in_numbers: bool = False) -> bool:
    """A word that isn't known is taken for a name, since "a Grukk" is the worse mistake."""
    if name.casefold() in CLASSIC_NAMES:
        return True
    return not SOMEBODY.search(name) and (comes_in_numbers or _noun(name) in KINDS)


def with_an_article(kind: str) -> str:
    return f"{'an' if VOWEL_SOUND.match(kind) else 'a'} {kind}"
