"""Declarations and tasks in words. With `veiled`, they are fit for players to read."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from encounters.state.roster import Roster, Unit
from rules import attacks, lycanthropy, morale, odds
from rules.combat import aiming, attack_rolls
from rules.combat.battle import Squad
from rules.combat.tasks import ERRANDS, Task
from rules.conditions import HELD
from sheets.stats import Stats

ACTIONS = {
    "melee": "Melee",
    "shoot": "Shoot",
    "move": "Move",
    "grapple": "Grapple",
    "choke": "Choke",
    "manoeuvre": "Manoeuvre",
    "counter": "Counter",
    "turn": "Turn undead",
    "aid": "First aid",
    "other": "Other",
    "wait": "Wait",
}
_RESISTS = re.compile(
    r"silver|magic(al)?\b(?!-)|immun|resist|half damage|no damage|unaffected|mundane"
    r"|only\b.*\b(hurt|harm|hit|damage)|(hurt|harm|hit|damage)\w* only",
    re.I,
)
_PLAIN = {
    "stand": "gets up",
    "break_free": "struggles to break free",
    "concentrate": "hurt: save to keep the spell",
    "fizzle": "the spell is lost",
    "blast": "a blast: who is within 20 ft?",
}


def percent(*chances: Fraction) -> str:
    low, high = (round(100 * chance) for chance in (min(chances), max(chances)))
    return f"{low}%" if low == high else f"{low}\u2060–\u2060{high}%"


def who(roster: Roster, ids: Iterable[int], *, veiled: bool = False) -> str:
    """Such as "Fenn", "Goblins 3, 4" or "9 Goblins"."""
    present = [roster.everyone[pk].creature for pk in ids if pk in roster.everyone]
    known = [creature for creature in present if not (veiled and creature.secret)]
    if len(known) < 2:
        return str(known[0]) if known else "something"
    groups = {roster.places[creature.pk].group_id for creature in known}
    if len(groups) > 1:
        return (
            ", ".join(map(str, known))
            if len(known) <= 3
            else f"{known[0]} and {len(known) - 1} more"
        )
    unit = roster.units[groups.pop()]
    name = unit.public_name if veiled else unit.name
    return (
        f"{name} {numbers(c.number or 1 for c in known)}"
        if len(known) <= 3
        else f"{len(known)} {name}"
    )


def numbers(these: Iterable[int]) -> str:
    """Such as "2, 7–30"."""
    runs = [
        [n for _, n in run] for _, run in groupby(enumerate(sorted(these)), lambda p: p[1] - p[0])
    ]
    return ", ".join(f"{r[0]}–{r[-1]}" if r[2:] else ", ".join(map(str, r)) for r in runs)


def title(roster: Roster, task: Task) -> str:
    if task.kind != "morale":
        return who(roster, task.who)
    return told_apart(roster, roster.units[task.subject])


def told_apart(roster: Roster, unit: Unit) -> str:
    """A group's name for the GM, with its numbers or its side if another group has that name."""
    namesakes = [u for u in roster.units.values() if u.name == unit.name and u is not unit]
    if any(other.side == unit.side for other in namesakes):
        return f"{unit.name} {numbers(each.creature.number or 1 for each in unit.members)}"
    return f"{unit.name} ({unit.side})" if namesakes else unit.name


def verb(task: Task) -> str:
    return "Do it" if task.kind in ("begin", "stand", "fizzle", *ERRANDS) else "Roll"


def intent(roster: Roster, squad: Squad, members: Sequence[int], *, veiled: bool = False) -> str:
    battle, declared = roster.battle, squad.intent
    casting = next((c for c in roster.castings.values() if c.creature_id in members), None)
    locked = [duel for duel in battle.duels if duel.state == "locked"]
    if any(duel.counter in members or (casting and duel.spell == casting.pk) for duel in locked):
        return "Locked in a duel"
    if casting and len(members) == 1:
        return "Casting a spell" if veiled and casting.secret else f"Casting {casting}"
    if not declared.action:
        return ""
    ids = (
        declared.targets
        if declared.action == "aid"
        else [f.id for f in aiming.targets(battle, declared)]
    )
    whom = who(roster, ids, veiled=veiled) if ids else ""
    what = (
        declared.manoeuvre.title() if declared.action == "manoeuvre" else ACTIONS[declared.action]
    )
    if declared.action in ("melee", "shoot"):
        what = aiming.weapon_for(battle.fighters[members[0]], declared).name
        what += " on the move" * (declared.moving and declared.action == "shoot")
        whom = whom and f"at {whom}"
    if declared.action == "turn":
        return f"{what}: {whom}" if whom else what
    if declared.action in ("move", "other", "wait"):
        return declared.note or what
    return " ".join(filter(None, [what, whom, declared.note and f"({declared.note})"]))


