"""What a character speaks (K3)."""

from collections.abc import Iterable

from rules.abilities import modifier
from rules.classes.definitions import Origin
from rules.classes.lists import read_names

COMMON = "Common"
# Offered to a new character. A player can type any other.
OTHERS = (
    *("Bugbear", "Doppelgänger", "Dragon", "Dwarvish", "Elvish", "Gargoyle", "Gnoll"),
    *("Gnomish", "Goblin", "Halfling", "Harpy", "Hobgoblin", "Kobold", "Lizard man"),
    *("Medusa", "Minotaur", "Ogre", "Orcish", "Pixie", "Human dialect"),
)


def spoken(origins: Iterable[Origin], learnt: str = "") -> tuple[str, ...]:
    native = [language for origin in origins for language in origin.languages]
    return read_names(",".join([COMMON, *native, learnt]))


def extra(intelligence: int) -> int:
    """How many more a character starts with."""
    return max(0, modifier(intelligence))


def left_to_learn(known: Iterable[str]) -> list[str]:
    folded = {language.casefold() for language in known}
    return [language for language in OTHERS if language.casefold() not in folded]
