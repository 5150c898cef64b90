"""The ways of casting. `base.py` has the protocol, and nothing outside asks which one it has."""

from spellbooks.casters import Caster
from spellbooks.ways.base import Choice, SpellPlan, Way
from spellbooks.ways.slots import Slots
from spellbooks.ways.words import Words

__all__ = ["WAYS", "Choice", "SpellPlan", "Way", "can_counter", "way_of", "ways_of"]

WAYS: dict[str, type[Way]] = {way.key: way for way in (Words, Slots)}


def ways_of(caster: Caster) -> list[Way]:
    """Nearly always one, but the GM can give a cleric a book of Words."""
    return [way for kind in WAYS.values() if (way := kind(caster)).is_theirs]


def way_of(caster: Caster, key: str) -> Way:
    """Even one that is no longer theirs, since a spell may be under way."""
    return WAYS[key](caster)


def can_counter(caster: Caster) -> bool:
    return any(way.can_counter for way in ways_of(caster))
