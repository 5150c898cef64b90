"""The turn-by-turn round (C1): one go each, from the highest initiative down."""

from rules.combat import turns
from rules.combat.battle import Battle, Fighter
from rules.combat.deeds import Uses
from rules.combat.now_line import LineId, NowLine, Stage
from rules.combat.options import Grappling, Options
from rules.combat.turns import Actor, Position, Turn
from rules.initiative import fastest_first
from rules.sequences.base import Phase, Sequence, SortKey
from rules.time import Step


class TurnByTurn(Sequence):
    label = "One turn each"
    phases = (
        Phase(
            "",
            (Stage.MORALE, Stage.MOVEMENT, Stage.MISSILES, Stage.MELEE, Stage.MAGIC),
            rules="C1 C2",
            nothing_due="Nobody is left standing.",
        ),
    )
    options = Options(Grappling.BY_MANOEUVRE, duels_cost_turns=True)
    initiative_by_side = False
    takes_turns = True
    lists_every_turn = True

    def turns(self, position: Position, actors: list[Actor]) -> list[Turn]:
        in_order = sorted((actor for actor in actors if actor.able), key=_step_of)
        return [Turn(actor.group, (actor,)) for actor in in_order]

    def step(self, position: Position, actors: list[Actor]) -> Step:
        """The order never changes, so a turn is known by its initiative even after it is gone."""
        order = self.turns(position, actors)
        if not order:
            return ()
        turn = turns.current(position, order) or order[-1]
        return _step_of(turn.actors[0])

    def due(self, battle: Battle) -> list[NowLine]:
        lines = super().due(battle)
        if battle.position.done or battle.used(Uses.ACTION, or_skipped=True):
            # Morale waits for the top of the round (X7).
            return [line for line in lines if line.stage != Stage.MORALE]
        return lines

    def place(self, battle: Battle, line: LineId, first: Fighter) -> SortKey:
        speed = fastest_first(self.rank(battle, first))
        return (not line.urgent, speed, first.group, line.tier, first.id)


def _step_of(actor: Actor) -> Step:
    return (*(-number for number in actor.rank), actor.group)
