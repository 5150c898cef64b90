"""What has been done in a fight, and what doing it used up."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import ClassVar

# An attacker and a target.
Pair = tuple[int, int]


class Uses(Flag):
    NOTHING = 0
    # The round's one attack, spell or the like.
    ACTION = auto()
    # They haven't stood still, so can't begin a spell.
    MOVEMENT = auto()
    # They have had their go, though they may yet attack.
    GO = auto()


class DeedKind:
    """The part of a kind of `NowLine` that still matters once it is done."""

    # Its name in the database and in exports, which must never change.
    kind: ClassVar[str]
    uses: ClassVar[Uses] = Uses.NOTHING
    # Whether it puts its pairs in melee with each other.
    hand_to_hand: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class Deed:
    """A line of the Now list that was carried out or skipped."""

    round: int
    kind: type[DeedKind]
    who: tuple[int, ...]
    pairs: tuple[Pair, ...] = ()
    skipped: bool = False
