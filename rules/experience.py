"""Experience for monsters, and sharing it out (X8)."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from rules.monsters import HitDice

K = TypeVar("K")

# From these Hit Dice on, where a half stands for a plus: base XP, and XP for each asterisk.
_TABLE = (
    *((0, 5, 1), (1, 10, 3), (1.5, 15, 4), (2, 20, 5), (2.5, 25, 10), (3, 35, 15), (3.5, 50, 25)),
    *((4, 75, 50), (4.5, 125, 75), (5, 175, 125), (5.5, 225, 175), (6, 275, 225), (6.5, 350, 300)),
    *((7, 450, 400), (8, 650, 550), (9, 900, 700), (11, 1100, 800), (13, 1350, 950)),
    *((17, 2000, 1150), (21, 2500, 2000)),
)


def monster_xp(hd: HitDice) -> int:
    dice = int(hd.dice)
    feeble = dice < 1 or (dice == 1 and hd.modifier < 0)
    rank: float = 0 if feeble else dice
    if hd.modifier > 0 and not feeble:
        rank += 0.5  # 2+1 HD has a row between those of 2 and 3.
    _, base, each = max(row for row in _TABLE if row[0] <= rank)
    further = 250 * max(0, dice - 21)
    return base + further + hd.stars * (each + further)


def share(amount: int, shares: Mapping[K, Fraction]) -> dict[K, int]:
    """Rounded down, so there may be some left over."""
    total = sum(shares.values())
    return {who: int(amount * part / total) if total else 0 for who, part in shares.items()}


def earned(share: int, *, hireling: bool) -> int:
    return share // 2 if hireling else share
