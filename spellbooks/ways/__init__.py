"""The ways of casting. `base.py` has the protocol, and nothing outside asks which one it has."""

from spellbooks.casters import Caster
from spellbooks.ways.base import Choice, ReadySpell, SpellPlan, Way
from spellbooks.ways.items import MagicItems
from spellbooks.ways.magic_dice import MagicDice
from spellbooks.ways.slots import Slots
from spellbooks.ways.words import Words

__all__ = [
    "WAYS",
    "Choice",
    "ReadySpell",
    "SpellPlan",
    "Way",
    "can_counter",
    "ready_spells",
    "way_of",
    "ways_of",
]

WAYS: dict[str, type[Way]] = {way.key: way for way in (Words, Slots, MagicDice, MagicItems)}


def ways_of(caster: Caster) -> list[Way]:
    """Nearly always one, but the GM can give a cleric a spellbook."""
    return [way for kind in WAYS.values() if (way := kind(caster)).is_theirs]


def way_of(caster: Caster, key: str) -> Way:
    """Even one that is no longer theirs, since a spell may be under way."""
    return WAYS[key](caster)


def can_counter(caster: Caster) -> bool:
    return any(way.can_counter for way in ways_of(caster))


def ready_spells(caster: Caster) -> list[ReadySpell]:
    return [spell for way in ways_of(caster) for spell in way.ready()]
