"""When morale falls due, and the check itself (X7, P3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.dice import Ask, Dice, Faces, Stated

MOST_SHIFT = 2
FEARLESS = 12
REASONS = {1: "first death", 2: "half strength"}


@dataclass(frozen=True, slots=True)
class MoraleRecord:
    """The worst that a group has been tested for, and how often it has held."""

    tested: int = 0
    passes: int = 0

    def due(self, strain: int) -> bool:
        return strain > self.tested and self.passes < 2

    def after(self, strain: int, *, held: bool) -> "MoraleRecord":
        return MoraleRecord(max(strain, self.tested), self.passes + held)


def strain(size: int, dead: int, out: int) -> int:
    """A key of `REASONS`, or 0. `out` counts the dead too."""
    return 2 if out and 2 * out >= size else min(dead, 1)


def holds(score: int, faces: Sequence[int], shift: int = 0) -> bool:
    """At 2 they never fight and at 12 they never break. A `shift` above 0 steadies them."""
    return score >= FEARLESS or (score > 2 and sum(faces) - shift <= score)


def is_rolled(score: int) -> bool:
    return 2 < score < FEARLESS


def check(score: int, dice: Dice, label: str, shift: int = 0) -> tuple[Faces, bool]:
    """The faces, if there were any, and whether they hold."""
    if not is_rolled(score):
        return (), holds(score, (), shift)
    (result,) = dice.roll_or_state([Ask(label, 6, 2, summed=True)])
    if isinstance(result, Stated):
        return (), result.success
    return result, holds(score, result, shift)


def chance(score: int, shift: int = 0) -> Fraction:
    throws = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    return Fraction(sum(holds(score, faces, shift) for faces in throws), 36)
