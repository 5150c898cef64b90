"""What the Sheet tab shows, apart from hit points."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS

from campaigns.snapshot.memo import memo
from rules.gear.wares import PriceList
from sheets.display import cards, load, packs, special, weapons
from sheets.models import Creature
from sheets.stats import Stats

COLUMNS = [field.attname for field in Creature._meta.fields]
NOTES_SHOWN = 700


def unhurt(who: Stats) -> Stats:
    """The same creature at full hit points.

    Its row is one object whatever its wounds, so what a `@memo` works out from it outlasts them.
    """
    values = vars(who.creature) | {"hp": who.creature.max_hp}
    return replace(who, creature=_one_row_for(json.dumps([values[name] for name in COLUMNS])))


@lru_cache(maxsize=256)
def _one_row_for(values: str) -> Creature:
    creature = Creature.from_db(DEFAULT_DB_ALIAS, COLUMNS, json.loads(values))
    creature.read_only = True
    return creature


@memo
def panels(who: Stats, prices: PriceList, is_gm: bool) -> dict[str, Any]:
    """Give it `unhurt(who)`."""
    creature = who.creature
    return {
        "facts": _facts(who),
        "experience": _experience(who),
        "armour": load.armour_note(who),
        "move": load.movement(who),
        "abilities": cards.abilities(who) if who.sheet else [],
        "saves": cards.saves(who),
        "weapons": weapons.rows(who),
        "special": creature.special,
        "special_lines": special.special_lines_of(creature),
        "monster": _monster(who) if creature.is_monster else None,
        "notes": excerpt(creature.notes),
        "pack": packs.pack(who.items, who.house, prices, is_gm),
        "load": load.bar(who),
    }


def _monster(who: Stats) -> dict[str, list[str]]:
    return {
        "spoils": special.spoils(who.xp_for_beating, who.creature),
        "guesses": special.guesses(set(who.creature.unsure) - {"special_attacks", "defences"}),
    }


def excerpt(notes: str) -> str:
    """The Notes tab has the whole of them, which would slow every tap here."""
    return notes if len(notes) <= NOTES_SHOWN else f"{notes[:NOTES_SHOWN]}…"


def _facts(who: Stats) -> list[str]:
    facts = [who.sheet.alignment if who.sheet else f"Morale {who.morale}"]
    if who.creature.short_xp:
        facts.append(f"{who.creature.short_xp:,} XP")
    return [fact for fact in facts if fact]


def _experience(who: Stats) -> dict[str, Any] | None:
    if not (sheet := who.sheet):
        return None
    goal, ready = who.next_level_xp, can_level_up(who)
    text = f"{sheet.xp:,} of {goal:,} XP" if goal and not ready else f"{sheet.xp:,} XP"
    return {
        "level": sheet.level,
        "xp": sheet.xp,
        "goal": goal,
        "text": f"{text} ({who.xp_bonus:+}%)" if who.xp_bonus else text,
        "drained": len(sheet.drained),
        "ready": ready,
    }


def can_level_up(who: Stats) -> bool:
    if not who.sheet or not who.class_.key or who.creature.dead:
        return False
    goal = who.next_level_xp
    return goal is not None and who.sheet.xp >= goal
