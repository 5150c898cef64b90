"""Rolls against a number of one's own: saves (X3) and ability checks (X1)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import Ask, Dice, Faces, Stated

SAVES = ("death", "wands", "paralysis", "breath", "spells")
SAVES_AGAINST_MAGIC = ("wands", "spells")


@dataclass(frozen=True)
class Check:
    # None at all if the outcome was stated.
    faces: Faces
    bonus: int
    target: int
    passed: bool


@dataclass(frozen=True)
class Saver:
    label: str
    target: int
    bonus: int = 0

    @property
    def ask(self) -> Ask:
        return Ask(self.label, 20, hint=f"needs {max(1, self.target - self.bonus)}")


def saved(face: int, bonus: int, target: int) -> bool:
    return face + bonus >= target


def passed(face: int, score: int) -> bool:
    return face <= score


def save_bonus(against: str, wisdom_modifier: int) -> int:
    return wisdom_modifier if against in SAVES_AGAINST_MAGIC else 0


def saves(savers: Sequence[Saver], dice: Dice) -> list[Check]:
    results = dice.roll_or_state([saver.ask for saver in savers])
    return [_save(saver, result) for saver, result in zip(savers, results, strict=True)]


def _save(saver: Saver, result: Faces | Stated) -> Check:
    if isinstance(result, Stated):
        return Check((), saver.bonus, saver.target, result.success)
    return Check(result, saver.bonus, saver.target, saved(result[0], saver.bonus, saver.target))


def ability_check(score: int, dice: Dice, label: str) -> Check:
    faces = dice.roll(label, 20)
    return Check(faces, 0, score, passed(faces[0], score))


def after_a_save(damage: int, *, for_half: bool) -> int:
    """A save for half rounds down (X5)."""
    return damage // 2 if for_half else 0
