"""B/X's round (S1-S3): spells are declared, the sides roll, and each takes its whole turn."""

from dataclasses import replace

from rules.combat import aiming
from rules.combat.attacks import WeaponAttack
from rules.combat.battle import Battle, Fighter
from rules.combat.moves import StandUp
from rules.combat.now_line import KINDS, LineId, NowLine, Stage
from rules.combat.options import Grappling, Interruption, Options
from rules.combat.retreats import Retreat
from rules.combat.spells import BeginSpell
from rules.combat.turns import Actor, Position, Turn
from rules.initiative import fastest_first
from rules.sequences.base import Phase, Sequence, SortKey
from rules.weapons import Weapon

DECLARATIONS, SIDES, SLOW_WEAPONS = range(3)
A_SIDES_TURN = (Stage.MORALE, Stage.MOVEMENT, Stage.MISSILES, Stage.MAGIC, Stage.MELEE)


class SideBySide(Sequence):
    label = "Side by side"
    phases = (
        Phase(
            "Declarations",
            (Stage.DECLARING,),
            rules="S1 S2 F3",
            nothing_due="Nobody can act this round.",
        ),
        Phase(
            "Sides in turn",
            A_SIDES_TURN,
            rules="S1 S2 X7",
            nothing_due="They have nothing to roll this turn.",
        ),
        Phase(
            "Slow weapons",
            (Stage.MISSILES, Stage.MELEE),
            rules="S3",
            nothing_due="No slow weapon is left to strike.",
        ),
    )
    options = Options(
        Grappling.BY_HIT_DICE,
        spells_begin_in=DECLARATIONS,
        retreats_begin_in=DECLARATIONS,
        spell_lost_when=tuple(Interruption),
    )
    interruption_rule = "S2"
    takes_turns = True

    def needs_initiative(self, position: Position) -> bool:
        """Spells are declared before anyone knows who will go first."""
        return position.phase > DECLARATIONS

    def turns(self, position: Position, actors: list[Actor]) -> list[Turn]:
        if position.phase != SIDES:
            return []
        sides: dict[int, list[Actor]] = {}
        for actor in sorted(actors, key=lambda actor: (fastest_first(actor.rank), actor.side)):
            if not (actor.surprised and position.round == 1):
                sides.setdefault(actor.side, []).append(actor)
        return [Turn(side, tuple(members)) for side, members in sides.items()]

    def next(self, battle: Battle) -> Position:
        position = super().next(battle)
        if position.phase != SLOW_WEAPONS or self._has_slow_attacks(battle, position):
            return position
        return Position(position.round + 1)

    def _has_slow_attacks(self, battle: Battle, position: Position) -> bool:
        """Stopping for a hidden creature that is only lying in wait would give it away."""
        lines = self.now_list(replace(battle, position=position))
        return any(not (line.idle and battle.fighters[line.who[0]].hidden) for line in lines)

    def due(self, battle: Battle) -> list[NowLine]:
        lines = super().due(battle)
        if battle.position.phase == DECLARATIONS:
            return lines
        slow = battle.position.phase == SLOW_WEAPONS
        if not slow:
            lines = _of_this_turn(battle, lines, self.acting(battle))
        split = (_part_that_is(battle, line, slow=slow) for line in lines)
        return [line for line in split if line.who]

    def remark_on(self, weapon: Weapon) -> str:
        return "slow" if weapon.slow else ""

    def place(self, battle: Battle, line: LineId, first: Fighter) -> SortKey:
        stage = KINDS[line.kind].stage
        within_the_turn = A_SIDES_TURN.index(stage) if stage in A_SIDES_TURN else -1
        speed = fastest_first(self.rank(battle, first))
        side = (speed, first.side)
        return (not line.urgent, *side, within_the_turn, line.tier, first.group, first.id)


def _of_this_turn(battle: Battle, lines: list[NowLine], acting: list[int]) -> list[NowLine]:
    members = {pk for pk, fighter in battle.fighters.items() if fighter.group in acting}
    has_struck = not members.isdisjoint(battle.had_their_go() - battle.did(BeginSpell, Retreat))
    casters = {spell.caster for spell in battle.spells if spell.begun}
    theirs = []
    for line in lines:
        if line.stage == Stage.AT_ONCE:
            theirs.append(line)
        elif line.squad.group not in acting:
            continue
        elif isinstance(line, StandUp):  # A caster doesn't move (S2).
            theirs.append(line.only(tuple(pk for pk in line.who if pk not in casters)))
        # Morale opens a turn, so a check that falls due during one waits for the next.
        elif not (line.stage == Stage.MORALE and has_struck):
            theirs.append(line)
    return theirs


def _part_that_is(battle: Battle, line: NowLine, *, slow: bool) -> NowLine:
    """One group's attacks are two lines if only some of it have slow weapons (S3)."""
    if line.stage == Stage.AT_ONCE:
        return line
    if not isinstance(line, WeaponAttack):
        return line.only(()) if slow else line
    weapons = {pk: aiming.weapon_for(battle.fighters[pk], line.squad.intent) for pk in line.who}
    return line.only(tuple(pk for pk, weapon in weapons.items() if weapon.slow == slow))
