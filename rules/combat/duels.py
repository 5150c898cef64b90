"""Wizard duels in a fight: who may counter, and what a duel costs (D1, D5, D6)."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Self

from rules.combat.battle import Battle, DuelState
from rules.combat.deeds import Uses
from rules.combat.now_line import URGENT, LineId, NowLine, Stage
from rules.combat.options import Options
from rules.combat.spells import BeginSpell
from rules.conditions import PRONE, RISING
from rules.duel import Backlash
from rules.effects import Effects


@dataclass(frozen=True, kw_only=True)
class Blast(NowLine):
    """The GM says who is near `who`. They, and `who`, save or are knocked down."""

    kind = "blast"
    stage = Stage.AT_ONCE
    EFFECTS = Effects(save="breath", condition=PRONE)

    duel: int

    @classmethod
    def due(cls, battle: Battle) -> Iterator[Self]:
        for duel in battle.duels:
            if duel.blast is not None and duel.blast in battle.fighters:
                yield cls(battle.squad_of(duel.blast), (duel.blast,), URGENT, duel=duel.id)

    @property
    def id(self) -> LineId:
        return replace(super().id, duel=self.duel)

    @property
    def needs_a_decision(self) -> bool:
        return True

    def caught(self, near: Collection[int]) -> list[int]:
        return list(dict.fromkeys([*self.who, *near]))


def why_not_counter(battle: Battle, pk: int) -> str:
    """Empty if they may."""
    fighter = battle.fighters.get(pk)
    if fighter is None or not fighter.able or fighter.mute:
        return "They are in no state to counter."
    acted = battle.used(Uses.ACTION) - battle.did(BeginSpell)
    if pk in acted and not battle.options.duels_cost_turns:
        return "Only an action not yet carried out can be given up, and they have acted."
    return ""


def duellists(battle: Battle, *states: DuelState) -> set[int]:
    """Both sides of each duel that is in one of these states."""
    duels = [duel for duel in battle.duels if duel.state in states]
    spells = {duel.spell for duel in duels}
    return {duel.counter for duel in duels} | {s.caster for s in battle.spells if s.id in spells}


def turns_lost_by_countering(options: Options, already: int) -> int:
    return max(1, already) if options.duels_cost_turns else already


@dataclass(frozen=True)
class BrokenLock:
    # Each of these rolls an Effect.
    suffering: tuple[int, ...]
    spell_is_lost: bool


def break_lock(caster: int, counter: int, shaken: Collection[int]) -> BrokenLock | None:
    """None if the lock holds. The spell survives only if its caster isn't shaken."""
    suffering = tuple(pk for pk in (caster, counter) if pk in shaken)
    return BrokenLock(suffering, spell_is_lost=caster in shaken) if suffering else None


@dataclass(frozen=True)
class Penalty:
    """What lasts of an Effect."""

    turns_lost: int = 0
    condition: str = ""
    rounds: int = 0
    # It ends as a round begins, rather than at the point in the round where it began.
    top_of_round: bool = False


def penalty(options: Options, effect: Backlash) -> Penalty:
    if effect.condition != RISING:
        return Penalty(condition=effect.condition, rounds=effect.rounds)
    if options.duels_cost_turns:
        return Penalty(turns_lost=1)
    return Penalty(condition=RISING, rounds=effect.rounds, top_of_round=True)
