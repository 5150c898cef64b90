"""Casting from slots (X11, M1, M2)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from django.http import QueryDict
from django.utils.functional import cached_property

from campaigns.act import Act
from campaigns.log.lines import strong
from campaigns.snapshot.memo import memo
from rules import memorising, spell_slots
from rules.classes import KindOfMagic
from rules.effects import Power
from rules.memorising import Day, Memorised, Slot, State
from rules.random_character import pick
from rules.spells import SpellDefinition, SpellList
from rules.spells.definitions import CLERIC, MAGIC_USER
from sheets.models import Creature
from spellbooks.models import Casting, Spell, Spellbook
from spellbooks.ways.base import ReadySpell, SpellPlan
from spellbooks.ways.known import KnownSpell, WayWithSpells, from_a_book, from_the_list


class Slots(WayWithSpells):
    key = "slots"
    template = "spellbooks/ways/slots.html"

    @property
    def is_theirs(self) -> bool:
        caster, book = self.caster, self.caster.book
        if caster.books_way == self.key or (caster.is_divine and book.given):
            return True
        return not caster.own_way and (caster.is_divine or bool(book.slots))

    @property
    def has_a_book(self) -> bool:
        return self.caster.has_a_book and self.caster.books_way == self.key

    @property
    def can_counter(self) -> bool:
        return self.has_a_book

    @property
    def school(self) -> str:
        return CLERIC if self.caster.is_divine else MAGIC_USER

    @property
    def memorises(self) -> bool:
        """If not, a slot takes any spell of its level as that is cast (H13)."""
        return self.caster.book.innate or self.caster.who.house.slots_filled == "rest"

    @property
    def natural_slots(self) -> tuple[int, ...]:
        caster, class_ = self.caster, self.caster.who.class_
        if caster.is_divine:
            return spell_slots.cleric_slots(caster.level)
        if caster.books_way != self.key:
            return ()
        if class_.casting is KindOfMagic.ARCANE and not caster.book.level:
            # An Elf's stop growing with the Elf's last level.
            return spell_slots.magic_user_slots(min(caster.level, class_.top_level))
        return spell_slots.magic_user_slots(caster.level)

    @cached_property
    def slots(self) -> tuple[int, ...]:
        typed = self.caster.book.slots
        return spell_slots.read_slots(typed) if typed else self.natural_slots

    @cached_property
    def castable(self) -> Sequence[KnownSpell]:
        caster = self.caster
        granted = len(self.slots) if caster.is_divine else 0
        # A cleric reverses a spell as it is cast. A monster has it just as it was given.
        apart = caster.book.innate or (self.memorises and not caster.is_divine)
        return _castable(caster.who.creature, self.rows, self.spells, self.school, granted, apart)

    @property
    def on_offer(self) -> Iterator[SpellDefinition]:
        if self.caster.is_divine:
            schools = [MAGIC_USER] if self.has_a_book else []
        else:
            schools = [MAGIC_USER] if self.caster.has_a_book else [MAGIC_USER, CLERIC]
        return (s for s in self.spells if s.school in schools and s.level <= len(self.slots))

    @cached_property
    def by_memorised(self) -> dict[Memorised, KnownSpell]:
        return {spell.memorised: spell for spell in self.castable}

    @property
    def day(self) -> Day:
        """A spell that they no longer know holds no slot."""
        book = self.caster.book
        slots = [s for s in memorising.read(book.memorised) if s.spell in self.by_memorised]
        return Day(self.slots, book.slots_used, slots)

    def store(self, act: Act, day: Day) -> None:
        self.caster.write(act, memorised=memorising.written(day.slots), slots_used=list(day.used))

    def replace_spell(self, act: Act, row: Spell, now: Memorised | None) -> None:
        slots = []
        for slot in memorising.read(self.caster.book.memorised):
            if (slot.spell.key, slot.spell.level) != (row.key or row.name, row.level):
                slots.append(slot)
            elif now:
                slots.append(Slot(replace(now, is_reversed=slot.spell.is_reversed), slot.state))
        self.caster.write(act, memorised=memorising.written(slots))

    def ready(self) -> list[ReadySpell]:
        day, power, found = self.day, Power(self.caster.level), list[ReadySpell]()
        for spell in self.castable:
            if self.memorises:
                castings, pool = day.castings(spell.memorised), f"spell {spell.id}"
            else:
                castings = spell_slots.left(day.counts, day.used, spell.level)
                pool = f"level {spell.level}"
            if castings:
                pools = frozenset([pool])
                found += self.each_use(spell, power=power, castings=castings, draws_on=pools)
        return found

    def plan(self, data: QueryDict) -> SpellPlan:
        spell = self.find(data.get("spell"))
        cost = {"slot": spell.level, "memorised_as": spell.name}
        return replace(self.plan_of(spell, data), cost=cost)

    def check(self, plan: SpellPlan) -> None:
        self.check_is_theirs()
        level, name = plan.cost["slot"], plan.cost["memorised_as"]
        if self.memorises:
            self.day.check_is_ready(self._memorised(name, level), name)
        else:
            spell_slots.check_slot(self.slots, self.caster.book.slots_used, level)

    def pay(self, act: Act, casting: Casting) -> None:
        level = casting.slot or 1
        if self.memorises:
            spell = self._memorised(casting.memorised_as or casting.name, level)
            self.store(act, self.day.cast(spell))
        else:
            used = spell_slots.spend(self.caster.book.slots_used, level)
            self.caster.write(act, slots_used=used)

    def _memorised(self, name: str, level: int) -> Memorised:
        """The spell may have been struck from the book since it was declared."""
        alike = (s.memorised for s in self.castable if (s.name, s.level) == (name, level))
        return max(alike, key=self.day.castings, default=Memorised(name, level))

    @staticmethod
    def after_a_rest(book: Spellbook) -> dict[str, Any]:
        slots = memorising.after_a_rest(memorising.read(book.memorised), refills=book.innate)
        return {"slots_used": [], "memorised": memorising.written(slots)}

    def start_by_chance(self, act: Act) -> None:
        """A spell for the first slot, and one whose effects are known."""
        useful = [s for s in self.on_offer if s.level == 1 and s.uses[0].effects.does_anything]
        if not useful:
            return
        spell = pick(useful, act.dice)
        self.write_down(act, spell.name, 1, spell.key)
        if self.memorises:
            self.store(act, self.day.memorise(Memorised(spell.key, 1)))
        self.caster.say(act, " has ", strong(spell.name), " in the book, ready to cast.")

    def panel(self) -> dict[str, Any]:
        day = self.day
        levels = sorted({*range(1, len(self.slots) + 1), *(s.level for s in self.castable)})
        table = "X11" if self.caster.is_divine else "M1"
        again = day.yesterdays if self.memorises else []
        return {
            "memorises": self.memorises,
            "rules": " ".join([table, "M2" if self.memorises else "H13"]),
            "is_divine": self.caster.is_divine,
            "has_a_book": self.has_a_book,
            "first_spell_at": next(filter(spell_slots.cleric_slots, count(1))),
            "levels": [self._level(level, day) for level in levels],
            "yesterdays": [self.by_memorised[spell].name for spell in again],
            "knows_none": bool(levels) and not self.castable,
            "never_memorised": self.memorises and bool(self.castable) and not day.slots,
        }

    def _level(self, level: int, day: Day) -> dict[str, Any]:
        known = [spell for spell in self.castable if spell.level == level]
        slots = [s for s in day.slots if s.spell.level == level and s.state != State.YESTERDAY]
        return {
            "level": level,
            "of": spell_slots.left(day.counts, (), level),
            "left": spell_slots.left(day.counts, day.used, level),
            "known": [spell.card for spell in known],
            "slots": [
                {**self.by_memorised[slot.spell].card, "state": slot.state.value} for slot in slots
            ],
            "empty": list(range(day.empty(level))),
        }


@memo
def _castable(
    owner: Creature, rows: list[Spell], spells: SpellList, school: str, granted: int, apart: bool
) -> list[KnownSpell]:
    """Those in `rows`, and the whole of a cleric's list up to the level `granted`."""
    known = [from_a_book(row, spells, school) for row in rows]
    written = {
        s.listed.key for s in known if s.listed and s.uses[0].effects == s.listed.uses[0].effects
    }
    for spell in spells.of(CLERIC) if granted else ():
        if spell.level <= granted and spell.key not in written:
            known.append(from_the_list(spell))
    known.sort(key=lambda spell: (spell.level, spell.name.casefold()))
    return [each for spell in known for each in spell.each_way_round()] if apart else known
