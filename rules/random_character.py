"""The choices of a character who is made by the dice alone."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import count
from typing import TypeVar

from rules.classes import CharacterClass
from rules.dice import Dice

Option = TypeVar("Option")

# Starts the label of each of these dice, which nobody would want to roll by hand.
CHOICE = "Choice"
NAMES = files("rules").joinpath("names.txt").read_text(encoding="utf-8").split()
# A stranger is seldom chaotic.
LIKELY_ALIGNMENTS = ("Lawful", "Lawful", "Neutral", "Neutral", "Neutral", "Chaotic")


def pick(options: Sequence[Option], dice: Dice) -> Option:
    (face,) = dice.roll(CHOICE, len(options))
    return options[face - 1]


def pick_several(options: Iterable[Option], how_many: int, dice: Dice) -> list[Option]:
    left, picked = list(options), list[Option]()
    while left and len(picked) < how_many:
        picked.append(pick(left, dice))
        left.remove(picked[-1])
    return picked


def pick_name(taken: Collection[str], dice: Dice) -> str:
    """Once every name has been used, they come round again with a number."""
    used = {name.casefold() for name in taken}
    rounds = ([f"{name} {n}" if n > 1 else name for name in NAMES] for n in count(1))
    free = ([name for name in names if name.casefold() not in used] for names in rounds)
    return pick(next(filter(None, free)), dice)


def best_suited(
    classes: Sequence[CharacterClass], scores: Mapping[str, int]
) -> list[CharacterClass]:
    """Minimums count first, then the XP bonus, then having no poor prime requisite."""

    def fit(class_: CharacterClass) -> tuple[bool, int, bool]:
        primes = class_.prime_requisites
        sound = all(scores[ability] >= 9 for ability in primes.abilities)
        return not class_.unmet_minimums(scores), primes.xp_bonus(scores), sound

    best = max(map(fit, classes), default=None)
    return [class_ for class_ in classes if fit(class_) == best]
