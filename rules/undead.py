"""Turning undead (X13)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import Dice, Faces
from rules.monsters import HitDice

COLUMNS = ("1", "2", "2*", "3", "4", "5", "6", "7-9")
_NAMED = re.compile(
    r"\b(?:undead|skeleton|zombie|ghoul|ghast|wight|wraith|mummy|spect(?:re|er)|ghost|lich|revenant"
    r"|banshee|vampire(?! bat))s?\b",
    re.I,
)
_NOTED = re.compile(
    r"(?:^|[.;:,(\n] ?|\b(?:is|are|an) )undead\b(?! (?:monsters|creatures|are)\b)", re.I
)


@dataclass(frozen=True)
class Turning:
    faces: Faces
    hit_dice: Faces
    # By place in the list of undead: "turned" or "destroyed".
    fates: dict[int, str]


def is_undead(name: str, notes: str) -> bool:
    """By a well-known name, or by notes that call it so, as "turns undead" doesn't."""
    return bool(_NAMED.search(name) or _NOTED.search(notes))


def column(hd: HitDice) -> int | None:
    """1 to 8, or None for those too mighty to turn."""
    dice = max(1, int(hd.dice))
    if dice <= 2:
        return dice + (dice == 2 and hd.stars > 0)
    return min(dice + 1, 8) if dice <= 9 else None


def cell(level: int, column: int | None) -> int | str:
    """A number to reach on 2d6, "T" to turn, "D" to destroy, or "-"."""
    margin = -9 if column is None else level - column
    if margin <= -3:
        return "-"
    if margin <= 0:
        return 7 - 2 * margin
    return "T" if margin <= 2 else "D"


def needed(level: int, undead: Sequence[HitDice]) -> int | None:
    """The lowest roll that would do anything, if a roll is called for."""
    cells = (cell(level, column(hd)) for hd in undead)
    return min((each for each in cells if isinstance(each, int)), default=None)


def turn(level: int, undead: Sequence[HitDice], dice: Dice) -> Turning:
    """One roll for them all. Then 2d6 HD are affected, weakest first, and one at least."""
    cells = [cell(level, column(hd)) for hd in undead]
    faces = dice.roll_sum("Turning", 6, 2) if any(isinstance(c, int) for c in cells) else ()
    beaten = [
        n for n, c in enumerate(cells) if (sum(faces) >= c if isinstance(c, int) else c != "-")
    ]
    if not beaten:
        return Turning(faces, (), {})
    hit_dice = dice.roll_sum("Hit Dice turned", 6, 2)
    fates: dict[int, str] = {}
    spare = sum(hit_dice)
    for n in sorted(beaten, key=lambda n: (undead[n].dice, undead[n].stars)):
        spare -= max(1, int(undead[n].dice))
        if spare >= 0 or not fates:
            fates[n] = "destroyed" if cells[n] == "D" else "turned"
    return Turning(faces, hit_dice, fates)
