"""What a line of the Now list takes from someone who rolls real dice.

A handler's `results` returns one of these. It is read into the first dice that the line rolls, in
order, so the line's `perform` needs to know nothing of it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from django.http import QueryDict

from campaigns.forms.results import ResultForm, form_for, read_roll
from encounters.state.roster import Roster
from rules.checks import Saver
from rules.dice import Ask, Dice, DiceNeeded, Stated, TableDice, Typed
from rules.refusal import Refusal

# What a form's buttons for an outcome send.
PRESSED = {"success": True, "failure": False}


class Results(Protocol):
    @property
    def form(self) -> ResultForm: ...

    def read(self, data: QueryDict) -> Sequence[Typed]:
        """One for each of the line's first dice. A refusal names the box at fault."""
        ...


def box_name(number: int) -> str:
    return f"result-{number}"


def is_blank(data: QueryDict) -> bool:
    typed = (data.get(name, "").strip() for name in data if name.startswith("result-"))
    return data.get("outcome") not in PRESSED and not any(typed)


@dataclass(frozen=True)
class RollResults:
    """A box for each of some rolls, which takes its faces, its total or its outcome."""

    asks: Sequence[Ask]
    form: ResultForm

    def read(self, data: QueryDict) -> list[Typed]:
        pressed = PRESSED.get(data.get("outcome", ""))
        if pressed is not None and self.form.success:
            return [Stated(pressed)]
        results = []
        for ask, box in zip(self.asks, self.form.boxes, strict=True):
            typed = read_roll(data.get(box.name, ""), box.name, may_state=box.takes_an_outcome)
            if typed:
                replace(ask, label=box.name).accept(typed)
            results.append(typed)
        if pressed is not None:
            raise Refusal("That roll needs a number.", box_name(0))
        return results


def one_roll(ask: Ask, success: str, failure: str) -> RollResults:
    """For a line that says what its roll needs. Whoever sees that may state the outcome."""
    ask = replace(ask, label="", hint="", may_be_stated=True)
    form = form_for([ask], [box_name(0)], is_gm=True)
    faces = "The d20's face" if ask.count == 1 else "The total or the faces"
    told = f"{faces}, or just the outcome. Empty is rolled for you."
    return RollResults([ask], replace(form, help=told, success=success, failure=failure))


def saving_throw(saver: Saver) -> RollResults:
    return one_roll(saver.ask, "Saved", "Failed")


def first_dice(
    roster: Roster, rule: Callable[[Dice], object], *, for_players: bool
) -> RollResults | None:
    """Whatever `rule` rolls first, if anything. It must change nothing."""
    dice = TableDice("", typed={})
    if for_players:
        for who in roster.everyone.values():
            if who.creature.is_monster:
                dice.withhold(f"{who.creature}:")
    try:
        rule(dice)
    except DiceNeeded as needed:
        names = [box_name(number) for number in range(len(needed.asks))]
        return RollResults(needed.asks, form_for(needed.asks, names, is_gm=not for_players))
    return None
