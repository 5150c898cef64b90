"""Filling slots (M2), and holding spells in mind (M4)."""

from collections.abc import Collection
from functools import partial

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.log.lines import strong
from rules import magic_dice
from rules.memorising import Day
from rules.refusal import Refusal
from rules.spell_slots import MOST_OF_A_LEVEL
from spellbooks.ways.known import KnownSpell
from spellbooks.ways.magic_dice import MagicDice
from spellbooks.ways.slots import Slots


def memorise(act: Act, way: Slots, spell: KnownSpell, *, anyway: bool = False) -> None:
    day = _day_of(way)
    if sum(slot.spell.level == spell.level for slot in day.slots) >= MOST_OF_A_LEVEL:
        raise Refusal(f"Nobody memorises more than {MOST_OF_A_LEVEL} spells of a level.")
    aside = gm_override.allow(act, partial(day.check_room, spell.level, spell.name), anyway=anyway)
    way.store(act, day.memorise(spell.memorised))
    way.caster.say(act, " memorises ", strong(spell.name), ".", aside)


def memorise_yesterdays(act: Act, way: Slots) -> None:
    day = _day_of(way)
    spells = day.yesterdays
    if not spells:
        raise Stale("No slot is empty for any of yesterday's spells.")
    for spell in spells:
        day = day.memorise(spell)
    way.store(act, day)
    names = ", ".join(way.by_memorised[spell].name for spell in spells)
    way.caster.say(act, " memorises ", strong(names), ".")


def give_up(act: Act, way: Slots, spell: KnownSpell, *, anyway: bool = False) -> None:
    day = _day_of(way)
    if not day.castings(spell.memorised):
        raise Stale(f"{spell.name} isn't memorised.")
    check = partial(day.check_may_give_up, spell.memorised, spell.name)
    aside = gm_override.allow(act, check, anyway=anyway)
    way.store(act, day.give_up(spell.memorised))
    way.caster.say(act, " gives up ", strong(spell.name), ".", aside)


def _day_of(way: Slots) -> Day:
    if not way.memorises:
        raise Stale("At this table a slot is filled as its spell is cast.")
    return way.day


def hold_in_mind(act: Act, way: MagicDice, ids: Collection[int], *, anyway: bool = False) -> None:
    caster, chosen = way.caster, [row for row in way.rows if row.pk in ids]
    if not ids:
        raise Refusal("Tap the spells to hold in mind first.")
    if len(chosen) < len(ids):
        raise Stale("One of those spells is no longer in the book.")
    held = [row for row in way.rows if row.in_mind]
    if held == chosen:
        raise Refusal("Those are in mind already.")
    forgets_any = any(row not in chosen for row in held)

    def check() -> None:
        rested = not caster.book.memorised_today
        magic_dice.check_mind(len(chosen), caster.level, forgets_any=forgets_any, rested=rested)

    aside = gm_override.allow(act, check, anyway=anyway)
    for row in way.rows:
        act.change(row, in_mind=row in chosen)
    caster.write(act, memorised_today=True)
    caster.say(act, " holds in mind ", strong(", ".join(map(str, chosen))), ".", aside)
