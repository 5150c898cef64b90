"""What a class and an ancestry are (K1, K6, X2, X3)."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import Enum, StrEnum

from rules.classes.prime_requisites import PrimeRequisites
from rules.classes.rolls import NamedRoll
from rules.classes.traits import Trait

Saves = tuple[int, int, int, int, int]
# From this level on: attack bonus, then the five saves.
Band = tuple[int, int, Saves]
# A kit's parts, the most needed first. A part has lines, and a line has choices, the best first.
Kit = tuple[tuple[tuple[str, ...], ...], ...]

LAST_HIT_DIE = 9
HIGHEST_LEVEL = 36
MOST_XP = 99_999_999
# In place of an ability: the player says which.
ANY_SCORE = "any"
# Fields that only describe, or that matter only while a character is being made.
_NO_FIGURES = ("key", "name", "summary", "icon", "minimums", "keeps_back", "kit", "reroll")


class ClassFeature(Enum):
    """What only some classes do. Each value is the field that turns it on."""

    CLEAVING = "cleaves"  # P9
    TURNING = "turns_undead"  # X13
    BACKSTAB = "backstabs"  # X14


class KindOfMagic(StrEnum):
    NONE = ""
    # From a book, in the way that the campaign has chosen (H12).
    ARCANE = "arcane"
    # From a cleric's slots and list (X11).
    DIVINE = "divine"


@dataclass(frozen=True, kw_only=True)
class Origin:
    """What classes and ancestries have in common."""

    key: str
    name: str
    summary: str
    traits: tuple[Trait, ...]
    languages: tuple[str, ...]
    rolls: tuple[NamedRoll, ...]

    def plays_like(self, other: "Origin") -> bool:
        """Whether a character would have the same figures with either."""
        names = (each.name for each in fields(self) if each.name not in _NO_FIGURES)
        return all(getattr(self, name) == getattr(other, name) for name in names)


@dataclass(frozen=True, kw_only=True)
class Ancestry(Origin):
    # An ability, `ANY_SCORE`, or empty for none.
    reroll: str


@dataclass(frozen=True, kw_only=True)
class CharacterClass(Origin):
    icon: str
    hit_die: int
    flat_hit_points: int
    thresholds: tuple[int, ...]
    bands: tuple[Band, ...]
    prime_requisites: PrimeRequisites
    minimums: tuple[tuple[str, int], ...]
    casting: KindOfMagic
    features: tuple[ClassFeature, ...]
    # The key of the ancestry that all of this class have, if there is one.
    ancestry: str
    # Where a new one stands, until the player says otherwise.
    keeps_back: bool
    kit: Kit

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

    def unmet_minimums(self, scores: Mapping[str, int]) -> dict[str, int]:
        """They advise, and never block."""
        return {ability: least for ability, least in self.minimums if scores[ability] < least}

    def _band(self, level: int) -> Band:
        return self.bands[bisect_right(self.bands, max(level, 1), key=lambda band: band[0]) - 1]
