"""Whom a raging lycanthrope attacks (F5)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from rules.combat.battle import Battle, Fighter
from rules.combat.declarations import DeclaredAction, Intent, Squad
from rules.combat.deeds import Uses
from rules.combat.now_line import URGENT, LineId, NowLine, Stage
from rules.dice import Dice

LABEL = "Victim"


@dataclass(frozen=True)
class Victim:
    id: int
    # Otherwise it was picked from everyone in sight.
    in_melee: bool

    @property
    def intent(self) -> Intent:
        return Intent(DeclaredAction.MELEE, targets=(self.id,), raging=True)


class FindVictim(NowLine):
    """Due as a rage begins, and again whenever its victim has fallen or gone."""

    kind = "rage"
    stage = Stage.AT_ONCE

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        for beast in battle.fighters.values():
            if not (beast.raging and battle.is_ready(beast)):
                continue
            squad = battle.squad_of(beast.id)
            if _has_orders(battle, squad.intent) or not any(_within_reach(battle, beast)):
                continue
            if beast.id not in battle.used(Uses.ACTION) | cls._waved_away(battle):
                yield cls(squad, (beast.id,), URGENT)

    @classmethod
    def _waved_away(cls, battle: Battle) -> set[int]:
        skipped = (deed for deed in battle.deeds if deed.round == battle.round and deed.skipped)
        return {pk for deed in skipped if deed.kind is cls for pk in deed.who}

    @property
    def id(self) -> LineId:
        return replace(super().id, creature=self.who[0])

    @property
    def cannot_be_passed(self) -> bool:
        return True

    def in_melee_with(self, battle: Battle) -> list[int]:
        return _within_reach(battle, battle.fighters[self.who[0]])[0]

    def choose(self, battle: Battle, dice: Dice) -> Victim:
        """Of several in melee with it, it keeps to the one that it was already after."""
        near, in_sight = _within_reach(battle, battle.fighters[self.who[0]])
        these = [pk for pk in near if pk in self.squad.intent.targets] or near or in_sight
        (face,) = dice.roll(LABEL, len(these)) if len(these) > 1 else (1,)
        return Victim(these[face - 1], in_melee=bool(near))

    def forecast(self, battle: Battle, dice: Dice) -> None:
        (beast,) = self.who
        if not any(_within_reach(battle, battle.fighters[beast])):
            return  # The last of them fled earlier in the list.
        own = Squad(self.squad.group, self.who, self.choose(battle, dice).intent, leader=beast)
        rest = (
            replace(squad, members=tuple(pk for pk in squad.members if pk != beast))
            for squad in battle.squads
        )
        battle.squads = [*(squad for squad in rest if squad.members), own]


def _has_orders(battle: Battle, intent: Intent) -> bool:
    """What was declared before the rage counts for nothing."""
    if not (intent.raging and intent.action.needs_a_target):
        return intent.raging
    return any(pk in battle.fighters and battle.fighters[pk].is_a_target for pk in intent.targets)


def _within_reach(battle: Battle, beast: Fighter) -> tuple[list[int], list[int]]:
    """Those in melee with it, and all in sight. Only the GM can turn it on something hidden."""
    others = (fighter for fighter in battle.fighters.values() if fighter.id != beast.id)
    in_sight = [fighter.id for fighter in others if fighter.is_a_target and not fighter.hidden]
    engaged = battle.engaged()
    return [pk for pk in in_sight if (beast.id, pk) in engaged], in_sight


def once_calm(squad: Squad, fighters: dict[int, Fighter]) -> Squad:
    """A declaration made for a rage ends with it, or they would go on attacking a friend."""
    is_over = squad.intent.raging and not any(fighters[pk].raging for pk in squad.members)
    return squad.declaring(Intent()) if is_over else squad
