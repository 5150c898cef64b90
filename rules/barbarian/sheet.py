"""The barbarian's sheet (B1, B2, B11). Name and looks are no business of the rules."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.barbarian.gear import FISTS, SPEAR, Gear, GearKind, without
from rules.refusal import Refusal

MAX_LUCK = 3
SLOTS_ON_FOOT, SLOTS_MOUNTED = 3, 5
LEVEL_UPS = (12, 36, 92)


class Token(StrEnum):
    MIGHT = "might"
    LUCK = "luck"


@dataclass(frozen=True, slots=True)
class Barbarian:
    """`Barbarian()` is a new one. No `weapon` means fists."""

    might: int = 3
    max_might: int = 3
    luck: int = MAX_LUCK
    experience: int = 0
    weapon: Gear | None = SPEAR
    mount: Gear | None = None
    items: tuple[Gear, ...] = ()

    def __post_init__(self) -> None:
        # The order things were picked up in must not make two sheets differ.
        object.__setattr__(self, "items", tuple(sorted(self.items)))

    @property
    def dead(self) -> bool:
        return self.might == 0

    @property
    def level(self) -> int:
        return 1 + bisect_right(LEVEL_UPS, self.experience)

    @property
    def next_level_at(self) -> int | None:
        """The Experience that brings the next level, or None at the last."""
        return next((needed for needed in LEVEL_UPS if needed > self.experience), None)

    @property
    def weapon_rating(self) -> int:
        return self.weapon.rating if self.weapon else FISTS

    @property
    def slots(self) -> int:
        return SLOTS_MOUNTED if self.mount else SLOTS_ON_FOOT

    @property
    def free_slots(self) -> int:
        """Negative while there are Items to discard."""
        return self.slots - len(self.items)

    @property
    def gear(self) -> tuple[Gear, ...]:
        """Weapon, Mount and Items, with identical Items listed once."""
        return tuple(dict.fromkeys(g for g in (self.weapon, self.mount, *self.items) if g))

    def carried(self, kind: GearKind) -> tuple[Gear, ...]:
        return tuple(gear for gear in self.gear if gear.kind is kind)

    def missing(self, token: Token) -> int:
        """How much Might or Luck could still be regained."""
        return self.max_might - self.might if token is Token.MIGHT else MAX_LUCK - self.luck

    def changed(self, token: Token, by: int) -> "Barbarian":
        if token is Token.MIGHT:
            return replace(self, might=self.might + by)
        return replace(self, luck=self.luck + by)

    def displaced_by(self, gear: Gear) -> Gear | None:
        """The Weapon or Mount that taking `gear` would replace."""
        return {GearKind.WEAPON: self.weapon, GearKind.MOUNT: self.mount}.get(gear.kind)

    def gaining(self, gear: Gear) -> "Barbarian":
        """With `gear`, even if that is one Item too many."""
        if gear.kind is GearKind.WEAPON:
            return replace(self, weapon=gear)
        if gear.kind is GearKind.MOUNT:
            return replace(self, mount=gear)
        return replace(self, items=(*self.items, gear))

    def losing(self, gear: Gear) -> "Barbarian":
        if gear == self.weapon:
            return replace(self, weapon=None)
        if gear == self.mount:
            return replace(self, mount=None)
        if gear not in self.items:
            raise Refusal(f"You aren't carrying that: {gear.name}.")
        return replace(self, items=without(self.items, gear))
