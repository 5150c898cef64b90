"""The treasure types, and what gems and jewellery are worth (E7)."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files

from rules.dice import Ask, Dice, parse, roll_many
from rules.refusal import Refusal

CERTAIN = 100
MOST_GEMS = 500
MOST_JEWELLERY = 100


class HeldBy(StrEnum):
    LAIR = "lair"
    EACH = "each"
    GROUP = "group"


@dataclass(frozen=True)
class Part:
    chance: int
    # As gear is written, such as "1d6 × 1,000 cp".
    text: str


@dataclass(frozen=True)
class TreasureType:
    letter: str
    held_by: HeldBy
    average: float
    parts: tuple[Part, ...]


_TABLES = tomllib.loads(files(__package__).joinpath("types.toml").read_text(encoding="utf-8"))
TYPES = {
    letter: TreasureType(
        letter, HeldBy(each["held_by"]), each["average"], tuple(Part(*p) for p in each["parts"])
    )
    for letter, each in _TABLES["types"].items()
}
JEWELLERY_VALUE: str = _TABLES["jewellery"]["value"]


def parts_present(kind: TreasureType, dice: Dice) -> list[Part]:
    chancy = [part for part in kind.parts if part.chance < CERTAIN]
    asks = [
        Ask(f"Type {kind.letter}, chance of {part.text}", 100, hint=f"needs {part.chance} or less")
        for part in chancy
    ]
    faces = dict(zip(chancy, dice.roll_all(asks), strict=True))
    return [part for part in kind.parts if part not in faces or faces[part][0] <= part.chance]


def gem_value(face: int) -> int:
    """In gold pieces, for a d20."""
    return int(next(value for highest, value in _TABLES["gems"]["values"] if face <= highest))


def roll_gems(count: int, dice: Dice) -> Counter[int]:
    """How many there are of each value."""
    if count > MOST_GEMS:
        raise Refusal(f"Values are rolled for {MOST_GEMS} gems at most. Write what they are worth.")
    return Counter(map(gem_value, dice.roll("Value of each gem", 20, count)))


def roll_jewellery(count: int, dice: Dice) -> Counter[int]:
    """How many pieces there are of each value."""
    if count > MOST_JEWELLERY:
        raise Refusal(
            f"Values are rolled for {MOST_JEWELLERY} pieces of jewellery at most. "
            "Write what they are worth."
        )
    pieces = [(f"Value of jewellery {n}", parse(JEWELLERY_VALUE)) for n in range(1, count + 1)]
    return Counter(rolled.total for rolled in roll_many(dice, pieces))
