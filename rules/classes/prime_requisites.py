"""The XP bonus that a class's prime requisites give (K2)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.abilities import read_ability, short
from rules.refusal import Refusal

GOOD, EXCELLENT = 13, 16
# From this score on, this many percent.
_BY_SCORE = ((EXCELLENT, 10), (GOOD, 5), (9, 0), (6, -10), (0, -20))


@dataclass(frozen=True)
class PrimeRequisites:
    abilities: tuple[str, ...] = ()
    # Of two, whether one good score is enough for a bonus.
    either: bool = False

    def xp_bonus(self, scores: Mapping[str, int]) -> int:
        """In percent. Only a lone prime requisite can make it negative."""
        primes = [scores[ability] for ability in self.abilities]
        if len(primes) == 1:
            return next(bonus for least, bonus in _BY_SCORE if primes[0] >= least)
        good = sum(score >= GOOD for score in primes)
        if self.either:
            return 5 * good
        if good < 2:
            return 0
        return 10 if primes[0] >= EXCELLENT else 5

    def __str__(self) -> str:
        return (" or " if self.either else " and ").join(map(short, self.abilities))


def read_prime_requisites(text: str) -> PrimeRequisites:
    """Such as "STR", "INT and STR" or "DEX or STR"."""
    words = re.findall(r"[^\s,&+]+", text.lower())
    named = [read_ability(word) for word in words if word not in ("and", "or")]
    abilities = tuple(dict.fromkeys(named))
    if len(abilities) > 2:
        raise Refusal("A class has two prime requisites at most, such as “STR and WIS”.")
    return PrimeRequisites(abilities, either="or" in words and len(abilities) == 2)
