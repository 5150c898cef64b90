"""Where play stands: the sheet, and whatever is still to be settled."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.barbarian.dangers import Danger
from rules.barbarian.gear import Gear
from rules.barbarian.sheet import Barbarian


class StepKind(StrEnum):
    # These can wait for the player.
    FACE = "face"
    REWARD = "reward"
    BARGAIN = "bargain"  # A Reward for the price of a Wound.
    DISCARD = "discard"
    WOUND = "wound"
    LEVEL_UP = "level_up"
    FIND = "find"
    # These never do.
    ARMOR = "armor"
    EXPERIENCE = "experience"
    HEAL = "heal"
    LUCK = "luck"


@dataclass(frozen=True, slots=True)
class Step:
    """One thing to settle. `amount` counts Wounds, Might or Luck; `gear` is a find."""

    task: StepKind
    amount: int = 0
    danger: Danger | None = None
    gear: Gear | None = None


@dataclass(frozen=True, slots=True)
class PlayState:
    """Everything that must be kept between two taps. `Moment()` is a new barbarian at rest.

    `offer` is the gear that can be taken as a Reward. With `open_loot`, as in free play, the
    player may name other gear instead, so a Reward is asked even when nothing else is on offer.
    """

    barbarian: Barbarian = Barbarian()  # noqa: RUF009 (It is frozen.)
    steps: tuple[Step, ...] = ()
    offer: tuple[Gear, ...] = ()
    open_loot: bool = False

    @property
    def pending(self) -> Step | None:
        """The step that waits for the player."""
        return self.steps[0] if self.steps else None

    @property
    def can_name_loot(self) -> bool:
        rewards = (StepKind.REWARD, StepKind.BARGAIN, StepKind.LEVEL_UP)
        return self.open_loot and self.pending is not None and self.pending.task in rewards

    @property
    def hands_free(self) -> bool:
        """Whether gear can be put down now: not between a roll and its consequences (B2)."""
        unhurried = self.pending is None or self.pending.task in (StepKind.FACE, StepKind.FIND)
        return unhurried and not self.barbarian.dead

    def done(self, barbarian: Barbarian, *follow_ups: Step) -> "PlayState":
        """With the pending step settled, and `follow_ups` in its place."""
        return PlayState(barbarian, follow_ups + self.steps[1:], self.offer, self.open_loot)

    def interrupted(self, barbarian: Barbarian, *steps: Step) -> "PlayState":
        """With `steps` to settle before the pending one."""
        return replace(self, barbarian=barbarian, steps=steps + self.steps)
