"""Classes and ancestries are data (K1, K6).

The shipped ones are in the two TOML files here. A campaign's own have the same fields, written the
same way, and `reading.py` reads both.
"""

from rules.classes.definitions import (
    LAST_HIT_DIE,
    Ancestry,
    CharacterClass,
    ClassFeature,
    KindOfMagic,
    Saves,
)
from rules.classes.shipped import ANCESTRIES, CLASSES

__all__ = [
    "ANCESTRIES",
    "CLASSES",
    "LAST_HIT_DIE",
    "Ancestry",
    "CharacterClass",
    "ClassFeature",
    "KindOfMagic",
    "Saves",
]
