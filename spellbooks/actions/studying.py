"""Putting spells in a book, and taking them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.log.lines import strong
from rules.memorising import Memorised
from rules.refusal import Refusal
from rules.spells import SpellDefinition, SpellList
from rules.spells.definitions import CLERIC
from sheets import stats
from sheets.models import Creature
from spellbooks import rulings
from spellbooks.casters import Caster
from spellbooks.models import Casting, Ruling, Spell, Spellbook
from spellbooks.ways import WAYS, way_of, ways_of
from spellbooks.ways.known import WayWithSpells
from spellbooks.ways.magic_dice import MagicDice

LONGEST_NAME = 80


@dataclass(frozen=True)
class NewSpell:
    name: str
    level: int
    listed: SpellDefinition | None = None

    @classmethod
    def of(cls, spell: SpellDefinition) -> "NewSpell":
        return cls(spell.name, max(1, spell.level), spell)

    @property
    def key(self) -> str:
        return self.listed.key if self.listed else ""


def read_name(name: str, level: int, spells: SpellList, school: str) -> NewSpell:
    """A name that isn't on the spell list is kept bare, at `level`."""
    if found := spells.named(name, school):
        return NewSpell.of(found[0])
    return NewSpell((name[0].upper() + name[1:])[:LONGEST_NAME], level)


def add_spells(
    act: Act, way: WayWithSpells, spells: Sequence[NewSpell], *, anyway: bool = False
) -> None:
    new = _not_yet_known(way, spells)
    if not new:
        named = spells[0].name if len(spells) == 1 else "all of those"
        raise Refusal(f"{way.caster.who.creature} already has {named}.", "names")

    def check() -> None:
        way.check_has_room(len(new))
        for spell in new:
            if spell.listed:
                way.check_may_know(spell.listed)

    aside = gm_override.allow(act, check, anyway=anyway)
    for spell in new:
        way.write_down(act, spell.name, spell.level, spell.key)
    way.caster.say(act, " learns ", strong(", ".join(spell.name for spell in new)), ".", aside)


def _not_yet_known(way: WayWithSpells, spells: Sequence[NewSpell]) -> list[NewSpell]:
    keys = {spell.listed.key for spell in way.castable if spell.listed}
    names = {(spell.name.casefold(), spell.level) for spell in way.castable}
    return [
        spell
        for spell in once_each(spells)
        if spell.key not in keys and (spell.name.casefold(), spell.level) not in names
    ]


def once_each(spells: Sequence[NewSpell]) -> list[NewSpell]:
    firsts: dict[str, NewSpell] = {}
    for spell in spells:
        firsts.setdefault(spell.name.casefold(), spell)
    return list(firsts.values())


def copy_into_book(
    act: Act, caster: Caster, spell: SpellDefinition, *, anyway: bool = False
) -> None:
    """As from a scroll."""
    creature = caster.who.creature
    if not caster.has_a_book:
        raise Refusal(f"{creature} has no spellbook to copy it into.")
    way = way_of(caster, caster.books_way)
    if not isinstance(way, WayWithSpells):
        raise Refusal(f"{creature}'s book holds Words, and not spells.")

    def check() -> None:
        if spell.school == CLERIC:
            raise Refusal(f"{spell.name} is a cleric's spell, and can't go in a book.")

    gm_override.allow(act, check, anyway=anyway)
    add_spells(act, way, [NewSpell.of(spell)], anyway=anyway)


def drop_spell(act: Act, caster: Caster, row: Spell) -> None:
    act.remove(row)
    way_of(caster, row.way).replace_spell(act, row, None)
    caster.say(act, f" takes {row} off the list.")


def make_it_listed(
    act: Act, way: WayWithSpells, row: Spell, spell: SpellDefinition, *, anyway: bool = False
) -> None:
    """A bare name becomes that spell for good."""
    if row.key in way.spells.by_key:
        raise Stale(f"{row} is already a spell of the list.")
    aside = gm_override.allow(act, partial(way.check_may_know, spell), anyway=anyway)
    was, new = str(row), NewSpell.of(spell)
    _carry_the_ruling(act, was, spell.name)
    twin = next((each for each in way.rows if each.key == spell.key), None)
    level = twin.level if twin else new.level
    way.replace_spell(act, row, Memorised(spell.key, level))
    if twin:
        act.change(twin, in_mind=twin.in_mind or row.in_mind)
        act.remove(row)
    else:
        act.change(row, name=spell.name, level=level, key=spell.key, effects=None)
    way.caster.say(act, f"'s “{was}” is ", strong(spell.name), " from now on.", aside)


def _carry_the_ruling(act: Act, was: str, now: str) -> None:
    """What the GM wrote about it under one spelling still comes up under the other."""
    old, new = (rulings.ruling_on(Casting(name=name), act.campaign) for name in (was, now))
    if old and old.text and not new:
        act.add(Ruling, combination=Casting(name=now).combination, text=old.text)


def keep_it_bare(act: Act, caster: Caster, row: Spell) -> None:
    if act.change(row, stays_bare=True):
        caster.say(act, f"'s “{row}” is a spell of its own.")


def join_school(act: Act, way: MagicDice, key: str) -> None:
    if key not in way.spells.schools:
        raise Refusal("Choose one of the schools.")
    if way.own_school:
        raise Stale(f"{way.caster.who.creature} is already of the {way.own_school.name} school.")
    way.caster.write(act, school=key)
    way.caster.say(act, " joins the ", strong(way.spells.schools[key].name), " school.")


def start_by_chance(act: Act, creature: Creature) -> None:
    caster = Caster.of(stats.load_one(creature, act.campaign), act.campaign)
    for way in ways_of(caster):
        if not way.known:
            way.start_by_chance(act)


def refresh_after_rest(act: Act) -> None:
    for book in act.campaign.snapshot.filter(Spellbook):
        for way in WAYS.values():
            act.change(book, **way.after_a_rest(book))
