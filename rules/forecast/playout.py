"""One fight, played to its end with plain tactics. The rules are those the tracker calls."""

from copy import copy
from dataclasses import dataclass, field, replace

from rules import conditions, dying, health, regeneration
from rules.combat import tactics
from rules.combat.battle import Battle, Fighter
from rules.combat.declarations import DeclaredAction
from rules.combat.spells import BeginSpell, Concentrate
from rules.combat.turns import Position
from rules.dice import Dice
from rules.forecast import special_tactics
from rules.forecast.casting import PlayoutSpells
from rules.forecast.magic import FightMagic
from rules.sequences import Sequence

LONGEST = 60
LEFT_OUT = (
    "Abilities that are only in a monster's notes are left out, and so are potions, scrolls, "
    "wands, counterspells, dooms, sundered shields, grappling and first aid. Hidden foes fight "
    "from the start, the conditions that anyone has now stay as they are, nobody cures a slow "
    "poison, and player characters run only if they have declared it."
)


@dataclass(frozen=True)
class Scene:
    """A fight as it stands, and the side that is the party's."""

    sequence: Sequence
    battle: Battle
    party: int
    # By group, for a sequence in which groups roll initiative.
    dexterity: dict[int, int] = field(default_factory=dict)
    magic: FightMagic | None = None


@dataclass(frozen=True)
class Playout:
    won: bool
    rounds: int
    dead: frozenset[int]
    # Each caster, and a spell of theirs that went off.
    cast: frozenset[tuple[int, str]] = frozenset()


def play(scene: Scene, dice: Dice) -> Playout:
    start = scene.battle
    battle = replace(
        start,
        fighters={pk: copy(fighter) for pk, fighter in start.fighters.items()},
        deeds=list(start.deeds),
        morale=dict(start.morale),
        spells=list(start.spells),
    )
    battle.magic = casting = (
        PlayoutSpells(scene.magic, battle, start.fighters) if scene.magic else None
    )
    while True:
        _choose_tactics(battle, dice, keeping_specials=battle.round == start.round)
        _play_round(scene, battle, casting, dice)
        sides = {fighter.side for fighter in battle.fighters.values() if fighter.fighting}
        rounds = battle.round - start.round + 1
        if scene.party not in sides or len(sides) == 1 or rounds == LONGEST:
            break
        _begin_next_round(scene.sequence, battle)
        if casting:
            casting.begin_a_round(dice)
    party = [fighter for fighter in battle.fighters.values() if fighter.side == scene.party]
    dead = [f.id for f in party if _dies(f, dice, abandoned=scene.party not in sides)]
    if casting:
        dead += [f.id for f in party if f.id in casting.bearers and casting.bearers[f.id].is_doomed]
    cast = frozenset(casting.cast if casting else ())
    return Playout(sides == {scene.party}, rounds, frozenset(dead), cast)


def _dies(fighter: Fighter, dice: Dice, *, abandoned: bool) -> bool:
    """The winners bind their fallen. Nobody binds the losers', or wakes their sleepers."""
    if dying.at_the_gates(fighter.health) and dying.last_breath("", dice)[1] == "dies":
        return True
    is_helpless = not fighter.health.standing or (fighter.out and not fighter.gone)
    is_stone = conditions.PETRIFIED in fighter.conditions
    return fighter.health.dead or is_stone or (abandoned and is_helpless)


def _play_round(scene: Scene, battle: Battle, casting: PlayoutSpells | None, dice: Dice) -> None:
    sequence = scene.sequence
    if casting:
        casting.declare_spells()
    while True:
        if sequence.needs_initiative(battle.position):
            _roll_initiative(scene, battle, dice)
        _play_now_list(sequence, battle, casting, dice)
        if battle.spells and battle.position.phase == battle.options.spells_begin_in:
            for line in list(BeginSpell.due(battle)):  # As the tracker's Next does.
                line.forecast(battle, dice)
        if sequence.lists_every_turn:
            return
        position = sequence.next(battle)
        if position.round > battle.round:
            return
        battle.position = position


def _roll_initiative(scene: Scene, battle: Battle, dice: Dice) -> None:
    leaders = (battle.fighters[squad.members[0]] for squad in battle.squads)
    names = {scene.sequence.holder(leader.side, leader.group): "" for leader in leaders}
    if names.keys() - battle.initiative.keys():
        known = battle.initiative
        battle.initiative = scene.sequence.roll_initiative(names, known, scene.dexterity, dice)


def _choose_tactics(battle: Battle, dice: Dice | None, *, keeping_specials: bool) -> None:
    """Breath and gazes are chosen only with `dice`, at the top of a round."""
    squads = []
    plain = tactics.for_everyone(battle, battle.squads)
    for squad, intent in zip(battle.squads, plain, strict=True):
        if keeping_specials and squad.intent.action == DeclaredAction.SPECIAL:
            intent = squad.intent
        elif dice and battle.fighters[squad.members[0]].special_attacks:
            intent = special_tactics.choose(battle, squad, dice) or intent
        squads.append(squad.declaring(intent))
    battle.squads = squads


def _play_now_list(
    sequence: Sequence, battle: Battle, casting: PlayoutSpells | None, dice: Dice
) -> None:
    lines = sequence.now_list(battle)
    if urgent := [line for line in lines if line.urgent]:
        for line in urgent:
            line.forecast(battle, dice)
        _choose_tactics(battle, None, keeping_specials=True)  # Some may have fled.
        lines = sequence.now_list(battle)
    if casting and (saves := [line for line in lines if isinstance(line, Concentrate)]):
        for save in saves:
            save.forecast(battle, dice)
        lines = sequence.now_list(battle)  # Now with the spells that were kept.
    if not sequence.lists_every_turn:
        lines = sequence.up_now(battle, lines)
    for line in lines:
        if not line.urgent and line.squad.group not in battle.position.done:
            line.forecast(battle, dice)
            if casting:
                casting.notice_harm(dice)


def _begin_next_round(sequence: Sequence, battle: Battle) -> None:
    battle.deeds = [deed for deed in battle.deeds if deed.round == battle.round]
    battle.position = Position(battle.round + 1)
    battle.clock += 1
    if not sequence.keeps_initiative(battle.house):
        battle.initiative = {}
    for fighter in battle.fighters.values():
        fighter.retreating = False
        if bled := dying.bleed(fighter.health, fighter.bleeding_since, battle.clock):
            fighter.become(bled, battle.house, battle.clock)
        if fighter.defences.regenerates:
            was, clock = fighter.health, battle.clock
            gained = regeneration.regained(
                fighter.defences, was, fighter.injuries, clock - 1, clock
            )
            fighter.become(health.heal(was, gained), battle.house, clock)
