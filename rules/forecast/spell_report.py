"""What a forecast says of spells: how often each was cast, and why others were left out."""

from collections import defaultdict
from collections.abc import Iterator

from rules.combat.battle import Battle
from rules.forecast.magic import Castable, FightMagic, why_left_out


def label(magic: FightMagic, caster: int, spell: str) -> str:
    return f"{magic.names[caster]}: {spell}"


def playable(magic: FightMagic, battle: Battle) -> list[str]:
    found = (label(magic, pk, s.spell_name) for pk, s in _all(magic, battle) if not why_left_out(s))
    return list(dict.fromkeys(found))


def left_out(magic: FightMagic, battle: Battle) -> dict[str, dict[str, list[str]]]:
    """By reason and then by caster. A spell with any use that is played isn't among them."""
    found: dict[str, dict[str, list[str]]] = defaultdict(dict)
    told = set(playable(magic, battle))
    for pk, spell in _all(magic, battle):
        if (name := label(magic, pk, spell.spell_name)) not in told:
            told.add(name)
            found[why_left_out(spell)].setdefault(magic.names[pk], []).append(spell.spell_name)
    return dict(found)


def _all(magic: FightMagic, battle: Battle) -> Iterator[tuple[int, Castable]]:
    declared = [(s.caster, magic.declared[s.id]) for s in [*battle.spells, *magic.waiting]]
    ready = [(pk, spell) for pk, spells in magic.ready.items() for spell in spells]
    for pk, spell in declared + ready:
        if pk in battle.fighters and not battle.fighters[pk].health.dead:
            yield pk, spell
