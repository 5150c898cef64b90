"""Bleeding out, and the Last Breath (C9, C10)."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from rules.dice import Dice, Faces
from rules.health import BLACK_GATES, Health

Fate = Literal["lives", "bargain", "dies"]
SHIELD_DIE = 12


def at_the_gates(health: Health) -> bool:
    return health.hp <= BLACK_GATES and not health.dead


def first_loss(fell: int) -> int:
    """The round whose top first finds them weaker: the loss comes after a whole round down."""
    return fell + 2


def bleeding_since(
    before: Health, after: Health, since: int | None, clock: int, *, opens_a_wound: bool
) -> int | None:
    """When they began to bleed, if they do. Any healing stops it, and harm restarts it."""
    if after.standing or after.dead or after.hp > before.hp or at_the_gates(after):
        return None
    return clock if since is None and opens_a_wound else since


def bleed(health: Health, since: int | None, clock: int) -> Health | None:
    """What they are left with as the clock reaches a new round. None if they lose nothing."""
    if since is None or clock < first_loss(since):
        return None
    return replace(health, hp=health.hp - 1)


def rounds_to_the_gates(health: Health, fell: int, clock: int) -> int:
    return max(first_loss(fell), clock + 1) - clock + health.hp - BLACK_GATES - 1


def fate(total: int) -> Fate:
    if total >= 10:
        return "lives"
    return "bargain" if total >= 7 else "dies"


def last_breath(name: str, dice: Dice) -> tuple[Faces, Fate]:
    faces = dice.roll(f"{name}: the Last Breath", 6, 2)
    return faces, fate(sum(faces))


def sundered(damage: int, face: int) -> int:
    """What is left of a blow once a shield has been given up to it (C8)."""
    return max(0, damage - face)


def chances() -> dict[Fate, Fraction]:
    fates = Counter(fate(a + b) for a in range(1, 7) for b in range(1, 7))
    return {each: Fraction(ways, 36) for each, ways in fates.items()}
