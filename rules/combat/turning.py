"""Turning undead as a declared action (X13)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from rules.combat import aiming
from rules.combat.battle import Battle
from rules.combat.declarations import DeclaredAction
from rules.combat.deeds import Uses
from rules.combat.now_line import LineId, NowLine, Stage


class TurnUndead(NowLine):
    kind = "turn"
    stage = Stage.MAGIC
    declared_as = DeclaredAction.TURN_UNDEAD
    uses = Uses.ACTION

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        """A cleric faces the whole group of each one named."""
        for squad in battle.squads:
            if squad.intent.action != cls.declared_as:
                continue
            groups = {foe.group for foe in aiming.targets(battle, squad.intent)}
            faced = [f for f in battle.fighters.values() if f.group in groups]
            foes = [foe.id for foe in faced if foe.fighting and not foe.hidden]
            for cleric in battle.ready(squad, but=battle.spent_on(cls)):
                yield cls(squad, (cleric,), 2, tuple((cleric, foe) for foe in foes))

    @property
    def id(self) -> LineId:
        return replace(super().id, creature=self.who[0])
