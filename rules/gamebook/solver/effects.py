"""What one step does, learnt by having the rules play it on half a sheet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache

from rules import barbarian
from rules.barbarian import (
    Barbarian,
    Choice,
    Danger,
    Gear,
    PlayState,
    Step,
    StepKind,
    Token,
    Verb,
    steps,
)
from rules.barbarian.events import Events
from rules.barbarian.options import answers
from rules.dice import ScriptedDice
from rules.gamebook.solver.halves import Vitals
from rules.gamebook.solver.limits import ASKING, Budget

# The rules always wait at a Danger, so one placed after a step stops them there.
_STOP = Step(StepKind.FACE, danger=Danger("Stop", 1))


@dataclass(frozen=True, eq=False, slots=True)
class StepResult:
    """What a step leaves behind: `steps` in its place, and the `offer`."""

    steps: tuple[Step, ...]
    offer: tuple[Gear, ...]
    dead: bool
    happened: Events


@dataclass(frozen=True, eq=False, slots=True)
class PendingStep:
    """A step and the gear on offer, wherever in the book they come up."""

    step: Step
    offer: tuple[Gear, ...]
    _sequels: dict[object, StepResult] = field(default_factory=dict)

    def put_to(self, sheet: Barbarian) -> PlayState:
        return PlayState(sheet, (self.step, _STOP), self.offer)

    def step_result(self, after: PlayState, happened: Events) -> StepResult:
        """The same object for all answers that leave the same behind."""
        left = after.steps[:-1], after.offer, after.barbarian.dead
        return self._sequels.setdefault(left, StepResult(*left, happened))


Results = dict[StepResult, tuple[Vitals, float]]
# Each way that an answer can turn out for these vitals, with its chance. Empty if it is shut.
StepEffect = Callable[[Vitals], Results]


def effect(
    question: PendingStep, choice: Choice | None, sheet: Barbarian, budget: Budget
) -> StepEffect:
    """Of an answer that leaves gear alone, or with no `choice`, of a step that asks nothing."""

    @cache
    def played(vitals: Vitals) -> Results:
        play_state = question.put_to(vitals.carrying(sheet.weapon, sheet.mount, *sheet.items))
        results = {}
        for (after, happened), chance in _play(play_state, choice):
            budget.spend(ASKING)
            results[question.step_result(after, happened)] = Vitals.of(after.barbarian), chance
        return results

    @cache
    def played_at_any_experience(vitals: Vitals) -> Results:
        might, max_might, luck, experience = vitals
        budget.spend(ASKING // 10)
        return {
            step_result: (Vitals(after.might, after.max_might, after.luck, experience), chance)
            for step_result, (after, chance) in played(Vitals(might, max_might, luck, 0)).items()
        }

    return played if question.step.task is StepKind.EXPERIENCE else played_at_any_experience


def _play(play_state: PlayState, choice: Choice | None) -> Iterator[tuple[steps.Played, float]]:
    """`choose` would go on to settle Armor and discards, which belong to the other half."""
    step = play_state.steps[0]
    match choice:
        case None:
            yield barbarian.settle(play_state), 1
        case _ if choice not in answers(play_state):
            return
        case Choice(Verb.ROLL, token) if step.danger:
            yield from _rolls(play_state, step.danger, luck=token is Token.LUCK)
        case Choice(Verb.PAY, Token() as price):
            yield steps.pay_for_wound(play_state, step, price), 1
        case Choice(Verb.REWARD | Verb.BUY, Token() as prize):
            yield steps.reward(play_state, prize), 1
        case _:
            raise NotImplementedError(choice)


def _rolls(
    play_state: PlayState, danger: Danger, *, luck: bool
) -> Iterator[tuple[steps.Played, float]]:
    """One throw for each outcome, with the chance of that outcome."""
    dice = barbarian.pool(play_state.barbarian, danger, luck=luck).dice
    chances = barbarian.chances(play_state.barbarian, danger, luck=luck)
    for outcome, sixes in {danger.outcome(sixes): sixes for sixes in range(dice + 1)}.items():
        faces = ScriptedDice(*[6] * sixes, *[1] * (dice - sixes))
        yield steps.roll(play_state, danger, faces, luck=luck), float(chances[outcome])
