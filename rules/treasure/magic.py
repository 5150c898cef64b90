"""Which treasure is magic, and so gives no XP, and magic items that have no name yet (E7, E8)."""

import re

from rules.gear import Gear
from rules.gear.money import read_count
from rules.gear.things import MAGICAL, Kind

# Where a ware's key would be. Items store it.
UNNAMED = "unnamed-magic"

WONDROUS = (
    r"(?:ring|wand|staff|stave|rod|amulet|medallion|talisman|scarab|cloak|robe|boots|helm|girdle"
    r"|gauntlets|bracers|broom|horn|mirror|rope|drums|necklace|periapt|orb)"
)
# A "ring of gold" is only a ring.
MATERIAL = (
    r"(?:gold|silver|electrum|platinum|copper|brass|bronze|iron|steel|jade|ivory|bone|amber|wood"
    r"|oak|ebony|glass|crystal|silk|velvet|fur|ermine|sable|wool|leather|hemp|pearl|coral|onyx|jet"
    r"|obsidian|lapis|turquoise|garnet|rub(?:y|ie)|emerald|diamond|sapphire|opal|gem|jewel|bead"
    r"|stone|key|teeth|tooth|skull|shell|office|ale|mead|wine|mushroom|toadstool|light|rust)"
    r"(?:e?s|e?n)?\b"
)
_NAMED_AS_MAGIC = re.compile(
    rf"\b(?:magic(?:al)?|enchanted|cursed)\b|\bbag of (?:holding|devouring)|\bcrystal ball"
    rf"|\bflying carpet|\b(?:elven|displacer) (?:cloak|boots)"
    rf"|\b{WONDROUS}s? of (?!(?:[\w-]+ ){{0,2}}{MATERIAL})",
    re.I,
)
_NOT_MAGIC = re.compile(r"\bnon-?magic", re.I)
_UNNAMED = re.compile(
    r"(?P<count>\d+|an?|one) (?:× )?(?:random )?"
    r"magic(?:al)? (?P<sort>item|potion|scroll)s?(?: \((?P<note>[^()\d]{1,40})\))?",
    re.I,
)


def is_magic(thing: Gear) -> bool:
    """By its figures, or else by its name, as for a "ring of invisibility"."""
    if thing.kind == Kind.COINS:
        return False
    does_something = thing.spell or thing.effects is not None or thing.charges is not None
    is_better = thing.bonus or thing.foe or thing.kind == Kind.CHARM
    is_named_so = _NAMED_AS_MAGIC.search(thing.name) and not _NOT_MAGIC.search(thing.name)
    return bool(does_something or is_better or is_named_so or thing.purpose in MAGICAL)


def is_unnamed(thing: Gear) -> bool:
    """Renaming one by hand names it too."""
    return thing.listed_as == UNNAMED and thing.name.startswith("Magic ")


def read_unnamed(text: str) -> Gear | None:
    """Such as "2 magic items", which wait for the GM to say what they are."""
    found = _UNNAMED.fullmatch(text)
    if found is None:
        return None
    count = read_count(found["count"]) if found["count"].isdecimal() else 1
    name = f"Magic {found['sort'].lower()}"
    return Gear(name, quantity=count, note=found["note"] or "", listed_as=UNNAMED)
