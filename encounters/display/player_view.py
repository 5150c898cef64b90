"""A fight as players see it. This is the allow-list: what isn't built here isn't sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaigns import watching
from encounters.actions import declarations
from encounters.display import wording
from encounters.display.gm_tracker import rail, shared_conditions
from encounters.models import Duel, Side
from encounters.now_list import listing
from encounters.now_list.perform import PLAYERS_OWN
from encounters.state.roster import Roster, Unit
from rules import sequence
from rules.combat.tasks import ACTIONS, ERRANDS
from sheets.display.cards import Card, PublicCard
from spellbooks.models import Casting


@dataclass(frozen=True)
class SeenHorde:
    name: str
    standing: int
    members: list[PublicCard]
    # How they look, each with the numbers of those who look so.
    looks: list[tuple[str, str]]
    conditions: list[dict[str, Any]]


@dataclass(frozen=True)
class SeenSide:
    name: str
    initiative: int | None
    surprised: bool
    friends: list[Card]
    foes: list[PublicCard]
    hordes: list[SeenHorde]
    declared: list[tuple[str, str]]


@dataclass(frozen=True)
class SeenFight:
    rail: list[dict[str, Any]]
    order: list[tuple[str, bool]]
    my_turn: bool
    sides: list[SeenSide]


def seen_fight(roster: Roster, mine: set[int]) -> SeenFight:
    """While something hidden acts, the next one in sight seems to."""
    if roster.phased:
        in_sight = [s for s in roster.sides if any(map(_in_sight, roster.units_of(s)))]
        fastest = sorted(in_sight, key=lambda side: side.initiative, reverse=True)
        order, acting = [(roster.public_name(side), False) for side in fastest], None
    else:
        actors = [actor for actor in roster.order if _in_sight(roster.units[actor.id])]
        acting = sequence.acting(roster.position, actors)
        order = [(_name(roster.units[actor.id]), actor == acting) for actor in actors]
    to_act = mine - roster.battle.did(*ACTIONS, *ERRANDS)
    my_turn = acting is not None and not to_act.isdisjoint(roster.units[acting.id].ids)
    my_sides = [unit.side for unit in roster.units.values() if mine.intersection(unit.ids)]
    key = ("sides", roster.fight.pk, frozenset(side.pk for side in my_sides))
    sides = watching.once(roster.campaign, key, lambda: _sides(roster, my_sides))
    return SeenFight(rail(roster), order, my_turn, sides)


def _in_sight(unit: Unit) -> bool:
    return any(not who.creature.secret for who in unit.able)


def _name(unit: Unit) -> str:
    return unit.public_name if len(unit.visible) > 1 else str(unit.visible[0].creature)


def _sides(roster: Roster, my_sides: Sequence[Side]) -> list[SeenSide]:
    seen = [s for s in roster.sides if any(u.visible for u in roster.units_of(s))]
    return [_side(roster, side, my_sides) for side in sorted(seen, key=lambda s: s.is_party)]


def _side(roster: Roster, side: Side, my_sides: Sequence[Side]) -> SeenSide:
    units = roster.units_of(side)
    singles = [unit.visible[0] for unit in units if len(unit.visible) == 1]
    return SeenSide(
        name=roster.public_name(side),
        initiative=side.initiative[0] if side.initiative else None,
        surprised=side.surprised and roster.fight.round == 1,
        friends=[roster.card(who) for who in singles if not who.creature.is_monster],
        foes=[roster.glimpse(who) for who in singles if who.creature.is_monster],
        hordes=[_horde(roster, unit) for unit in units if len(unit.visible) > 1],
        declared=_declared(roster, side) if declarations.may_read(roster, my_sides, side) else [],
    )


def _declared(roster: Roster, side: Side) -> list[tuple[str, str]]:
    declared = []
    for squad in roster.battle.squads:
        able = roster.battle.standing(squad.members)
        ids = [fighter.id for fighter in able if fighter.side == side.pk and not fighter.hidden]
        if ids and (said := wording.intent(roster, squad, ids, veiled=True)):
            declared.append((wording.who(roster, ids, veiled=True), said))
    return declared


def _horde(roster: Roster, unit: Unit) -> SeenHorde:
    members = [roster.glimpse(who) for who in unit.visible]
    looks = [
        (look, wording.numbers(numbers))
        for look in ("hurt", "near death", "down", "dead")
        if (numbers := [member.number for member in members if member.looks == look])
    ]
    standing = sum(not who.helpless for who in unit.visible)
    return SeenHorde(unit.public_name, standing, members, looks, shared_conditions(members))


def my_parts(roster: Roster, mine: Sequence[int]) -> dict[int, dict[str, Any]]:
    """For each creature that I run: its declaration, and what it can do this moment."""
    battle = roster.battle
    key = ("tasks", roster.fight.pk)
    tasks = watching.once(
        roster.campaign, key, lambda: listing.up_now(roster, listing.pending(roster))
    )
    parts = {}
    for pk in (pk for pk in mine if pk in battle.fighters):
        squad = next(squad for squad in battle.squads if pk in squad.members)
        free = not roster.everyone[pk].raging
        own = [t for t in tasks if t.who == (pk,) and t.kind in PLAYERS_OWN and free]
        parts[pk] = {
            "declared": wording.intent(roster, squad, [pk], veiled=True),
            "casts": roster.caster(pk).has_words or bool(roster.caster(pk).slots),
            "may_declare": free and battle.fighters[pk].fighting,
            "tasks": [
                {
                    "key": task.key,
                    "hint": wording.task(roster, task, veiled=True),
                    "verb": wording.verb(task),
                }
                for task in own
                if not task.idle and not task.needs_a_decision
            ],
            "locked": any(pk in pair for pair in _locked(roster)),
            "counters": _counters(roster, pk) if free else [],
        }
    return parts


def _locked(roster: Roster) -> list[tuple[int, int]]:
    return [
        (duel.counter_id, roster.castings[duel.casting_id].creature_id)
        for duel in roster.duels.values()
        if duel.state == Duel.State.LOCKED and duel.casting_id in roster.castings
    ]


def _counters(roster: Roster, pk: int) -> list[dict[str, Any]]:
    """Enemy spells that have been begun in plain sight, and that this creature could challenge."""
    fighters, challenged = roster.battle.fighters, {d.casting_id for d in roster.duels.values()}
    return [
        {"id": casting.pk, "caster": caster.name}
        for casting in roster.castings.values()
        if casting.state == Casting.State.BEGUN and casting.pk not in challenged
        if (caster := fighters.get(casting.creature_id)) and not caster.hidden
        if caster.side != fighters[pk].side and not roster.why_not_counter(pk)
    ]
