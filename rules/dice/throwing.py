"""Getting faces from a source in as few requests as possible."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice.asks import Ask, Faces
from rules.dice.sources import Dice

# A source that only ever shows the top face must not keep us rolling.
MAX_EXPLOSIONS = 20


@dataclass(frozen=True)
class Handful:
    count: int
    sides: int
    explodes: bool = False
    summed: bool = False

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


def throw(dice: Dice, wanted: Sequence[tuple[str, Handful, int]]) -> list[Faces]:
    """Given each handful's label and bonus: its faces, followed by those of its explosions."""
    thrown: list[Faces] = [()] * len(wanted)
    asks = {
        i: Ask(label, hand.sides, hand.count, summed=hand.summed, plus=plus)
        for i, (label, hand, plus) in enumerate(wanted)
    }
    for _ in range(1 + MAX_EXPLOSIONS):
        if not asks:
            break
        answers = dict(zip(asks, dice.roll_all(list(asks.values())), strict=True))
        asks = {}
        for i, faces in answers.items():
            label, hand, _ = wanted[i]
            thrown[i] += faces
            if hand.explodes and (again := faces.count(hand.sides)):
                asks[i] = Ask(f"{label}, exploding", hand.sides, again)
    return thrown
