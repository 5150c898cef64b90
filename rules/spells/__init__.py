"""Spells and schools are data (M3, M4). The shipped ones are in the TOML files here."""

from rules.spells.definitions import CLASSIC, CLERIC, MAGIC_USER, SpellDefinition, SpellList, Use
from rules.spells.schools import Misfortune, School
from rules.spells.shipped import SPELLS

__all__ = [
    "CLASSIC",
    "CLERIC",
    "MAGIC_USER",
    "SPELLS",
    "Misfortune",
    "School",
    "SpellDefinition",
    "SpellList",
    "Use",
]
