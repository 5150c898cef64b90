"""Backing out of a fight: a fighting withdrawal, a retreat, and getting away after one (F3)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from rules.combat.battle import Battle, Fighter
from rules.combat.declarations import DeclaredAction
from rules.combat.deeds import Uses
from rules.combat.now_line import URGENT, NowLine, Stage
from rules.conditions import FLED, RETREATED
from rules.dice import Dice


class Withdraw(NowLine):
    """The half move. Any attack that goes with it is a line of its own."""

    kind = "withdraw"
    stage = Stage.MOVEMENT
    declared_as = DeclaredAction.WITHDRAW
    uses = Uses.MOVEMENT

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        for squad in battle.squads:
            if squad.intent.withdraws and (who := battle.ready(squad, _cannot_move(battle, cls))):
                yield cls(squad, who)

    @property
    def cannot_be_passed(self) -> bool:
        return True


class Retreat(NowLine):
    kind = "retreat"
    stage = Stage.MOVEMENT
    declared_as = DeclaredAction.RETREAT
    uses = Uses.ACTION | Uses.MOVEMENT | Uses.GO

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        squads = [squad for squad in battle.squads if squad.intent.action == cls.declared_as]
        if not squads:
            return
        spent = _cannot_move(battle, Retreat) | battle.used(Uses.ACTION) | _leaving(battle)
        for squad in squads:
            if who := battle.ready(squad, but=spent):
                yield cls(squad, who)

    @property
    def cannot_be_passed(self) -> bool:
        return True

    def forecast(self, battle: Battle, dice: Dice) -> None:
        who = tuple(fighter.id for fighter in battle.standing(self.who))
        battle.deeds.append(self.only(who).done(battle))
        for pk in who:
            battle.fighters[pk].retreating = True


class Flee(Retreat):
    """A retreat that the whole side is making, or is called on to make."""

    kind = "flee"
    declared_as = DeclaredAction.FLEE


class GetAway(NowLine):
    """Opens the round after a retreat: they are out of the fight, unless they are followed."""

    kind = "get-away"
    stage = Stage.AT_ONCE

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        """Those who flee together share a line."""
        if not (leaving := _leaving(battle)):
            return
        fleeing: dict[int, list[int]] = {}
        for squad in battle.squads:
            who = tuple(pk for pk in squad.members if pk in leaving)
            if who and squad.intent.action == DeclaredAction.FLEE:
                fleeing.setdefault(battle.fighters[who[0]].side, []).extend(who)
            elif who:
                yield cls(squad, who, URGENT)
        for these in fleeing.values():
            yield cls(battle.squad_of(these[0]), tuple(these), URGENT)

    @property
    def cannot_be_passed(self) -> bool:
        return True

    def forecast(self, battle: Battle, dice: Dice) -> None:
        battle.deeds.append(self.done(battle))
        for fighter in (battle.fighters[pk] for pk in self.who):
            fighter.out = fighter.gone = True


def _cannot_move(battle: Battle, kind: type[NowLine]) -> set[int]:
    """Getting up is a move of its own."""
    stuck = {pk for pk, f in battle.fighters.items() if f.prone or _is_past_heeding(battle, f)}
    return stuck | battle.did(kind) | battle.used(Uses.MOVEMENT) | battle.busy_with_magic()


def _is_past_heeding(battle: Battle, fighter: Fighter) -> bool:
    """A rage sweeps away whatever was declared before it (F5)."""
    return fighter.raging and not battle.squad_of(fighter.id).intent.raging


def _ran_in(battle: Battle, round: int) -> set[int]:
    deeds = (deed for deed in battle.deeds if deed.round == round and not deed.skipped)
    return {pk for deed in deeds if issubclass(deed.kind, Retreat) for pk in deed.who}


def _still_running(battle: Battle, ids: set[int]) -> set[int]:
    """Whoever has since been stopped, or has declared something else, stays in the fight."""
    able = (fighter for fighter in battle.standing(ids) if not _is_past_heeding(battle, fighter))
    return {fighter.id for fighter in able if battle.squad_of(fighter.id).intent.action.runs}


def _leaving(battle: Battle) -> set[int]:
    """Those who retreated last round, and have neither got away nor been followed."""
    if not (ran := _ran_in(battle, battle.round - 1)):
        return set()
    return _still_running(battle, ran - battle.did(GetAway, Retreat))


def on_their_way_out(battle: Battle) -> set[int]:
    """Those who will be out of the fight unless someone follows them."""
    return _still_running(battle, _ran_in(battle, battle.round)) | _leaving(battle)


def with_retreats(battle: Battle) -> dict[int, Fighter]:
    """Its fighters, with those marked who have turned their backs this round."""
    ran = _ran_in(battle, battle.round) & battle.fighters.keys()
    return battle.fighters | {pk: replace(battle.fighters[pk], retreating=True) for pk in ran}


def condition_once_away(battle: Battle, pk: int) -> str:
    return FLED if battle.squad_of(pk).intent.action == DeclaredAction.FLEE else RETREATED


def declared_retreats(battle: Battle) -> list[Retreat]:
    return [*Retreat.due(battle), *Flee.due(battle)]
