"""Numbers, and the sums, products and quotients that join them to dice."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.dice.asks import Faces
from rules.dice.expressions import BadDice, Expression, Rolled, Ways, combine

# A sign, +1 or -1, and what it applies to.
Term = tuple[int, Expression]


@dataclass(frozen=True)
class Number(Expression):
    value: int

    def __str__(self) -> str:
        return str(self.value)

    @property
    def minimum(self) -> int:
        return self.value

    @property
    def maximum(self) -> int:
        return self.value

    @property
    def mean(self) -> Fraction:
        return Fraction(self.value)

    def ways(self) -> Ways:
        return Ways([self.value])

    def score(self, thrown: Iterator[Faces]) -> Rolled:
        return Rolled(self.value)


@dataclass(frozen=True)
class Sum(Expression):
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return "".join(f"{'+' if s > 0 else '-'}{part}" for s, part in self.terms).lstrip("+")

    @property
    def parts(self) -> tuple[Expression, ...]:
        return tuple(part for _, part in self.terms)

    @cached_property
    def flat_bonus(self) -> int | None:
        (sign, dice), (last_sign, last) = self.terms[0], self.terms[-1]
        if len(self.terms) == 2 and sign > 0 and dice.flat_bonus == 0 and isinstance(last, Number):
            return last_sign * last.value
        return None

    @cached_property
    def minimum(self) -> int:
        # `add` lets nothing unbounded be subtracted.
        return sum(part.minimum if s > 0 else -(part.maximum or 0) for s, part in self.terms)

    @cached_property
    def maximum(self) -> int | None:
        tops = [part.maximum if s > 0 else -part.minimum for s, part in self.terms]
        return None if None in tops else sum(top or 0 for top in tops)

    @cached_property
    def mean(self) -> Fraction:
        return sum((sign * part.mean for sign, part in self.terms), Fraction())

    def ways(self) -> Ways:
        ways = Ways([0])
        for sign, part in self.terms:
            ways = combine(ways, part.ways(), operator.add if sign > 0 else operator.sub)
        return ways

    def score(self, thrown: Iterator[Faces]) -> Rolled:
        scores = [(sign, part.score(thrown)) for sign, part in self.terms]
        faces = tuple(face for _, rolled in scores for face in rolled.faces)
        return Rolled(sum(sign * rolled.total for sign, rolled in scores), faces)


@dataclass(frozen=True)
class Product(Expression):
    left: Expression
    right: Expression

    def __str__(self) -> str:
        return f"{_bracket(self.left, Sum)}×{_bracket(self.right, Sum, Product, Quotient)}"

    @property
    def parts(self) -> tuple[Expression, ...]:
        return self.left, self.right

    @cached_property
    def minimum(self) -> int:
        return self.left.minimum * self.right.minimum

    @cached_property
    def maximum(self) -> int | None:
        left, right = self.left.maximum, self.right.maximum
        return None if left is None or right is None else left * right

    @cached_property
    def mean(self) -> Fraction:
        return self.left.mean * self.right.mean

    def ways(self) -> Ways:
        return combine(self.left.ways(), self.right.ways(), operator.mul)

    def score(self, thrown: Iterator[Faces]) -> Rolled:
        left, right = self.left.score(thrown), self.right.score(thrown)
        return Rolled(left.total * right.total, left.faces + right.faces)


@dataclass(frozen=True)
class Quotient(Expression):
    """A division, rounded down."""

    dividend: Expression
    divisor: int

    def __str__(self) -> str:
        return f"{_bracket(self.dividend, Sum)}/{self.divisor}"

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.dividend,)

    @cached_property
    def minimum(self) -> int:
        return self.dividend.minimum // self.divisor

    @cached_property
    def maximum(self) -> int | None:
        top = self.dividend.maximum
        return None if top is None else top // self.divisor

    @cached_property
    def mean(self) -> Fraction:
        ways = self.ways()
        return Fraction(sum(total * n for total, n in ways.items()), ways.total())

    def ways(self) -> Ways:
        return combine(self.dividend.ways(), Ways([self.divisor]), operator.floordiv)

    def score(self, thrown: Iterator[Faces]) -> Rolled:
        rolled = self.dividend.score(thrown)
        return Rolled(rolled.total // self.divisor, rolled.faces)


def add(terms: Sequence[Term]) -> Expression:
    """Sum the terms in one canonical shape: no inner sums, and the numbers gathered into one."""
    flat: list[Term] = []
    for sign, part in terms:
        if isinstance(part, Sum):
            flat += [(sign * inner_sign, inner) for inner_sign, inner in part.terms]
        else:
            flat.append((sign, part))
    constant = sum(sign * part.value for sign, part in flat if isinstance(part, Number))
    rest = [(sign, part) for sign, part in flat if not isinstance(part, Number)]
    if any(sign < 0 and part.maximum is None for sign, part in rest):
        raise BadDice("Exploding dice can't be subtracted.")
    if not rest:
        return Number(constant)
    if constant:
        leads = constant > 0 and rest[0][0] < 0  # 10-1d4 reads better than -1d4+10.
        rest.insert(0 if leads else len(rest), (1 if constant > 0 else -1, Number(abs(constant))))
    return rest[0][1] if len(rest) == 1 and rest[0][0] > 0 else Sum(tuple(rest))


def multiply(left: Expression, right: Expression) -> Expression:
    if isinstance(left, Number):
        if isinstance(right, Number):
            return Number(left.value * right.value)
        left, right = right, left
    if isinstance(right, Number):
        if right.value < 1:
            raise BadDice("Multiply dice by 1 or more.")
    elif min(left.minimum, right.minimum) < 0:
        raise BadDice("Rolls that can fall below zero can't be multiplied together.")
    return Product(left, right)


def divide(left: Expression, right: Expression) -> Expression:
    if not isinstance(right, Number) or right.value < 0:
        raise BadDice("Divide by a plain number, as in 1d8/2.")
    if right.value == 0:
        raise BadDice("Nothing can be divided by zero.")
    if isinstance(left, Number):
        return Number(left.value // right.value)
    if not left.divisible:
        raise BadDice("Only a modest roll can be divided, with no dice dropped or exploding.")
    return Quotient(left, right.value)


def _bracket(part: Expression, *kinds: type[Expression]) -> str:
    return f"({part})" if isinstance(part, kinds) else str(part)
