"""What a barbarian can carry (B2, B12-B15)."""

from dataclasses import dataclass
from enum import StrEnum

from rules.refusal import Refusal

RARE, COMMON, FISTS = 4, 5, 6


class GearKind(StrEnum):
    WEAPON = "weapon"
    MOUNT = "mount"
    ARMOR = "armor"
    SHIELD = "shield"
    ARTIFACT = "artifact"  # Explosives too: the rules treat them alike.
    VALUABLES = "valuables"
    ITEM = "item"


@dataclass(frozen=True, order=True, slots=True)
class Gear:
    """One piece of gear. `rating` is a Weapon's Weapon Rating, and 0 for anything else."""

    kind: GearKind
    name: str
    rating: int = 0

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise Refusal("Give it a name.", "name")
        if self.kind is GearKind.WEAPON and self.rating not in (RARE, COMMON):
            raise Refusal("A Weapon is rated 5 if it is common, or 4 if it is rare.", "rating")
        if self.kind is not GearKind.WEAPON and self.rating:
            raise Refusal("Only a Weapon has a Weapon Rating.", "rating")

    @property
    def id(self) -> str:
        return f"{self.kind}{self.rating or ''}:{self.name}"

    @property
    def is_item(self) -> bool:
        """Whether it fills an Item slot."""
        return self.kind not in (GearKind.WEAPON, GearKind.MOUNT)


SPEAR = Gear(GearKind.WEAPON, "Spear", COMMON)


def without(pile: tuple[Gear, ...], gear: Gear) -> tuple[Gear, ...]:
    """The pile less one copy of `gear`."""
    place = pile.index(gear)
    return pile[:place] + pile[place + 1 :]
