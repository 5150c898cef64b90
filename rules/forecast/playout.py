"""One fight, played to its end with plain tactics. The rules are those the tracker calls."""

from copy import copy
from dataclasses import dataclass, field, replace

from rules import dying, health, initiative, morale
from rules.combat import agenda, aiming, attack_rolls, tactics
from rules.combat.battle import Battle, Deed, Squad
from rules.combat.tasks import Task
from rules.dice import Dice
from rules.morale import MoraleRecord
from rules.phases import MELEE, MISSILES, MORALE

LONGEST = 60

LEFT_OUT = (
    "Spells, special abilities, sundered shields, grappling and healing are left out. Hidden foes "
    "fight from the start, conditions stay as they are now, and player characters never run."
)


@dataclass(frozen=True)
class Scene:
    """A fight as it stands. Squads with no rank have yet to roll initiative."""

    battle: Battle
    party: int
    # By group, for initiative turn by turn.
    dexterity: dict[int, int] = field(default_factory=dict)
    # When each who is bleeding fell, as a round of this fight.
    bleeding: dict[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Ending:
    won: bool
    rounds: int
    dead: frozenset[int]


def play(scene: Scene, dice: Dice) -> Ending:
    start = scene.battle
    battle = replace(
        start,
        fighters={pk: copy(fighter) for pk, fighter in start.fighters.items()},
        deeds=list(start.deeds),
        nerves=dict(start.nerves),
    )
    bleeding = dict(scene.bleeding)
    _roll_initiative(battle, scene, dice, again=False)
    while True:
        _play_round(battle, dice)
        sides = {fighter.side for fighter in battle.fighters.values() if fighter.fighting}
        rounds = battle.round - start.round + 1
        if scene.party not in sides or len(sides) == 1 or rounds == LONGEST:
            break
        _next_round(battle, bleeding)
        if battle.phased and battle.house.side_initiative == "round":
            _roll_initiative(battle, scene, dice, again=True)
    won = sides == {scene.party}
    for fighter in battle.fighters.values():
        if dying.at_the_gates(fighter.health) and dying.last_breath("", dice)[1] == "dies":
            fighter.health = health.slain(fighter.health)
    # The winners bind their fallen. Nobody binds the losers'.
    ours = (f for f in battle.fighters.values() if f.side == scene.party)
    dead = (
        f.id for f in ours if f.health.dead or (not f.health.standing and scene.party not in sides)
    )
    return Ending(won, rounds, frozenset(dead))


def _roll_initiative(battle: Battle, scene: Scene, dice: Dice, *, again: bool) -> None:
    if not again and all(squad.rank for squad in battle.squads):
        return
    first = [battle.fighters[squad.members[0]] for squad in battle.squads]
    keys = [fighter.side if battle.phased else fighter.group for fighter in first]
    known = {} if again else {k: s.rank for k, s in zip(keys, battle.squads, strict=True) if s.rank}
    if battle.phased:
        ranks = initiative.roll_sides(dict.fromkeys(keys, ""), known, dice)
    else:
        names = {key: "" for key in keys if key not in known}
        ranks = known | initiative.roll_each(names, scene.dexterity, dice)
    battle.squads = [
        Squad(s.key, s.members, s.intent, ranks[k])
        for k, s in zip(keys, battle.squads, strict=True)
    ]


def _play_round(battle: Battle, dice: Dice) -> None:
    if battle.phase == MORALE:
        for task in list(agenda.morale_due(battle)):
            _check_morale(battle, task, dice)
    intents = tactics.for_everyone(battle, battle.squads)
    battle.squads = [
        Squad(s.key, s.members, intent, s.rank)
        for s, intent in zip(battle.squads, intents, strict=True)
    ]
    phases = [p for p in (MISSILES, MELEE) if p >= battle.phase] if battle.phased else [MORALE]
    for battle.phase in phases:
        for task in agenda.tasks(battle):
            if task.pairs and task.kind in ("melee", "shoot"):
                _attack(battle, task, dice)


def _check_morale(battle: Battle, task: Task, dice: Dice) -> None:
    leader = battle.fighters[task.who[0]]
    battle.deeds.append(Deed(battle.round, task.kind, task.who))
    _, held = morale.check(leader.morale, dice, "")
    nerve = battle.nerves.get(leader.group, MoraleRecord())
    battle.nerves[leader.group] = nerve.after(battle.strain(leader), held=held)
    for fighter in () if held else battle.fighters.values():
        if fighter.group == leader.group and fighter.fighting:
            fighter.out = fighter.gone = True


def _attack(battle: Battle, task: Task, dice: Dice) -> None:
    """The list was drawn up before this phase's earlier blows fell."""
    fighters, intent = battle.fighters, task.squad.intent
    pairs = [pair for pair in task.pairs if fighters[pair[0]].able]
    if pairs and not all(fighters[target].is_a_target for _, target in pairs):
        foes = aiming.targets(battle, intent) or tactics.enemies(battle, fighters[pairs[0][0]])
        pairs = aiming.pair_off([attacker for attacker, _ in pairs], foes)
    if pairs:
        attack_rolls.roll_attacks(battle, intent, attack_rolls.aim(battle, intent, pairs), dice)
        battle.deeds.append(Deed(battle.round, task.kind, task.who, tuple(pairs)))


def _next_round(battle: Battle, bleeding: dict[int, int]) -> None:
    for fighter in battle.fighters.values():
        state = fighter.health
        if (
            state.hp <= 0
            and not state.dead
            and fighter.player_character
            and not dying.at_the_gates(state)
        ):
            fell = bleeding.setdefault(fighter.id, battle.round)
            if battle.round + 1 >= dying.first_loss(fell):
                fighter.health = health.hurt(state, 1, bleeds=True)
    battle.deeds = [deed for deed in battle.deeds if deed.round == battle.round]
    battle.round, battle.phase = battle.round + 1, MORALE
