"""Every table of the reference, by the name that a chapter calls it. None is typed out."""

from reference.tables import (
    adventurers,
    barbarians,
    combat,
    curse,
    gear,
    hirelings,
    house,
    magic,
    monsters,
    pursuit,
    spells,
    time,
    treasure,
)
from reference.tables.table import TABLES

__all__ = [
    "TABLES",
    "adventurers",
    "barbarians",
    "combat",
    "curse",
    "gear",
    "hirelings",
    "house",
    "magic",
    "monsters",
    "pursuit",
    "spells",
    "time",
    "treasure",
]
