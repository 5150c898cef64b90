"""What every piece of dice notation can do: give its range and its mean, and be rolled."""

import operator
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.dice.asks import Faces
from rules.dice.sources import Dice
from rules.dice.throwing import Handful, throw
from rules.refusal import Refusal

# How many ways there are to roll each total.
Ways = Counter[int]

# The mean of a rounded division needs every total counted, so what is divided must be small.
MAX_DIVIDED_SPREAD = 1000


class BadDice(Refusal):
    """Text that isn't dice, or dice that can't be rolled."""


@dataclass(frozen=True)
class Face:
    value: int
    sides: int
    counts: bool = True  # False if the die was dropped, or is not a success.


@dataclass(frozen=True)
class Rolled:
    total: int
    faces: tuple[Face, ...] = ()


class Expression(ABC):
    """Something to roll. `str()` gives notation that parses back to an equal expression."""

    is_chance = False

    @property
    @abstractmethod
    def minimum(self) -> int: ...

    @property
    @abstractmethod
    def maximum(self) -> int | None:
        """None if the dice explode."""

    @property
    @abstractmethod
    def mean(self) -> Fraction: ...

    @property
    def parts(self) -> tuple["Expression", ...]:
        return ()

    @property
    def handfuls(self) -> tuple[Handful, ...]:
        """The dice to pick up, from left to right."""
        return tuple(handful for part in self.parts for handful in part.handfuls)

    @property
    def flat_bonus(self) -> int | None:
        """1 for 2d6+1, and 0 for 2d6. None unless it is one handful added up, and a number."""
        return None

    @property
    def divisible(self) -> bool:
        """Whether `ways` can be counted, and quickly."""
        small = self.maximum is not None and self.maximum - self.minimum <= MAX_DIVIDED_SPREAD
        return small and all(part.divisible for part in self.parts)

    @abstractmethod
    def ways(self) -> Ways:
        """Only for expressions that are `divisible`."""

    @abstractmethod
    def score(self, thrown: Iterator[Faces]) -> Rolled:
        """Work out the result, taking one item of `thrown` for each of `handfuls`."""

    def roll(self, dice: Dice, label: str) -> Rolled:
        return roll_many(dice, [(label, self)])[0]


def roll_many(
    dice: Dice, rolls: Sequence[tuple[str, Expression]], bonuses: Sequence[int] = ()
) -> list[Rolled]:
    """Roll labelled expressions in one request, so someone with real dice is asked only once.

    `bonuses` are what the caller will add to each, which a total that is typed includes.
    """
    wanted = []
    for (label, expression), bonus in zip(rolls, bonuses or [0] * len(rolls), strict=True):
        handfuls, flat = expression.handfuls, expression.flat_bonus
        for handful in handfuls:
            name = label if len(handfuls) == 1 else f"{label} ({handful})"
            wanted.append((name, handful, 0 if flat is None else flat + bonus))
    thrown = iter(throw(dice, wanted))
    return [expression.score(thrown) for _, expression in rolls]


def combine(left: Ways, right: Ways, join: Callable[[int, int], int] = operator.add) -> Ways:
    ways = Ways()
    for a, ways_a in left.items():
        for b, ways_b in right.items():
            ways[join(a, b)] += ways_a * ways_b
    return ways
