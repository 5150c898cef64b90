"""Creatures and declarations in words. With `for_players`, they give no secret away."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from encounters.state.roster import Roster
from encounters.state.unit import Unit
from rules import odds
from rules.combat import aiming
from rules.combat.battle import DuelState
from rules.combat.declarations import DeclaredAction, Squad
from rules.combat.now_line import NowLine
from rules.combat.special_attacks import UseSpecialAttack
from rules.gear.load import ROUNDS_PACE
from rules.weapons import Weapon
from sheets.stats import Stats

MOST_NAMED = 3
_RESISTS = re.compile(
    r"silver|magic(al)?\b(?!-)|immun|resist|half damage|no damage|unaffected|mundane"
    r"|only\b.*\b(hurt|harm|hit|damage)|(hurt|harm|hit|damage)\w* only",
    re.I,
)


def percent(*chances: Fraction) -> str:
    low, high = (round(100 * chance) for chance in (min(chances), max(chances)))
    return f"{low}%" if low == high else f"{low}\u2060–\u2060{high}%"


def who(roster: Roster, ids: Iterable[int], *, for_players: bool = False) -> str:
    """Such as "Fenn", "Goblins 3, 4" or "9 Goblins"."""
    present = [roster.everyone[pk].creature for pk in ids if pk in roster.everyone]
    known = [creature for creature in present if not (for_players and creature.secret)]
    if len(known) < 2:
        return str(known[0]) if known else "something"
    few = len(known) <= MOST_NAMED
    groups = {roster.places[creature.pk].group_id for creature in known}
    if len(groups) > 1:
        return ", ".join(map(str, known)) if few else f"{known[0]} and {len(known) - 1} more"
    unit = roster.units[groups.pop()]
    name = unit.public_name if for_players else unit.name
    return f"{name} {numbers(c.number or 1 for c in known)}" if few else f"{len(known)} {name}"


def numbers(these: Iterable[int]) -> str:
    """Such as "2, 7–30"."""
    runs: list[list[int]] = []
    for number in sorted(these):
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(
        f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )


def feet_a_round(feet: int) -> str:
    """From feet a turn."""
    return f"{feet // ROUNDS_PACE}′"


def distance(
    roster: Roster, ids: Iterable[int], *, halved: bool = False, for_players: bool = False
) -> str:
    """How far the slowest of them goes in a round."""
    everyone = [roster.everyone[pk] for pk in ids]
    speeds = [feet for who in everyone if (feet := who.feet) is not None]
    if not speeds or (for_players and any(who.creature.is_monster for who in everyone)):
        return "half a move" if halved else "a full move"
    return feet_a_round(min(speeds) // 2 if halved else min(speeds))


def told_apart(roster: Roster, unit: Unit) -> str:
    """A group's name for the GM, with its numbers or its side if another group has that name."""
    namesakes = [u for u in roster.units.values() if u.name == unit.name and u is not unit]
    if any(other.side == unit.side for other in namesakes):
        return f"{unit.name} {numbers(each.creature.number or 1 for each in unit.members)}"
    return f"{unit.name} ({unit.side})" if namesakes else unit.name


def intent(
    roster: Roster, squad: Squad, members: Sequence[int], *, for_players: bool = False
) -> str:
    """What these members of the squad are doing, or mean to do."""
    if magic := _magic(roster, members, for_players=for_players):
        return magic
    battle, declared = roster.battle, squad.intent
    action = declared.action
    if action == DeclaredAction.NONE:
        return ""
    if action in (DeclaredAction.MOVE, DeclaredAction.OTHER, DeclaredAction.WAIT):
        return declared.note or action.label
    if action.runs or action == DeclaredAction.WITHDRAW:
        said = action.value.title()
        return f"{said} ({declared.note})" if declared.note else said
    if action == DeclaredAction.FIRST_AID:  # Its patients are down, so they are nobody's targets.
        ids = list(declared.targets)
    else:
        ids = [target.id for target in aiming.targets(battle, declared)]
    whom = who(roster, ids, for_players=for_players) if ids else ""
    if action == DeclaredAction.TURN_UNDEAD:
        return f"{action.label}: {whom}" if whom else action.label
    words = [declared.manoeuvre.title() if action == DeclaredAction.MANOEUVRE else action.label]
    if action == DeclaredAction.SPECIAL:
        words = [declared.special or action.label, "at" if whom else ""]
    if action.uses_a_weapon:
        weapon = aiming.weapon_for(battle.fighters[members[0]], declared)
        words = [weapon.name]
        if remark := roster.sequence.remark_on(weapon):
            words.append(f"({remark})")
        if declared.withdrawing:
            words.insert(0, "Withdraw:")
        elif declared.moves:
            words.append("on the move")
        if whom:
            words.append("at")
    words.append(whom)
    if declared.note:
        words.append(f"({declared.note})")
    return " ".join(filter(None, words))


def special_attack_used(roster: Roster, squad: Squad) -> str:
    """For the GM: the breath that took this round's action, if the declaration has moved on."""
    if squad.intent.action == DeclaredAction.SPECIAL:
        return ""
    aimed = (
        deed
        for deed in reversed(roster.deeds)
        if deed.round == roster.fight.round and deed.pairs and squad.members[0] in deed.who
    )
    last = next(aimed, None)
    return last.said if last and last.kind == UseSpecialAttack.kind and not last.skipped else ""


def _magic(roster: Roster, members: Sequence[int], *, for_players: bool) -> str:
    casting = next((c for c in roster.castings.values() if c.creature_id in members), None)
    for duel in roster.battle.duels:
        is_theirs = duel.counter in members or (casting and duel.spell == casting.pk)
        if is_theirs and duel.state == DuelState.LOCKED:
            return "Locked in a duel"
    if casting is None or len(members) > 1:
        return ""
    return "Casting a spell" if for_players and casting.secret else f"Casting {casting}"


def has_open_odds(roster: Roster, line: NowLine) -> bool:
    """Even open odds tell players nothing of a hidden creature's figures."""
    fighters = roster.battle.fighters
    foes = [*(pk for _, pk in line.pairs), *fighters[line.who[0]].held_by]
    return roster.odds_are_open and not any(fighters[pk].hidden for pk in foes if pk in fighters)


def duel_odds(roster: Roster, caster: int, counter: int) -> str:
    chances = odds.duel(roster.caster(caster).level, roster.caster(counter).level)
    return "goes off {}, locked {}, countered {}".format(*map(percent, chances.values()))


def resistance(who: Stats) -> str:
    """For one with no defences on record: those of its notes that sound like one."""
    return "" if who.creature.defences else _resisting(who.creature.special)


def defence_against(who: Stats, weapon: Weapon) -> str:
    threat = who.defences.takes_a_blow_as(weapon.swings[0].threat)
    percent = who.defences.percent(threat)
    if percent == 100:
        return resistance(who)
    return f"{'half from' if percent else 'immune to'} {threat}."


@lru_cache(maxsize=256)
def _resisting(special: str) -> str:
    return " ".join(filter(_RESISTS.search, re.split(r"(?<=\.)\s+", special)))
