"""A fight as players see it. This is the allow-list: what isn't built here isn't sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from campaigns.models import Member
from campaigns.snapshot.memo import memo
from encounters.actions import declarations
from encounters.display import wording
from encounters.display.gm_tracker import rail, shared_conditions
from encounters.models import DueSave, Side
from encounters.now_list import listing
from encounters.now_list.handlers import handler_for, results_of
from encounters.state.roster import Roster, shared_roster
from encounters.state.unit import Unit
from rules.combat import duels, turns
from rules.combat.battle import DuelState
from rules.combat.now_line import NowLine
from rules.combat.special_attacks import SaveAgainst
from rules.combat.turns import Turn
from sheets import access
from sheets.display.cards import Card, PublicCard
from spellbooks.display.items import carries_magic
from spellbooks.models import Casting
from spellbooks.ways import ways_of

# On the TV, a side with a larger group than this gets a wider column.
CROWD = 12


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

    @property
    def is_crowded(self) -> bool:
        return any(horde.standing and len(horde.members) > CROWD for horde in self.hordes)


@dataclass(frozen=True)
class SeenFight:
    rail: list[dict[str, Any]]
    # The ids of the rules for this phase.
    rules: str
    # Names, fastest first, and whether each is acting.
    order: list[tuple[str, bool]]
    my_turn: bool
    sides: list[SeenSide]


def seen_fight(roster: Roster, mine: set[int]) -> SeenFight:
    turn = _turn_in_sight(roster)
    acting = [roster.units[pk] for pk in turn.waiting(roster.position)] if turn else []
    to_act = mine - roster.battle.had_their_go()
    my_turn = any(to_act.intersection(unit.ids) for unit in acting)
    my_side_ids = {unit.side.pk for unit in roster.units.values() if mine.intersection(unit.ids)}
    sides = _sides(roster, frozenset(my_side_ids))
    return SeenFight(rail(roster), roster.phase.rules, _order(roster, turn), my_turn, sides)


def _turn_in_sight(roster: Roster) -> Turn | None:
    """While something hidden acts, the next one in sight seems to."""
    if not roster.sequence.takes_turns:
        return None
    actors = [replace(a, able=_in_sight(roster.units[a.group])) for a in roster.actors]
    return turns.current(roster.position, roster.sequence.turns(roster.position, actors))


def _order(roster: Roster, turn: Turn | None) -> list[tuple[str, bool]]:
    acting = turn.holder if turn else None
    if roster.sequence.initiative_by_side:
        rolled = [side for side in roster.sides if side.initiative]
        in_sight = [side for side in rolled if any(map(_in_sight, roster.units_of(side)))]
        in_sight.sort(key=lambda side: side.initiative, reverse=True)
        return [(roster.public_name(side), side.pk == acting) for side in in_sight]
    units = (roster.units[each.holder] for each in roster.turns)
    return [(_name(unit), unit.id == acting) for unit in units if _in_sight(unit)]


def _in_sight(unit: Unit) -> bool:
    return any(not who.creature.secret for who in unit.able)


def _name(unit: Unit) -> str:
    return unit.public_name if len(unit.visible) > 1 else str(unit.visible[0].creature)


@memo
def _sides(roster: Roster, my_side_ids: frozenset[int]) -> list[SeenSide]:
    my_sides = [roster.side(pk) for pk in my_side_ids]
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
        foes=[roster.public_card(who) for who in singles if who.creature.is_monster],
        hordes=[_horde(roster, unit) for unit in units if len(unit.visible) > 1],
        declared=_declared(roster, side) if declarations.may_read(roster, my_sides, side) else [],
    )


def _declared(roster: Roster, side: Side) -> list[tuple[str, str]]:
    declared = []
    for squad in roster.battle.squads:
        able = roster.battle.standing(squad.members)
        ids = [fighter.id for fighter in able if fighter.side == side.pk and not fighter.hidden]
        if ids and (said := wording.intent(roster, squad, ids, for_players=True)):
            if wording.special_attack_used(roster, squad):
                said = f"Next round: {said}"
            declared.append((wording.who(roster, ids, for_players=True), said))
    return declared


def _horde(roster: Roster, unit: Unit) -> SeenHorde:
    members = [roster.public_card(who) for who in unit.visible]
    looks = [
        (look, wording.numbers(numbers))
        for look in ("hurt", "near death", "down", "dead")
        if (numbers := [member.number for member in members if member.looks == look])
    ]
    standing = sum(not who.helpless for who in unit.visible)
    return SeenHorde(unit.public_name, standing, members, looks, shared_conditions(members))


def my_parts(
    roster: Roster, mine: Sequence[int], *, own_dice: bool = False
) -> dict[int, dict[str, Any]]:
    """For each creature that I run: its declaration, and what it can do this moment."""
    battle = roster.battle
    up = [line for line in _up_now(roster) if not isinstance(line, SaveAgainst)]
    locked = duels.duellists(battle, DuelState.LOCKED)
    parts = {}
    for pk in mine:
        if pk not in battle.fighters:
            continue
        free = not roster.everyone[pk].raging
        parts[pk] = {
            "declared": _my_declaration(roster, up, pk),
            "casts": any(way.known for way in ways_of(roster.caster(pk))),
            "has_magic_items": carries_magic(roster.everyone[pk]),
            "may_declare": free and battle.fighters[pk].fighting,
            "lines": _own_lines(roster, up, pk, own_dice=own_dice) if free else [],
            "locked": pk in locked,
            "counters": _counters(roster, pk) if free else [],
        }
    return parts


def saves_due(me: Member) -> list[dict[str, Any]]:
    """Against special attacks. They head the page, even a sheet, which mostly loads no fight."""
    campaign = me.campaign
    this_round = campaign.snapshot.filter(DueSave, round=campaign.round)
    if not this_round or not (roster := shared_roster(campaign)):
        return []
    saves = [line for line in _up_now(roster) if isinstance(line, SaveAgainst)]
    victims = dict.fromkeys(roster.everyone[line.who[0]].creature for line in saves)
    prompt = {"template": "encounters/save_prompt.html", "fight_id": roster.fight.pk}
    return [
        prompt | {"name": str(victim), "line": line}
        for victim in victims
        if access.runs(me, victim)
        for line in _own_lines(roster, saves, victim.pk, own_dice=me.own_dice)
    ]


@memo
def _up_now(roster: Roster) -> list[NowLine]:
    return listing.up_now(roster)


def _my_declaration(roster: Roster, up: list[NowLine], pk: int) -> str:
    said = wording.intent(roster, roster.battle.squad_of(pk), [pk], for_players=True)
    is_stuck = any(pk in line.who and line.lacks_a_target and not line.idle for line in up)
    return f"{said}: no target" if is_stuck else said


def _own_lines(
    roster: Roster, up: Sequence[NowLine], pk: int, *, own_dice: bool
) -> list[dict[str, Any]]:
    own = []
    for line in up:
        handler = handler_for(line)
        if line.who == (pk,) and handler.players_may and not (line.idle or line.needs_a_decision):
            results = results_of(roster, line, for_players=True) if own_dice else None
            own.append(
                {
                    "key": line.key,
                    "hint": handler.describe(roster, line, for_players=True),
                    "needs": handler.needs(roster, line, for_players=True),
                    "verb": handler.verb,
                    "results": results.form if results else None,
                }
            )
    return own


def _counters(roster: Roster, pk: int) -> list[dict[str, Any]]:
    """Enemy spells that have been begun in plain sight, and that this creature could challenge."""
    fighters, challenged = roster.battle.fighters, {d.casting_id for d in roster.duels.values()}
    return [
        {"id": casting.pk, "caster": caster.name}
        for casting in roster.castings.values()
        if casting.state == Casting.State.BEGUN and casting.pk not in challenged
        if not casting.steady
        if (caster := fighters.get(casting.creature_id)) and not caster.hidden
        if caster.fighting and not caster.mute
        if caster.side != fighters[pk].side and not roster.why_not_counter(pk)
    ]
