"""The shipped spells, as the reference shows and finds them."""

from typing import Any

from django.urls import reverse

from rules.spells import SPELLS, SpellDefinition
from rules.spells.wording import each_use, figures, for_reading, level_name

MOST_FOUND = 12


def url(school: str) -> str:
    return reverse("rules-spells", args=[school])


def entry(spell: SpellDefinition) -> dict[str, Any]:
    return {
        "key": spell.key,
        "name": spell.name,
        "url": f"{url(spell.school)}#{spell.key}",
        "list": SPELLS.list_names[spell.school],
        "level": level_name(spell.school, spell.level),
        "figures": figures(spell),
        "summary": for_reading(spell).summary,
        "uses": each_use(spell),
    }


def called(name: str) -> list[SpellDefinition]:
    """The spell of that name on each list that has one."""
    found = (SPELLS.named(name, school) for school in SPELLS.list_names)
    return list({each[0].key: each[0] for each in found if each}.values())


def like(name: str) -> list[SpellDefinition]:
    """Those that have all its words in one of their names."""
    words = set(name.casefold().split())
    return [
        spell
        for spell in SPELLS
        if any(words <= set(use.name.partition(",")[0].casefold().split()) for use in spell.uses)
    ][:MOST_FOUND]


def near(name: str) -> list[SpellDefinition]:
    return list({spell.key: spell for spell, _ in SPELLS.near(name)}.values())
