"""What happened, in enough detail to show the dice and to write the saga."""

from dataclasses import dataclass
from enum import StrEnum

from rules.barbarian.dangers import Danger, Outcome
from rules.barbarian.gear import Gear
from rules.barbarian.sheet import Token
from rules.dice import Faces


class GearSource(StrEnum):
    REWARD = "reward"
    BARGAIN = "bargain"
    STORY = "story"


class LossCause(StrEnum):
    DROPPED = "dropped"
    DISCARDED = "discarded"
    SPENT = "spent"
    USED = "used"
    LEFT = "left"  # A find that was never picked up.


@dataclass(frozen=True)
class DangerRolled:
    danger: Danger
    faces: Faces
    target: int
    burnt_luck: bool

    @property
    def dice(self) -> tuple[tuple[int, bool], ...]:
        """Each face, and whether it succeeded."""
        return tuple((face, face >= self.target) for face in self.faces)

    @property
    def successes(self) -> int:
        return sum(succeeded for _, succeeded in self.dice)

    @property
    def outcome(self) -> Outcome:
        return self.danger.outcome(self.successes)


@dataclass(frozen=True)
class Unleashed:
    """An artifact was burnt for a Triumph."""

    danger: Danger
    artifact: Gear


@dataclass(frozen=True)
class Regained:
    token: Token
    amount: int
    source: GearSource


@dataclass(frozen=True)
class Gained:
    gear: Gear
    source: GearSource
    replacing: Gear | None = None


@dataclass(frozen=True)
class GearLost:
    gear: Gear
    how: LossCause


@dataclass(frozen=True)
class ArmorHeld:
    armor: Gear


@dataclass(frozen=True)
class WoundAvoided:
    price: Gear | Token


@dataclass(frozen=True)
class Wounded:
    might_left: int


@dataclass(frozen=True)
class Died:
    danger: Danger | None = None


@dataclass(frozen=True)
class Experienced:
    amount: int
    total: int


@dataclass(frozen=True)
class LevelledUp:
    level: int
    max_might: int


@dataclass(frozen=True)
class Corrected:
    token: Token
    before: int
    after: int


Event = (
    DangerRolled
    | Unleashed
    | Regained
    | Gained
    | GearLost
    | ArmorHeld
    | WoundAvoided
    | Wounded
    | Died
    | Experienced
    | LevelledUp
    | Corrected
)
Events = tuple[Event, ...]
