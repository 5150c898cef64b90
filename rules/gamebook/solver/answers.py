"""The answers worth trying to each question, asked of the rules once for each pack."""

from functools import cache
from typing import NamedTuple

from rules import barbarian
from rules.barbarian import Choice, Gear, GearKind, Step, StepKind, Token, Verb
from rules.dice import ScriptedDice
from rules.gamebook.solver.effects import PendingStep, StepEffect, StepResult, effect
from rules.gamebook.solver.halves import Pack, Packs
from rules.gamebook.solver.limits import ASKING, Budget

_ON_VITALS_ALONE = (StepKind.EXPERIENCE, StepKind.HEAL, StepKind.LUCK)


class StepAnswer(NamedTuple):
    """It leaves `pack`. One that can't touch the vitals has a `StepResult` for its `result`."""

    choice: Choice | None
    pack: Pack
    result: StepResult | StepEffect


class StepAnswers:
    def __init__(self, packs: Packs, budget: Budget) -> None:
        self._packs = packs
        self._budget = budget
        self._effects: dict[object, StepEffect] = {}
        self.to = cache(self._to)
        self.forced = cache(self._forced)

    def _forced(self, question: PendingStep, pack: Pack) -> tuple[StepResult, Pack] | None:
        """How the step goes, if the pack alone decides it."""
        if question.step.task in _ON_VITALS_ALONE:
            return None
        self._budget.spend(ASKING // 2)
        play_state = question.put_to(pack.sheet)
        after, happened = barbarian.settle(play_state)
        if after is play_state:
            return None
        return question.step_result(after, happened), self._packs.of(after.barbarian)

    def _to(self, question: PendingStep, pack: Pack, every_drop: bool) -> list[StepAnswer]:
        if question.step.task in _ON_VITALS_ALONE:
            return [self._on_vitals(question, pack, None)]
        return [
            self._on_vitals(question, pack, choice)
            if choice.verb is Verb.ROLL or isinstance(choice.what, Token)
            else self._on_pack(question, pack, choice)
            for choice in barbarian.choices(question.put_to(pack.sheet))
            if choice.verb is not Verb.DROP or every_drop or _hinders(choice, question.step)
        ]

    def _on_pack(self, question: PendingStep, pack: Pack, choice: Choice) -> StepAnswer:
        self._budget.spend(ASKING + len(question.offer))
        after, happened = barbarian.choose(question.put_to(pack.sheet), choice.id, ScriptedDice())
        return StepAnswer(
            choice, self._packs.of(after.barbarian), question.step_result(after, happened)
        )

    def _on_vitals(self, question: PendingStep, pack: Pack, choice: Choice | None) -> StepAnswer:
        # All that gear does to these answers is to set what the dice must show.
        danger = question.step.danger if question.step.task is StepKind.FACE else None
        key = question, choice, danger and barbarian.pool(pack.sheet, danger)
        if key not in self._effects:
            self._effects[key] = effect(question, choice, pack.sheet, self._budget)
        return StepAnswer(choice, pack, self._effects[key])


def _hinders(drop: Choice, step: Step) -> bool:
    """Gear can always be dropped later, so it need only go when it is in the way (B12)."""
    in_peril = step.danger is not None and not step.danger.combat
    return in_peril and isinstance(drop.what, Gear) and drop.what.kind is GearKind.ARMOR
