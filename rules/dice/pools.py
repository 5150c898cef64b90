"""The ways to read a handful of like dice: add them, keep some, count successes, and so on."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from math import comb

from rules.dice.asks import Faces
from rules.dice.expressions import BadDice, Expression, Face, Rolled, Ways, combine
from rules.dice.throwing import Handful

MAX_DICE = 100
MAX_SIDES = 1000
MAX_KEPT_SIDES = 100  # The exact mean of kept dice takes a step for every side of every die.


@dataclass(frozen=True)
class Pool(Expression):
    """3d6: the faces added up."""

    count: int
    sides: int

    def __post_init__(self) -> None:
        if self.count < 1:
            raise BadDice("Roll at least one die.")
        if self.count > MAX_DICE:
            raise BadDice(f"That is too many dice: the most is {MAX_DICE}.")
        if self.sides < 1:
            raise BadDice("A die needs at least one side.")
        if self.sides > MAX_SIDES:
            raise BadDice(f"That is too many sides: the most is {MAX_SIDES}.")

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def minimum(self) -> int:
        return self.count

    @property
    def maximum(self) -> int | None:
        return self.count * self.sides

    @property
    def mean(self) -> Fraction:
        return Fraction(self.count * (self.sides + 1), 2)

    @property
    def handfuls(self) -> tuple[Handful, ...]:
        return (Handful(self.count, self.sides, summed=self.flat_bonus == 0),)

    @property
    def flat_bonus(self) -> int | None:
        # Every other way of reading a handful looks at each face.
        return 0 if type(self) is Pool else None

    def ways(self) -> Ways:
        return reduce(combine, [Ways(range(1, self.sides + 1))] * self.count)

    def score(self, thrown: Iterator[Faces]) -> Rolled:
        faces = next(thrown)
        return Rolled(sum(faces), tuple(Face(value, self.sides) for value in faces))


@dataclass(frozen=True)
class Exploding(Pool):
    """1d6!: each top face adds another die. The mean is that of unlimited explosions."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sides == 1:
            raise BadDice("A d1 would explode for ever.")

    def __str__(self) -> str:
        return f"{super().__str__()}!"

    @property
    def maximum(self) -> None:
        return None

    @property
    def mean(self) -> Fraction:
        return super().mean * Fraction(self.sides, self.sides - 1)

    @property
    def handfuls(self) -> tuple[Handful, ...]:
        return (Handful(self.count, self.sides, explodes=True),)


@dataclass(frozen=True)
class Kept(Pool):
    """4d6kh3: only the highest, or the lowest, are added."""

    keep: int
    highest: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.keep > self.count:
            raise BadDice(f"You can't keep {self.keep} dice out of {self.count}.")
        if self.keep < 1:
            raise BadDice("That leaves no dice to keep.")
        if self.sides > MAX_KEPT_SIDES:
            raise BadDice(f"Dice to keep or drop have {MAX_KEPT_SIDES} sides at most.")

    def __str__(self) -> str:
        return f"{super().__str__()}k{'h' if self.highest else 'l'}{self.keep}"

    @property
    def minimum(self) -> int:
        return self.keep

    @property
    def maximum(self) -> int:
        return self.keep * self.sides

    @property
    def mean(self) -> Fraction:
        high = self._mean_of_highest
        return high if self.highest else self.keep * (self.sides + 1) - high

    @cached_property
    def _mean_of_highest(self) -> Fraction:
        # A total is the number of kept dice that reach 1, plus the number that reach 2, and so on.
        n, sides = self.count, self.sides
        pips = sum(
            min(reach, self.keep) * comb(n, reach) * good**reach * (sides - good) ** (n - reach)
            for good in range(1, sides + 1)
            for reach in range(1, n + 1)
        )
        return Fraction(pips, sides**n)

    @property
    def divisible(self) -> bool:
        return False

    def score(self, thrown: Iterator[Faces]) -> Rolled:
        values = next(thrown)
        kept = sorted(range(self.count), key=values.__getitem__, reverse=self.highest)[: self.keep]
        faces = tuple(Face(value, self.sides, i in kept) for i, value in enumerate(values))
        return Rolled(sum(values[i] for i in kept), faces)


@dataclass(frozen=True)
class Successes(Pool):
    """3d6>=5: how many dice show from `low` to `high`."""

    low: int
    high: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= self.low <= self.high <= self.sides:
            raise BadDice(
                f"A d{self.sides} shows 1 to {self.sides}, so that target is off the die."
            )

    def __str__(self) -> str:
        target = f">={self.low}" if self.high == self.sides else f"<={self.high}"
        return f"{super().__str__()}{target}"

    @property
    def _hits(self) -> int:
        return self.high - self.low + 1

    @property
    def minimum(self) -> int:
        return self.count if self._hits == self.sides else 0

    @property
    def maximum(self) -> int:
        return self.count

    @property
    def mean(self) -> Fraction:
        return Fraction(self.count * self._hits, self.sides)

    def ways(self) -> Ways:
        return reduce(combine, [Ways({1: self._hits, 0: self.sides - self._hits})] * self.count)

    def score(self, thrown: Iterator[Faces]) -> Rolled:
        faces = tuple(Face(v, self.sides, self.low <= v <= self.high) for v in next(thrown))
        return Rolled(sum(face.counts for face in faces), faces)


@dataclass(frozen=True)
class Chance(Successes):
    """2-in-6: one die, totalling 1 for a success and 0 for a failure."""

    is_chance = True

    def __str__(self) -> str:
        if self.low == 1:
            return f"{self.high}-in-{self.sides}"
        return f"{self.low}-{self.high} on 1d{self.sides}"


@dataclass(frozen=True)
class Digits(Pool):
    """d66: a die each for the tens and the units."""

    def __str__(self) -> str:
        return "d" + str(self.sides) * self.count

    @property
    def minimum(self) -> int:
        return int("1" * self.count)

    @property
    def maximum(self) -> int:
        return self.minimum * self.sides

    @property
    def mean(self) -> Fraction:
        return Fraction(self.minimum + self.maximum, 2)

    def ways(self) -> Ways:
        die = Ways(range(1, self.sides + 1))
        return reduce(lambda a, b: combine(a, b, lambda t, u: 10 * t + u), [die] * self.count)

    def score(self, thrown: Iterator[Faces]) -> Rolled:
        faces = super().score(thrown).faces
        return Rolled(int("".join(str(face.value) for face in faces)), faces)
