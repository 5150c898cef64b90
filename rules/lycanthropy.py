"""The curse: the control chart, and how a change plays out (L1-L10, X9)."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Dice, Faces
from rules.house_rules import HouseRules
from rules.refusal import Refusal
from rules.time import HOUR

CRASH = HOUR
TRIGGERS = ("The full moon", "A comet", "Anger", "A drug", "A trigger word")

Cell = int | Literal["-", "T", "D"]
CurseStage = Literal["coming", "control", "rage", "over"]
Aftermath = Literal["crash", "save", "barred", "none"]


@dataclass(frozen=True)
class Beast:
    name: str
    hit_dice: int
    column: str
    ac: int
    attack_bonus: int
    attacks: str
    move: int


BEASTS = {
    beast.column: beast
    for beast in (
        Beast("Wererat", 3, "wererat", 12, 2, "bite 1d4", 40),
        Beast("Werewolf", 4, "werewolf", 14, 3, "bite 2d4", 60),
        Beast("Wereboar", 4, "wereboar", 15, 4, "tusks 2d6", 50),
        Beast("Weretiger", 5, "weretiger", 16, 4, "2 × claw 1d6, bite 2d6", 50),
        Beast("Werebear", 6, "werebear", 17, 5, "2 × claw 2d4, bite 2d8", 40),
        Beast("Devil swine", 9, "devil swine", 16, 7, "gore 2d6", 60),
    )
}
# Every column of the chart is this ladder, one level later than the column before.
_LADDER: tuple[Cell, ...] = ("-", 11, 9, 7, "T", "T", "D")


@dataclass(frozen=True)
class Change:
    """A change from start to end. A master's has no `control` count: it lasts as they please."""

    starts: int
    control: int | None
    rage: int
    aftermath: Aftermath

    @property
    def turns(self) -> list[int]:
        """The rounds at whose top a stage begins or the change ends."""
        if self.control is None:
            return [self.starts]
        return [self.starts, self.starts + self.control, self.starts + self.control + self.rage]

    def stage(self, clock: int) -> CurseStage:
        stages: tuple[CurseStage, ...] = ("coming", "control", "rage", "over")
        return stages[sum(clock >= turn for turn in self.turns)]

    def rounds_left(self, clock: int) -> int | None:
        """In the present stage, this round included."""
        return next((turn - clock for turn in self.turns if turn > clock), None)


def row(level: int, infected_at: int, house: HouseRules) -> int:
    return level if house.curse_row == "level" else max(1, level - infected_at + 1)


def cell(column: str, row: int) -> Cell:
    name = " ".join(column.casefold().split())
    if name not in BEASTS:
        raise Refusal(f"The chart has no column for “{column}”. It has: {', '.join(BEASTS)}.")
    rung = row - 1 - list(BEASTS).index(name)
    return _LADDER[max(0, min(rung, len(_LADDER) - 1))]


def dice_for(forced: bool) -> int:
    return 3 if forced else 2


def control_total(faces: Faces) -> int:
    return sum(sorted(faces)[:2])


def check_may_change(*, barred: bool) -> None:
    if barred:
        raise Refusal("After a change at “T” there is no other, even forced, until a night's rest.")


def begin(
    cell: Cell, level: int, hit_dice: int, starts: int, dice: Dice, label: str, *, forced: bool
) -> tuple[Change, Faces]:
    faces = dice.roll(label, 6, dice_for(forced)) if isinstance(cell, int) else ()
    if cell == "D":
        return Change(starts, None, 0, "none"), faces
    if cell == "T":
        return Change(starts, level, 0, "barred"), faces
    if isinstance(cell, int) and control_total(faces) >= cell:
        return Change(starts, level, hit_dice, "save"), faces
    return Change(starts, 0, 2 * hit_dice, "crash"), faces


def takes_hold(clock: int, *, has_acted: bool) -> int:
    return clock + has_acted


def meaning(cell: Cell, level: int, hit_dice: int) -> str:
    wild = f"rage for {2 * hit_dice} rounds, then an hour unconscious"
    control = f"control for {level} round{'s' if level > 1 else ''}"
    if cell == "D":
        return "Mastery: either form at will, always in control, and never a crash."
    if cell == "T":
        return f"No roll: {control}, then no further change until a night's rest."
    if cell == "-":
        return f"No control: {wild}."
    return (
        f"On {cell} or more: {control}, rage for {hit_dice}, then save or crash for an hour. "
        f"Otherwise: {wild}."
    )
