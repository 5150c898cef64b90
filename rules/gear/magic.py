"""What a potion, a scroll or a wand does, and at what level (M5)."""

from dataclasses import dataclass, replace
from itertools import count

from rules.classes.definitions import HIGHEST_LEVEL
from rules.effects import Effects, Power, describe
from rules.effects.formula_words import fill_in
from rules.gear.magic_items import MAGIC_ITEMS
from rules.gear.magic_names import read_magic
from rules.gear.things import MAGICAL, USED_UP, Gear, Purpose
from rules.spell_slots import cleric_slots, magic_user_slots
from rules.spells import SpellDefinition, SpellList, Use
from rules.spells.definitions import CLERIC

# That of a potion, a wand or a staff. It is why a wand of fire balls does 6d6.
USUAL_LEVEL = 6
# From this level a thief reads magic-users' scrolls.
THIEVES_READ_AT = 10


@dataclass(frozen=True)
class Magic:
    # The usual one first.
    uses: tuple[Use, ...]
    summary: str = ""
    # Whose magic it is. Empty if anyone can use it.
    school: str = ""
    # If it casts one of the spell list.
    spell: SpellDefinition | None = None
    # Nothing is stored, and this is a guess from the thing's name.
    is_offered: bool = False

    def use_named(self, name: str | None) -> Use:
        return next((use for use in self.uses if use.name == name), self.uses[0])


def magic_of(thing: Gear, spells: SpellList) -> Magic | None:
    """None if nobody has said what it does, and its name suggests nothing."""
    if thing.spell or thing.effects is not None:
        return _stored(thing, spells)
    guess = _stored(read_magic(thing, spells).gear, spells)
    return guess and replace(guess, is_offered=True)


def _stored(thing: Gear, spells: SpellList) -> Magic | None:
    if thing.effects is not None:
        return Magic((Use(thing.name, thing.effects),)) if thing.effects.does_anything else None
    if shipped := MAGIC_ITEMS.get(thing.spell):
        return Magic(shipped.uses, shipped.summary, shipped.school)
    spell = spells.by_key.get(thing.spell)
    if spell is None:
        return None
    uses = sorted(spell.uses, key=lambda use: use.is_reversed != thing.is_reversed)
    # Only a cleric reverses a spell as it is cast (M2).
    if not (spell.school == CLERIC and thing.purpose == Purpose.SCROLL):
        uses = [use for use in uses if use.is_reversed == uses[0].is_reversed]
    if thing.purpose == Purpose.WAND:
        uses = [replace(use, effects=_from_a_wand(use.effects)) for use in uses]
    return Magic(tuple(uses), fill_in(spell.summary, None), spell.school, spell)


def _from_a_wand(effects: Effects) -> Effects:
    return replace(effects, save="wands") if effects.save else effects


def may_be_magic(thing: Gear) -> bool:
    """A quick test, which reads no name."""
    has_effects = thing.effects is not None and thing.effects.does_anything
    has_a_use = has_effects or bool(thing.spell) or thing.charges is not None
    return has_a_use or thing.purpose in MAGICAL


def works_at_once(thing: Gear) -> bool:
    """Such as a potion, a salve or a herb. Anything else is cast, and takes its turn."""
    return thing.purpose in USED_UP and thing.purpose != Purpose.SCROLL


def can_be_cast(thing: Gear, magic: Magic | None) -> bool:
    """A scroll or a wand can, even if only the GM can say what it does."""
    is_magic = magic is not None or thing.purpose in (Purpose.SCROLL, Purpose.WAND)
    return is_magic and not works_at_once(thing)


def is_steady(thing: Gear) -> bool:
    """Only a scroll can be interrupted and countered."""
    return thing.purpose != Purpose.SCROLL


def level_of(thing: Gear, magic: Magic | None, users_level: int = 1) -> int:
    if thing.cast_at:
        return thing.cast_at
    if thing.purpose != Purpose.SCROLL:
        return USUAL_LEVEL
    return max(users_level, _first_cast_at(magic.spell) if magic and magic.spell else 1)


def _first_cast_at(spell: SpellDefinition) -> int:
    slots_at = cleric_slots if spell.school == CLERIC else magic_user_slots
    highest = min(spell.level, len(slots_at(HIGHEST_LEVEL)))
    return next(level for level in count(1) if len(slots_at(level)) >= highest)


def advice(thing: Gear, magic: Magic, *, arcane: bool, divine: bool, thiefs_level: int = 0) -> str:
    """Why, by the book, this isn't theirs to use. It stops nobody."""
    if magic.school == CLERIC:
        return "" if divine else "By the book, this is for clerics."
    thief_reads_it = thing.purpose == Purpose.SCROLL and thiefs_level >= THIEVES_READ_AT
    if magic.school and not (arcane or thief_reads_it):
        return "By the book, this is for arcane casters."
    return ""


def in_words(thing: Gear, magic: Magic) -> str:
    """Such as "heals 1d6+1" or "casts Sleep". What a scroll's spell does depends on its reader."""
    first = magic.uses[0]
    if magic.spell and thing.purpose == Purpose.SCROLL:
        return f"casts {first.name}"
    if len(magic.uses) > 3:
        return f"{first.name}, or {len(magic.uses) - 1} other powers"
    return describe(first.effects, Power(level_of(thing, magic))) or magic.summary.rstrip(".")
