"""What pages are told of a caster."""

from itertools import count
from typing import Any

from campaigns.models import Campaign
from rules import spell_slots, words
from rules.classes import WayOfCasting
from sheets.stats import Stats
from spellbooks.casters import Caster


def uses_magic(who: Stats, campaign: Campaign) -> bool:
    return Caster.of(who, campaign).uses_magic


def sheet_panel(who: Stats, campaign: Campaign) -> dict[str, Any] | None:
    caster = Caster.of(who, campaign)
    if not caster.uses_magic:
        return None
    return {"template": "spellbooks/panel.html", "book": book(caster)}


def book(caster: Caster) -> dict[str, Any]:
    used = caster.book.slots_used
    listed = [
        {"id": w.pk, "text": w.text, "memorised": w.memorised, "crossed_off": w.crossed_off}
        for w in caster.words
    ]
    levels = sorted({*range(1, len(caster.slots) + 1), *(spell.level for spell in caster.spells)})
    return {
        "has_words": caster.has_words,
        "under_way": [{"name": c.name, "state": c.state} for c in caster.under_way],
        "level": caster.level,
        "first_spell_at": _first_spell_at(caster),
        "capacity": words.capacity(caster.level),
        "rested": not caster.book.memorised_today,
        "words": sorted(listed, key=lambda word: str(word["text"]).casefold()),
        "memorised": [word for word in listed if word["memorised"]],
        "slots": [
            {
                "level": level,
                "left": spell_slots.left(caster.slots, used, level),
                "of": spell_slots.left(caster.slots, (), level),
                "spells": [{"id": s.pk, "name": s.name} for s in caster.spells if s.level == level],
            }
            for level in levels
        ],
    }


def _first_spell_at(caster: Caster) -> int | None:
    return (
        next(filter(spell_slots.cleric_slots, count(1)))
        if caster.who.class_.casting is WayOfCasting.SLOTS
        else None
    )
