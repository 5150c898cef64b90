"""From a fight's casters to the spells that a forecast is given."""

from collections.abc import Iterator
from dataclasses import replace

from encounters.state.battle import as_spell
from encounters.state.roster import Roster
from rules.combat.battle import BattleSpell
from rules.forecast.magic import Castable, FightMagic
from sheets.targets import as_target
from spellbooks import spell_list
from spellbooks.ways import Way, way_of, ways_of


def magic_of(roster: Roster) -> FightMagic | None:
    """None if nobody has a spell or a special attack."""
    here, this_round = roster.battle.fighters, roster.battle.spells
    ready = {}
    for pk in here:
        if theirs := [spell for way in ways_of(roster.caster(pk)) for spell in _ready(way)]:
            ready[pk] = tuple(theirs)
    castings = (each for each in roster.castings.values() if each.creature_id in here)
    spells = [as_spell(casting, roster.campaign) for casting in castings]
    has_specials = any(roster.everyone[pk].special_attacks for pk in here) or roster.battle.saves
    if not (ready or spells or has_specials):
        return None
    return FightMagic(
        targets={pk: as_target(roster.everyone[pk]) for pk in here},
        ready=ready,
        names={pk: _name(roster, pk) for pk in here},
        declared={spell.id: _declared(roster, spell) for spell in spells},
        waiting=tuple(spell for spell in spells if spell not in this_round),
    )


def _name(roster: Roster, pk: int) -> str:
    unit = roster.units[roster.places[pk].group_id]
    return unit.name if len(unit.members) > 1 else str(unit.members[0].creature)


def _ready(way: Way) -> Iterator[Castable]:
    listed = spell_list.spells(way.caster.campaign)
    for spell in way.ready():
        named = listed.named(spell.name)
        only_on = named[1].only_on if named and named[1].effects == spell.effects else ""
        yield Castable(**vars(spell), only_on=only_on)


def _declared(roster: Roster, spell: BattleSpell) -> Castable:
    """It costs what the ready spell of its name does, or else its Words, if it has any."""
    casting = roster.castings[spell.id]
    way = way_of(roster.caster(spell.caster), casting.way)
    spent = frozenset(word.casefold() for word in casting.words if word != casting.keep)
    unlisted = Castable(name=casting.name, effects=spell.effects, draws_on=spent)
    same = (each for each in _ready(way) if each.name == casting.name and not spent)
    return replace(next(same, unlisted), effects=spell.effects, power=way.power(casting))
