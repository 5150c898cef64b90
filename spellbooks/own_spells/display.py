"""The spell list, as plain values."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from campaigns.models import Campaign
from rules.classes import KindOfMagic
from rules.spells import CLERIC, MAGIC_USER, SPELLS, School, SpellDefinition, SpellList
from rules.spells.wording import applied, each_use, figures, for_reading, level_name
from sheets import access, class_list, stats
from spellbooks.casters import Caster
from spellbooks.models.own_spells import written
from spellbooks.ways import ways_of
from spellbooks.ways.known import WayWithSpells


def lists_in_play(campaign: Campaign, spells: SpellList) -> list[str]:
    """Those that a new character could cast from, or that someone in the party does."""
    kinds = {each.casting for each in class_list.offered_classes(campaign)}
    played = {CLERIC} if KindOfMagic.DIVINE in kinds else set()
    if KindOfMagic.ARCANE in kinds:
        by_way = {"slots": [MAGIC_USER], "dice": list(spells.schools)}
        played.update(by_way.get(campaign.house.arcane_casting, ()))
    for who in stats.load(access.friends(campaign), campaign):
        for way in ways_of(Caster.of(who, campaign)):
            if isinstance(way, WayWithSpells):
                played.add(way.school)
                played.update(spell.listed.school for spell in way.castable if spell.listed)
    return [key for key in spells.list_names if key in played]


def card(spell: SpellDefinition) -> dict[str, Any]:
    shipped = SPELLS.by_key.get(spell.key)
    summary = for_reading(spell).summary
    names = [name for use in spell.uses for name in (use.name, *use.also)]
    return {
        **{name: getattr(spell, name) for name in ("key", "name", "school", "hidden")},
        "summary": summary,
        "level": level_name(spell.school, spell.level),
        "figures": figures(spell),
        "uses": each_use(spell),
        "words": " ".join([*names, spell.name.replace(" ", ""), summary]).lower(),
        "own": shipped is None,
        "changed": shipped not in (None, spell) and written(shipped) != written(spell),
    }


def shelves(spells: SpellList, school: str, *, with_hidden: bool) -> list[tuple[str, list[Any]]]:
    by_level = groupby(spells.of(school, with_hidden=with_hidden), attrgetter("level"))
    return [(level_name(school, level), list(map(card, alike))) for level, alike in by_level]


def misfortunes(school: School) -> dict[str, list[dict[str, Any]]]:
    shipped = SPELLS.schools[school.key].misfortunes
    return {
        kind: [
            {"text": each.text, "does": applied(each.effects), "changed": each != as_it_came}
            for each, as_it_came in zip(table, shipped[kind], strict=True)
        ]
        for kind, table in school.misfortunes.items()
    }
