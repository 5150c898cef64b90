"""From a fight's rows to the `Battle` that the rules read."""

from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any

from encounters.state import queries
from encounters.state.fates import SLAIN, Removed
from rules import conditions
from rules.combat import battle
from rules.combat.battle import Battle, Fighter, Intent, Squad
from rules.health import Health
from rules.morale import MoraleRecord
from rules.phases import MELEE, MISSILES
from sheets.models import Creature
from sheets.stats import Stats
from spellbooks.models import Casting

if TYPE_CHECKING:
    from encounters.state.roster import Roster, Unit

UNDECLARED = Intent()
_INTENT = {field.name for field in fields(Intent)}


def read_intent(stored: dict[str, Any] | None) -> Intent:
    if not stored:
        return UNDECLARED
    known = {name: value for name, value in stored.items() if name in _INTENT}
    known["targets"] = tuple(known.get("targets", ()))
    return Intent(**known)


def store_intent(intent: Intent) -> dict[str, Any]:
    return asdict(intent) | {"targets": list(intent.targets)}


def snapshot(roster: "Roster") -> Battle:
    fight, units = roster.fight, roster.units.values()
    return Battle(
        roster.house,
        phased=roster.phased,
        fighters={
            pk: roster.about(who, _fighter)
            for unit in units
            for pk, who in zip(unit.ids, unit.members, strict=True)
            if not who.creature.away
        },
        squads=[squad for unit in units for squad in _squads(roster, unit)],
        round=fight.round,
        phase=fight.phase,
        deeds=[
            battle.Deed(d.round, d.kind, tuple(d.who), tuple(map(tuple, d.pairs)), d.skipped)
            for d in roster.deeds
        ],
        spells=[
            battle.Spell(pk, casting.creature_id, casting.state == Casting.State.BEGUN)
            for pk, casting in roster.castings.items()
            if casting.due_at <= roster.clock and not casting.creature.away
        ],
        duels=[
            battle.Duel(
                d.pk, d.casting_id, d.counter_id, d.state, d.rolled_in == fight.round, d.blast_id
            )
            for d in roster.duels.values()
        ],
        hurt=_hurt_casters(roster),
        nerves={
            unit.id: MoraleRecord(unit.group.morale_tested, unit.group.morale_passes)
            for unit in units
        },
        surprised=frozenset(side.pk for side in roster.sides if side.surprised),
        removed={pk: _removed(each) for pk, each in roster.removed.items()},
    )


def _fighter(who: Stats, roster: "Roster") -> Fighter:
    creature, place = who.creature, roster.places[who.creature.pk]
    fighter = Fighter(
        id=creature.pk,
        name=str(creature),
        side=roster.units[place.group_id].side.pk,
        group=place.group_id,
        health=creature.health,
        ac=who.ac,
        weapons=who.weapons,
        player_character=creature.kind == Creature.Kind.CHARACTER,
        morale=who.morale,
        weak=who.weak,
        attacks_on_the_weak=who.attacks_on_the_weak,
        elf=who.elf,
        hidden=creature.hidden,
        keeps_back=creature.keeps_back,
        delayed=place.turns_lost > 0,
        mute=who.beast is not None,
        unloaded=place.unloaded,
        earlier_losses=roster.units[place.group_id].group.earlier_losses,
    )
    if names := who.conditions:
        fighter.out = conditions.out(names) is not None
        fighter.delayed |= conditions.delayed(names)
        fighter.gone = conditions.gone(names)
        fighter.mute |= conditions.cannot_cast(names) is not None
        fighter.prone = conditions.PRONE in names
        fighter.mends = any(effect.heals and effect.each_round for effect in who.effects)
        # One who is held and also out cold doesn't struggle.
        if not conditions.out(name for name in names if name != conditions.HELD):
            fighter.held_by = tuple(pk for effect in who.effects for pk in effect.held_by)
    return fighter


def _removed(removed: Removed) -> Fighter:
    """Only as much of it as morale and the choice of a new target need."""
    creature, fate = removed.who.creature, removed.fate
    return Fighter(
        id=creature.pk,
        name=str(creature),
        side=removed.side.pk,
        group=removed.group.pk,
        health=Health(1, 1, dead=fate == SLAIN),
        ac=0,
        weapons=(),
        out=bool(fate),
        earlier_losses=removed.group.earlier_losses,
    )


def _squads(roster: "Roster", unit: "Unit") -> list[Squad]:
    """The group's own declaration, and then each that some of its members have made apart."""
    shared = read_intent(unit.group.intent)
    apart: dict[Intent | None, list[int]] = {}
    for pk, who in zip(unit.ids, unit.members, strict=True):
        if not who.creature.away:
            own = roster.places[pk].intent
            apart.setdefault(read_intent(own) if own else None, []).append(pk)
    rank = roster.rank(unit)
    return [
        Squad(f"c{ids[0]}" if intent else f"g{unit.id}", tuple(ids), intent or shared, rank)
        for intent, ids in apart.items()
    ]


def _hurt_casters(roster: "Roster") -> frozenset[int]:
    if not roster.castings or not roster.phased:
        return frozenset()
    casters = [casting.creature_id for casting in roster.castings.values()]
    steps = ([MISSILES], [MELEE])
    return frozenset(pk for pk, step in queries.hurts(casters, roster.clock) if step in steps)
