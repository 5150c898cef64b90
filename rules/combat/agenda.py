"""The "Now" list: what the declarations and the facts make due, in order (P2-P12, C1, D1)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rules.combat import aiming
from rules.combat.battle import HAND_TO_HAND, Battle, Pair, Squad
from rules.combat.spells import beginnings, blasts, in_the_air
from rules.combat.tasks import AIMED, ERRANDS, URGENT, Task, able, spent_on
from rules.morale import FEARLESS, MoraleRecord
from rules.phases import DECLARATIONS, MAGIC, MELEE, MISSILES, MORALE


def place(battle: Battle, task: Task) -> list[int]:
    """Sorts tasks, and keeps sorting them the same way as others come and go."""
    first = battle.fighters[task.who[0]]
    sign = 1 if battle.phased and battle.phase == DECLARATIONS else -1
    speed = [sign * n for n in (*task.squad.rank, 0, 0, 0, 0, 0, 0)[:6]]
    if battle.phased:
        return [task.tier, *speed, -sign * first.side, first.group, first.id]
    return [min(task.tier, 0), *speed, first.group, task.tier, first.id]


def tasks(battle: Battle) -> list[Task]:
    """What is still to do in this phase; in a turn-by-turn fight, in the whole round."""
    due = list(blasts(battle))
    if not battle.phased:
        due += [*morale_due(battle), *_errands(battle), *_shots(battle)]
        due += [*_melee(battle), *_turnings(battle), *in_the_air(battle)]
    elif battle.phase == MORALE:
        due += morale_due(battle)
    elif battle.phase == DECLARATIONS:
        declared = battle.did("declare")
        due += [
            Task("declare", s, who) for s in battle.squads if (who := able(battle, s, declared))
        ]
    elif battle.phase == MISSILES:
        due += [*_errands(battle), *_shots(battle), *beginnings(battle)]
    elif battle.phase == MELEE:
        due += _melee(battle)
    elif battle.phase == MAGIC:
        due += [*_turnings(battle), *in_the_air(battle)]
    if is_decided(battle):
        due = [task for task in due if task.pairs or task.kind not in AIMED]
    return sorted(due, key=lambda task: place(battle, task))


def is_decided(battle: Battle) -> bool:
    """There were foes, and now only one side has anyone who could be attacked."""
    standing = {fighter.side for fighter in battle.fighters.values() if fighter.is_a_target}
    return len(standing) < 2 <= len({fighter.side for fighter in battle.took_part()})


def impromptu(battle: Battle, squad: Squad) -> list[Task]:
    """The squad's attack, whatever the phase and whatever it has done already."""
    afresh = replace(battle, squads=[squad], deeds=[], spells=[], duels=[], surprised=frozenset())
    found = {"shoot": _shots, "turn": _turnings}.get(squad.intent.action, _melee)(afresh)
    return [task for task in found if task.pairs]


def morale_due(battle: Battle) -> Iterator[Task]:
    strains: dict[tuple[int, int], int] = {}
    groups = set()
    for squad in battle.squads:
        for fighter in (battle.fighters[pk] for pk in squad.members):
            if fighter.group in groups or fighter.player_character or not fighter.fighting:
                continue
            if fighter.morale >= FEARLESS:
                break
            groups.add(fighter.group)
            wave = (fighter.side, fighter.earlier_losses)
            if wave not in strains:
                strains[wave] = battle.strain(fighter)
            if battle.nerves.get(fighter.group, MoraleRecord()).due(strains[wave]):
                yield Task("morale", squad, (fighter.id,), URGENT, subject=fighter.group)


def _errands(battle: Battle) -> Iterator[Task]:
    stood, spent = battle.did("stand"), spent_on(battle, *ERRANDS)
    for squad in battle.squads:
        if prone := tuple(pk for pk in able(battle, squad, stood) if battle.fighters[pk].prone):
            # After the shot, which then counts as made on the move.
            yield Task("stand", squad, prone, tier=1)
        if squad.intent.action in ERRANDS and (who := able(battle, squad, spent)):
            yield Task(squad.intent.action, squad, who)


def _turnings(battle: Battle) -> Iterator[Task]:
    """A cleric faces the whole group of each one named (X13)."""
    spent = spent_on(battle, "turn")
    for squad in battle.squads:
        for pk in able(battle, squad, spent) if squad.intent.action == "turn" else ():
            groups = {foe.group for foe in aiming.targets(battle, squad.intent)}
            foes = (f for f in battle.fighters.values() if f.group in groups and f.fighting)
            pairs = tuple((pk, foe.id) for foe in foes if not foe.hidden)
            yield Task("turn", squad, (pk,), 2, pairs, subject=pk)


def _reach(battle: Battle, squad: Squad, kind: str, spent: set[int]) -> tuple[tuple[int, ...], int]:
    """Those who can still get at the enemy, and how many of the squad already have."""
    already = len(battle.did(kind).intersection(squad.members))
    reach = aiming.reach(battle, squad.intent)
    return able(battle, squad, spent)[: None if reach is None else max(0, reach - already)], already


def _shots(battle: Battle) -> Iterator[Task]:
    spent = spent_on(battle, "shoot")
    for squad in battle.squads:
        if squad.intent.action == "shoot":
            who, already = _reach(battle, squad, "shoot", spent)
            if who:
                pairs = aiming.pair_off(who, aiming.targets(battle, squad.intent), already)
                yield Task("shoot", squad, who, pairs=tuple(pairs))


def _melee(battle: Battle) -> Iterator[Task]:
    spent = spent_on(battle, *HAND_TO_HAND, "break_free")
    met = battle.met()
    grapplers: dict[int, list[tuple[Squad, int]]] = defaultdict(list)
    for squad in battle.squads:
        for pk in squad.members:
            held = battle.fighters[pk]
            if held.held_by and held.health.standing and pk not in spent:
                yield Task("break_free", squad, (pk,), tier=3, subject=pk)
        action = squad.intent.action or "melee"
        if action not in HAND_TO_HAND:
            continue
        who, already = _reach(battle, squad, action, spent)
        foes = aiming.targets(battle, squad.intent)
        if who and not foes and squad.intent.action:
            foes = aiming.at_close_quarters(battle, who)
        pairs = aiming.pair_off(who, foes, already)
        if who and not pairs:
            yield Task(action, squad, who, tier=1)
        elif action == "melee":
            yield from _by_length(battle, squad, pairs, met)
        elif action == "grapple":
            for pk, target in pairs:
                grapplers[target].append((squad, pk))
        else:
            for pair in pairs:
                yield Task(action, squad, pair[:1], 2, (pair,), subject=pair[0])
    for target, allies in grapplers.items():  # Allies add their rolls together.
        pairs = [(pk, target) for _, pk in allies]
        yield Task("grapple", allies[0][0], tuple(pk for pk, _ in pairs), 2, tuple(pairs), target)


def _by_length(battle: Battle, squad: Squad, pairs: list[Pair], met: set[Pair]) -> Iterator[Task]:
    tiers: dict[int, list[Pair]] = defaultdict(list)
    for pair in pairs:
        weapon = aiming.weapon_for(battle.fighters[pair[0]], squad.intent)
        tiers[aiming.melee_rank(weapon, opening=pair not in met) * battle.phased].append(pair)
    for tier, these in tiers.items():
        yield Task("melee", squad, tuple(pk for pk, _ in these), tier, tuple(these))
