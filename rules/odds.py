"""Exact chances, worked out rather than looked up."""

import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb

from rules import checks, lycanthropy
from rules.dice import Expression
from rules.duel import outcome
from rules.grappling import Opposed
from rules.refusal import Refusal

MOST_GRAPPLING_DICE = 80
_DICE = re.compile(r"(\d+)d(\d+)")


def danger(dice: int, target: int, rating: int) -> dict[str, Fraction]:
    """The chances of "triumph", "victory" and "defeat", which sum to 1 (B16).

    Each of `dice` d6 succeeds on `target` or more. "victory" is the Hard-earned kind: exactly
    `rating` successes.
    """
    if dice < 0 or rating < 0:
        raise Refusal("Neither the dice nor the Danger Rating can be fewer than none.")
    if not 1 <= target <= 6:
        raise Refusal(f"A d6 shows 1 to 6, so it can't need a {target}.")
    hits, misses = 7 - target, target - 1
    ways = [comb(dice, n) * hits**n * misses ** (dice - n) for n in range(dice + 1)]
    return {
        "triumph": Fraction(sum(ways[rating + 1 :]), 6**dice),
        "victory": Fraction(sum(ways[rating : rating + 1]), 6**dice),
        "defeat": Fraction(sum(ways[:rating]), 6**dice),
    }


def control(beast: str, level: int, forced: bool) -> Fraction:
    """The chance of keeping control of a change (L2, L3). `beast` is a column of the chart."""
    cell = lycanthropy.cell(beast, level)
    if not isinstance(cell, int):
        return Fraction(cell != "-")
    return _control_of_at_least(cell, lycanthropy.dice_for(forced))


@lru_cache(maxsize=64)
def _control_of_at_least(total: int, dice: int) -> Fraction:
    throws = list(product(range(1, 7), repeat=dice))
    return Fraction(sum(lycanthropy.control_total(faces) >= total for faces in throws), len(throws))


def duel(caster_level: int, counter_level: int) -> dict[str, Fraction]:
    """The chances that one roll of a duel goes to "caster", is "locked", or goes to "counter"."""
    throws = product(range(1, 7), repeat=2)
    ways: Counter[str] = Counter(outcome(a + caster_level, b + counter_level) for a, b in throws)
    return {each: Fraction(ways[each], 36) for each in ("caster", "locked", "counter")}


@lru_cache(maxsize=256)
def save(target: int, bonus: int = 0) -> Fraction:
    return Fraction(sum(checks.saved(face, bonus, target) for face in range(1, 21)), 20)


@lru_cache(maxsize=64)
def ability_check(score: int) -> Fraction:
    return Fraction(sum(checks.passed(face, score) for face in range(1, 21)), 20)


def opposed(attacker_bonus: int, defender_bonus: int) -> Fraction:
    throws = product(range(1, 21), range(1, 21))
    wins = sum(Opposed((a, b), (attacker_bonus, defender_bonus)).won for a, b in throws)
    return Fraction(wins, 400)


@lru_cache(maxsize=256)
def grapple(
    challengers: tuple[Expression, ...], defenders: tuple[Expression, ...]
) -> Fraction | None:
    """That the first Hit Dice total more than the second (P11). None if there are too many dice."""
    terms = [(1, str(hd)) for hd in challengers] + [(-1, str(hd)) for hd in defenders]
    dice = [
        (sign, int(sides))
        for sign, text in terms
        for n, sides in _DICE.findall(text)
        for _ in range(int(n))
    ]
    if len(dice) > MOST_GRAPPLING_DICE:
        return None
    ways = Counter([sum(sign * int(_DICE.sub("", text) or 0) for sign, text in terms)])
    for sign, sides in dice:
        before, ways = ways, Counter()
        for (total, count), face in product(before.items(), range(1, sides + 1)):
            ways[total + sign * face] += count
    return Fraction(sum(count for total, count in ways.items() if total > 0), ways.total())
