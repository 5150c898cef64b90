"""Surprise and reaction (X10)."""

from bisect import bisect_right
from collections.abc import Mapping

from rules.dice import Ask, Dice, Faces

REACTIONS = ("They attack", "Hostile", "Unsure", "Indifferent", "Friendly")


def roll_surprise(
    unaware: Mapping[int, str], sides: int, dice: Dice
) -> tuple[dict[int, int], set[int]]:
    """Each unaware side's d6, and the sides that lose the first round."""
    rolls = dice.roll_all([Ask(f"{name}: surprise", 6) for name in unaware.values()])
    faces = {side: face for side, (face,) in zip(unaware, rolls, strict=True)}
    surprised = {side for side, face in faces.items() if face <= 2}
    return faces, surprised if len(surprised) < sides else set()


def roll_reaction(dice: Dice, modifier: int = 0) -> tuple[Faces, str]:
    faces = dice.roll_sum("Reaction", 6, 2)
    return faces, attitude(sum(faces) + modifier)


def attitude(total: int) -> str:
    return REACTIONS[bisect_right((3, 6, 9, 12), total)]
