"""Giving a monster the spells of its stat block."""

from collections import Counter
from collections.abc import Sequence

from campaigns.act import Act
from rules import memorising, spell_slots
from rules.memorising import Memorised, Slot
from rules.refusal import Refusal
from rules.spells import SpellList
from rules.spells.definitions import CLERIC, MAGIC_USER
from sheets import stats
from sheets.models import Creature
from spellbooks.actions.studying import once_each, read_name
from spellbooks.casters import Caster
from spellbooks.ways.slots import Slots


def give_spells(
    act: Act, creature: Creature, names: Sequence[str], *, level: int | None = None
) -> None:
    """A monster's, ready to cast and back after each rest. A name twice is two castings.

    It says nothing in the log. Without `level`, it casts at that of its Hit Dice.
    """
    names = [name for each in names if (name := each.strip())]
    if not names:
        return
    caster = Caster.of(stats.load_one(creature, act.campaign), act.campaign)
    way = Slots(caster)
    school = _likely_school(names, way.spells)
    new = [read_name(name, 1, way.spells, school) for name in names]
    slots = memorising.read(caster.book.memorised)
    for name, spell in zip(names, new, strict=True):
        found = way.spells.named(name, school)
        same = next(each for each in new if each.name.casefold() == spell.name.casefold())
        is_reversed = bool(found and found[1].is_reversed)
        slots.append(Slot(Memorised(spell.key or same.name, spell.level, is_reversed)))
    by_level = Counter(slot.spell.level for slot in slots)
    if max(by_level.values()) > spell_slots.MOST_OF_A_LEVEL:
        raise Refusal(f"A creature has {spell_slots.MOST_OF_A_LEVEL} spells of a level at most.")
    have = {row.key or row.name for row in way.rows}
    for spell in once_each(new):
        if (spell.key or spell.name) not in have:
            way.write_down(act, spell.name, spell.level, spell.key)
    caster.write(
        act,
        way=Slots.key,
        innate=True,
        # A priest has no book, and so doesn't counter (D1).
        given=caster.book.given or school != CLERIC,
        level=level or caster.book.level,
        slots=spell_slots.write_slots([by_level[n] for n in range(1, max(by_level) + 1)]),
        memorised=memorising.written(slots),
    )


def _likely_school(names: Sequence[str], spells: SpellList) -> str:
    """For names, such as Light, that both lists have."""

    def found_in(school: str) -> int:
        found = (spells.named(name, school) for name in names)
        return sum(each is not None and each[0].school == school for each in found)

    return max((MAGIC_USER, CLERIC), key=found_in)