def task(roster: Roster, task: Task, *, veiled: bool = False) -> str:
    """What the line says after the name. Chances are the GM's, as they give figures away."""
    battle, kind = roster.battle, task.kind
    first = battle.fighters[task.who[0]]
    if kind == "morale":
        reason = morale.REASONS[battle.strain(first)]
        return (
            f"morale at {reason}: ML {first.morale}, holds {percent(morale.chance(first.morale))}"
        )
    if kind in ("begin", "spell"):
        return f"{'begins' if kind == 'begin' else 'casts'} {roster.castings[task.subject]}"
    if kind == "turn" and task.pairs:
        return f"turns undead: {who(roster, (pk for _, pk in task.pairs), veiled=veiled)}"
    if kind == "duel":
        return _duel(roster, task, veiled)
    shows_odds = not veiled or _has_open_odds(roster, task) or kind == "concentrate"
    chance = _chance(roster, task) if shows_odds else None
    lead = "" if chance is None else f"{percent(chance)} · "
    if kind in _PLAIN:
        return lead + _PLAIN[kind]
    if kind in ("melee", "shoot") and task.pairs:
        return _attack(roster, task, veiled)
    said = intent(roster, task.squad, task.who, veiled=veiled)
    return f"{said}: no target" if task.needs_a_decision and not task.idle else lead + said


def _has_open_odds(roster: Roster, task: Task) -> bool:
    """Even open odds tell players nothing of a hidden creature's figures."""
    fighters = roster.battle.fighters
    foes = [*(pk for _, pk in task.pairs), *fighters[task.who[0]].held_by]
    return roster.odds_are_open and not any(fighters[pk].hidden for pk in foes if pk in fighters)


def _chance(roster: Roster, task: Task) -> Fraction | None:
    """That it comes off, for what isn't a plain attack."""
    everyone = roster.everyone
    first = everyone[task.who[0]]
    if task.kind == "concentrate":
        return first.chance_to_save("spells")
    foes = [everyone[pk] for _, pk in task.pairs[:1]]
    if task.kind == "break_free":
        holders = roster.battle.standing(roster.battle.fighters[task.subject].held_by)
        foes = [everyone[fighter.id] for fighter in holders]
    if not foes or task.kind not in ("grapple", "choke", "break_free", "manoeuvre"):
        return None
    if task.kind in ("grapple", "choke") and HELD in foes[0].conditions:
        return 1 - foes[0].chance_to_save("paralysis") if task.kind == "choke" else None
    if roster.phased and task.kind != "manoeuvre":
        ours = tuple(everyone[pk].grappling_dice for pk in task.who)
        return odds.grapple(ours, tuple(foe.grappling_dice for foe in foes))
    theirs = foes[0].modifiers
    chance = odds.opposed(first.modifiers["strength"], max(theirs["strength"], theirs["dexterity"]))
    if task.kind == "manoeuvre":
        aimed = attack_rolls.aim(roster.battle, task.squad.intent, task.pairs)[0]
        chance *= attacks.chance(aimed.bonus, aimed.target.ac)
    return chance


def _attack(roster: Roster, task: Task, veiled: bool) -> str:
    battle, declared = roster.battle, task.squad.intent
    aimed = attack_rolls.aim(battle, declared, task.pairs)
    if not aimed:
        return "crossbow empty" if declared.moving else "loads the crossbow"
    weapon = aiming.weapon_for(aimed[0].attacker, declared).name
    times = f" × {len(aimed)}" if len(aimed) > len(task.who) else ""
    whom = who(roster, dict.fromkeys(each.target.id for each in aimed), veiled=veiled)
    chances = {attacks.chance(bonus, ac) for bonus, ac in {(a.bonus, a.target.ac) for a in aimed}}
    odds_ = "" if veiled and not _has_open_odds(roster, task) else f"{percent(*chances)} · "
    friend = next((each.friend for each in aimed if each.friend), None)
    past = f", past {who(roster, [friend.id], veiled=veiled)}" if friend else ""
    return f"{odds_}{weapon}{times} at {whom}{past}"


def _duel(roster: Roster, task: Task, veiled: bool) -> str:
    ((counter, caster),) = task.pairs
    against = f"duels {who(roster, [counter], veiled=veiled)}"
    return against if veiled else f"{against}: {duel_odds(roster, caster, counter)}"


def duel_odds(roster: Roster, caster: int, counter: int) -> str:
    chances = odds.duel(roster.caster(caster).level, roster.caster(counter).level)
    return "goes off {}, locked {}, countered {}".format(*map(percent, chances.values()))


def resistance(who: Stats) -> str:
    """Those of its special abilities that sound as though a blow might do less."""
    if who.beast:
        return lycanthropy.REMINDER
    return _resisting(who.creature.special)


@lru_cache(maxsize=256)
def _resisting(special: str) -> str:
    return " ".join(filter(_RESISTS.search, re.split(r"(?<=\.)\s+", special)))


def special(roster: Roster, task: Task) -> str:
    """What the GM should remember: the attacker's abilities, and what its targets resist."""
    if task.kind not in ("melee", "shoot"):
        return ""
    targets = (roster.everyone[pk] for _, pk in task.pairs)
    resisted = {who.creature.name: note for who in targets if (note := resistance(who))}
    notes = [f"{name}: {note}" for name, note in resisted.items()]
    return " ".join([*notes, roster.everyone[task.who[0]].creature.special]).strip()
