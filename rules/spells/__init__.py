"""Spells are data (M3). The shipped ones are in the TOML files here."""

from rules.spells.definitions import SpellDefinition, SpellList, Use
from rules.spells.shipped import SPELLS

__all__ = ["SPELLS", "SpellDefinition", "SpellList", "Use"]
