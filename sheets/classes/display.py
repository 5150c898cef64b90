"""What the pages of a campaign's classes and ancestries show."""

from typing import Any

from campaigns.models import Campaign
from rules import languages
from rules.abilities import short
from rules.checks import SAVES
from rules.classes import LAST_HIT_DIE, Ancestry, CharacterClass
from rules.classes.definitions import HIGHEST_LEVEL, Origin
from rules.classes.rolls import NamedRoll, chances
from rules.doors_and_searching import SEARCHES
from sheets import class_list
from sheets.display.classes import class_picture, minimums
from sheets.models import OwnClass
from sheets.models.own_class import KINDS_OF_MAGIC, REROLLS, OwnOrigin


def heading(origin: Origin, model: type[OwnOrigin], campaign: Campaign) -> dict[str, Any]:
    shipped = model.shipped.get(origin.key)
    written = class_list.written(campaign, model, origin.key)
    return {
        "kind": model._meta.verbose_name,
        "key": origin.key,
        "name": origin.name,
        "summary": origin.summary,
        "picture": class_picture(origin) if isinstance(origin, CharacterClass) else None,
        "own": shipped is None,
        "changed": shipped is not None and shipped != written,
        "hidden": origin.key in class_list.listing(campaign, model).hidden,
    }


def particulars(origin: Origin, campaign: Campaign) -> dict[str, Any]:
    """All that was understood of it, so that the GM can check what they typed."""
    origins = [origin]
    facts: dict[str, str] = {}
    tables = []
    top_level = HIGHEST_LEVEL
    if isinstance(origin, CharacterClass):
        facts, tables, top_level = _class_facts(origin), [_levels(origin)], origin.top_level
        if origin.ancestry:
            origins.insert(0, class_list.ancestries(campaign).by_key[origin.ancestry])
            facts["Ancestry"] = origins[0].name
    elif isinstance(origin, Ancestry):
        facts["Rerolls"] = REROLLS.get(origin.reroll, "")
    facts["Speaks"] = ", ".join(languages.spoken(origins))
    lines = [(name, line) for name, line in facts.items() if line]
    lines += [(trait.name, trait.line) for each in origins for trait in each.traits]
    if rolls := [roll for each in origins for roll in each.rolls]:
        tables.append(_rolls(rolls, top_level))
    return {"lines": lines, "tables": tables}


def _class_facts(class_: CharacterClass) -> dict[str, str]:
    features = (str(OwnClass.field(each.value).verbose_name) for each in class_.features)
    kit = (" or ".join(line) for part in class_.kit for line in part)
    return {
        "Prime requisite": str(class_.prime_requisites),
        "Minimum": minimums(dict(class_.minimums)),
        "Magic": KINDS_OF_MAGIC.get(class_.casting, ""),
        "In a fight": ", ".join(features),
        "Kit": "; ".join(kit),
    }


def _rolls(rolls: list[NamedRoll], top_level: int) -> dict[str, object]:
    """A row for each level at which any of them changes."""
    changes = sorted({level for roll in rolls for level, _ in roll.steps if level <= top_level})
    best = chances(rolls, top_level)
    rows = []
    for level in changes:
        now = chances(rolls, level)
        rows.append([level, *(now[name].odds if name in now else "–" for name in best)])
    everyones = chances(SEARCHES, top_level)
    secret = [each.name for name, each in best.items() if each.secret or name in everyones]
    return {
        "caption": "Rolls",
        "head": ["From level", *(each.name for each in best.values())],
        "rows": rows,
        "note": f"Only the GM sees the die for {', '.join(secret)}." if secret else "",
    }


def _levels(class_: CharacterClass) -> dict[str, object]:
    rows = []
    for level in range(1, class_.top_level + 1):
        flat = max(level - LAST_HIT_DIE, 0) * class_.flat_hit_points
        dice = f"{min(level, LAST_HIT_DIE)}d{class_.hit_die}" + (f"+{flat}" if flat else "")
        attack = f"{class_.attack_bonus(level):+}"
        rows.append([level, f"{class_.xp_for(level):,}", dice, attack, *class_.saves(level)])
    return {
        "caption": "By level",
        "head": ["Level", "XP", "HP", "Hit", *(short(save)[0] for save in SAVES)],
        "rows": rows,
        "note": f"The saves are {', '.join(map(str.title, SAVES))}.",
    }
