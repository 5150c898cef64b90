"""Declarations. They stand from round to round, and can be made at any time."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.act import Act
from campaigns.log.lines import gm_only
from encounters.actions import duels, interruptions
from encounters.display import wording
from encounters.models import Duel, Side
from encounters.state.battle import store_intent
from encounters.state.roster import Roster
from rules.combat import aiming, rage, spells, tactics
from rules.combat.declarations import DeclaredAction, Intent, Squad
from rules.combat.options import Interruption
from rules.combat.rage import FindVictim
from rules.refusal import Refusal
from sheets.actions import equipment
from spellbooks.models import Casting


def declare(act: Act, roster: Roster, ids: Sequence[int], intent: Intent) -> None:
    """All of a group who can act declare as the group; any fewer, apart from it."""
    store(act, roster, ids, intent)
    withdraw_spells(act, roster, ids)
    interrupt_movers(act, roster, ids, intent)
    after = roster.again()
    said = wording.intent(after, Squad(roster.places[ids[0]].group_id, tuple(ids), intent), ids)
    creatures = [roster.everyone[pk].creature for pk in ids]
    friendly = len(ids) == 1 and not creatures[0].is_monster
    act.quiet = not act.lines
    # The players' log gives no declaration away: their page decides who may read which.
    name = creatures[0].named if friendly else wording.who(roster, ids)
    secret = not friendly or roster.fight.secret
    act.say(name, " declares", gm_only(f": {said}"), ".", secret=secret, at=0)
    if intent.action == DeclaredAction.FLEE and not act.me.is_gm:
        act.say(name, " calls on everyone to flee.", secret=secret)
    if roster.fight.running and any(_shown(roster, pk) for pk in ids):
        act.show()


def withdraw_spells(act: Act, roster: Roster, ids: Sequence[int]) -> None:
    """Those that are only declared cost nothing."""
    for casting in roster.castings.values():
        if casting.creature_id in ids and casting.state == Casting.State.DECLARED:
            act.remove(casting)


def interrupt_movers(act: Act, roster: Roster, ids: Sequence[int], intent: Intent) -> None:
    if roster.fight.running and (intent.withdraws or intent.action.runs):
        _leave_duels(act, roster, ids)
    for pk in spells.lost_by_declaring(roster.battle, ids, intent):
        interruptions.interrupt(act, roster, pk, Interruption.MOVED)


def _leave_duels(act: Act, roster: Roster, ids: Sequence[int]) -> None:
    """Backing out of a lock costs an Effect (D5). A counter that is yet to be rolled is dropped."""
    for duel in roster.duels.values():
        if duel.state == Duel.State.WAITING and duel.counter_id in ids:
            act.remove(duel)
    duels.break_locks(act, roster, set(ids))


def find_victim(act: Act, roster: Roster, line: FindVictim) -> None:
    act.dice.withhold(rage.LABEL)  # Nobody owns a die with a side for each creature.
    victim = line.choose(roster.battle, act.dice)
    store(act, roster, line.who, victim.intent)
    withdraw_spells(act, roster, line.who)
    beast, prey = (roster.everyone[pk].creature for pk in (*line.who, victim.id))
    how = "." if victim.in_melee else ", picked at random."
    act.say(beast.named, " rages, and turns on ", prey.named, how, secret=beast.secret)


def charge(act: Act, roster: Roster) -> None:
    """Plain tactics for everyone with nobody to attack, but for casters and what is hidden."""
    raging = list(FindVictim.due(roster.battle)) if roster.fight.running else []
    if raging := [line for line in raging if not roster.unseen(line.who)]:
        for line in raging:
            find_victim(act, roster, line)
        roster = roster.again()
    battle = roster.battle
    casters = {casting.creature_id for casting in roster.castings.values()}
    free = [
        squad
        for squad in battle.squads
        if set(squad.members) - casters
        if not all(fighter.raging for fighter in battle.standing(squad.members))
        if any(not fighter.hidden for fighter in battle.standing(squad.members))
    ]
    chosen = tactics.charge(battle, free)
    if not (chosen or raging):
        raise Refusal("Everyone who can act has declared, or has nobody to attack.")
    for squad, intent in chosen:
        store(act, roster, squad.members, intent)
    act.quiet = not raging
    act.say("Everyone undeclared attacks.", secret=True, at=0)
    if roster.fight.running:
        act.show()


def store(act: Act, roster: Roster, ids: Sequence[int], intent: Intent) -> None:
    is_for_a_rage = bool(intent.action) and all(roster.everyone[pk].raging for pk in ids)
    stored = store_intent(replace(intent, raging=is_for_a_rage))
    for unit in roster.units.values():
        members = {who.creature.pk for who in unit.members}
        if not (chosen := members.intersection(ids)):
            continue
        if chosen >= {fighter.id for fighter in roster.battle.standing(members)}:
            act.change(unit.group, intent=stored)
            for pk in members:
                act.change(roster.places[pk], intent=None)
        else:
            for pk in chosen:
                act.change(roster.places[pk], intent=stored)
    if intent.action.uses_a_weapon:
        for pk in ids:
            weapon = aiming.weapon_for(roster.battle.fighters[pk], intent)
            equipment.take_in_hand(act, roster.everyone[pk], weapon)


def may_read(roster: Roster, mine: Sequence[Side], theirs: Side) -> bool:
    """One's own side's always; a slower one's once declaring has begun; never a faster one's."""
    if theirs in mine:
        return True
    revealed = roster.sequence.reveals_slower_sides(roster.position)
    return revealed and bool(mine) and all(theirs.initiative < side.initiative for side in mine)


def _shown(roster: Roster, pk: int) -> bool:
    unit = roster.units[roster.places[pk].group_id]
    players = {u.side for u in roster.units.values() if not u.members[0].creature.is_monster}
    visible = not roster.everyone[pk].creature.secret
    return visible and any(may_read(roster, [side], unit.side) for side in players)
