"""The seven classes: hit dice, experience, attack bonus and saves (X2, X3)."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import Enum, auto

Saves = tuple[int, int, int, int, int]
# From this level on: attack bonus, then the five saves.
Band = tuple[int, int, Saves]

LAST_HIT_DIE = 9


class ClassFeature(Enum):
    """What only some classes have."""

    CLEAVING = auto()  # P9
    WORDS = auto()  # W1
    SLOTS = auto()  # X11
    TURNING = auto()  # X13
    THIEVING = auto()  # X14


@dataclass(frozen=True)
class CharacterClass:
    name: str
    hit_die: int
    flat_hit_points: int
    thresholds: tuple[int, ...]
    bands: tuple[Band, ...]
    ancestry: str = "Human"
    features: tuple[ClassFeature, ...] = ()
    # Where a new one stands, until the player says otherwise.
    keeps_back: bool = False

    @property
    def top_level(self) -> int:
        return len(self.thresholds) + 1

    def xp_for(self, level: int) -> int | None:
        """The XP that reach `level`, or None past the class's last."""
        return (0, *self.thresholds)[level - 1] if level <= self.top_level else None

    def attack_bonus(self, level: int) -> int:
        return self._band(level)[1]

    def saves(self, level: int) -> Saves:
        return self._band(level)[2]

    def _band(self, level: int) -> Band:
        return self.bands[bisect_right(self.bands, max(level, 1), key=lambda band: band[0]) - 1]


def _thousands(*figures: float) -> tuple[int, ...]:
    return tuple(round(figure * 1000) for figure in figures)


_STOUT: tuple[Band, ...] = (
    (1, 0, (8, 9, 10, 13, 12)),
    (4, 2, (6, 7, 8, 10, 10)),
    (7, 5, (4, 5, 6, 7, 8)),
    (10, 7, (2, 3, 4, 4, 6)),
)

CLASSES = {
    "fighter": CharacterClass(
        "Fighter",
        hit_die=8,
        flat_hit_points=2,
        thresholds=_thousands(2, 4, 8, 16, 32, 64, 120, 240, 360, 480, 600, 720, 840),
        bands=(
            (1, 0, (12, 13, 14, 15, 16)),
            (4, 2, (10, 11, 12, 13, 14)),
            (7, 5, (8, 9, 10, 10, 12)),
            (10, 7, (6, 7, 8, 8, 10)),
            (13, 9, (4, 5, 6, 5, 8)),
        ),
        features=(ClassFeature.CLEAVING,),
    ),
    "cleric": CharacterClass(
        "Cleric",
        hit_die=6,
        flat_hit_points=1,
        thresholds=_thousands(1.5, 3, 6, 12, 25, 50, 100, 200, 300, 400, 500, 600, 700),
        bands=(
            (1, 0, (11, 12, 14, 16, 15)),
            (5, 2, (9, 10, 12, 14, 12)),
            (9, 5, (6, 7, 9, 11, 9)),
            (13, 7, (3, 5, 7, 8, 7)),
        ),
        features=(ClassFeature.SLOTS, ClassFeature.TURNING),
    ),
    "magic-user": CharacterClass(
        "Magic-User",
        hit_die=4,
        flat_hit_points=1,
        thresholds=_thousands(2.5, 5, 10, 20, 40, 80, 150, 300, 450, 600, 750, 900, 1050),
        bands=(
            (1, 0, (13, 14, 13, 16, 15)),
            (6, 2, (11, 12, 11, 14, 12)),
            (11, 5, (8, 9, 8, 11, 8)),
        ),
        features=(ClassFeature.WORDS,),
        keeps_back=True,
    ),
    "thief": CharacterClass(
        "Thief",
        hit_die=4,
        flat_hit_points=2,
        thresholds=_thousands(1.2, 2.4, 4.8, 9.6, 20, 40, 80, 160, 280, 400, 520, 640, 760),
        bands=(
            (1, 0, (13, 14, 13, 16, 15)),
            (5, 2, (12, 13, 11, 14, 13)),
            (9, 5, (10, 11, 9, 12, 10)),
            (13, 7, (8, 9, 7, 10, 8)),
        ),
        features=(ClassFeature.THIEVING,),
    ),
    "dwarf": CharacterClass(
        "Dwarf",
        hit_die=8,
        flat_hit_points=3,
        thresholds=_thousands(2.2, 4.4, 8.8, 17, 35, 70, 140, 270, 400, 530, 660),
        bands=_STOUT,
        ancestry="Dwarf",
    ),
    "elf": CharacterClass(
        "Elf",
        hit_die=6,
        flat_hit_points=2,
        thresholds=_thousands(4, 8, 16, 32, 64, 120, 250, 400, 600),
        bands=(
            (1, 0, (12, 13, 13, 15, 15)),
            (4, 2, (10, 11, 11, 13, 12)),
            (7, 5, (8, 9, 9, 10, 10)),
            (10, 7, (6, 7, 8, 8, 8)),
        ),
        ancestry="Elf",
        features=(ClassFeature.WORDS,),
    ),
    "halfling": CharacterClass(
        "Halfling",
        hit_die=6,
        flat_hit_points=0,
        thresholds=_thousands(2, 4, 8, 16, 32, 64, 120),
        bands=_STOUT,
        ancestry="Halfling",
    ),
}
