"""Lines with nothing to roll: declaring, moving, getting up and first aid."""

from collections.abc import Iterator
from typing import Self

from rules.combat.battle import Battle
from rules.combat.declarations import DeclaredAction
from rules.combat.deeds import Uses
from rules.combat.now_line import NowLine, Stage


class Declare(NowLine):
    kind = "declare"
    stage = Stage.DECLARING

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        declared = battle.did(cls)
        for squad in battle.squads:
            if who := battle.ready(squad, but=declared):
                yield cls(squad, who)

    @property
    def idle(self) -> bool:
        return True


class StandUp(NowLine):
    kind = "stand"
    stage = Stage.MOVEMENT
    uses = Uses.MOVEMENT

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        prone = {pk for pk, fighter in battle.fighters.items() if fighter.prone}
        if not prone:
            return
        stood = battle.did(cls)
        for squad in battle.squads:
            if who := tuple(pk for pk in battle.ready(squad, but=stood) if pk in prone):
                # After the shot, which then counts as made on the move.
                yield cls(squad, who, tier=1)


class Errand(NowLine):
    """A declaration that is simply done. A fighter has one of these a round."""

    stage = Stage.MOVEMENT

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        squads = [squad for squad in battle.squads if squad.intent.action == cls.declared_as]
        spent = battle.spent_on(Errand) if squads else set()
        for squad in squads:
            if who := battle.ready(squad, but=spent):
                yield cls(squad, who)


class Move(Errand):
    kind = "move"
    declared_as = DeclaredAction.MOVE
    uses = Uses.MOVEMENT | Uses.GO


class Other(Errand):
    kind = "other"
    declared_as = DeclaredAction.OTHER
    uses = Uses.GO


class FirstAid(Errand):
    kind = "aid"
    declared_as = DeclaredAction.FIRST_AID
    uses = Uses.ACTION

    def patient(self, battle: Battle) -> int | None:
        """The first of those named who is bleeding; with none named, anyone who is (C9)."""
        named = self.squad.intent.targets or battle.fighters
        here = (battle.fighters[pk] for pk in named if pk in battle.fighters)
        return next((fighter.id for fighter in here if fighter.bleeding_since is not None), None)
