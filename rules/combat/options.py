"""The combat rules that a sequence turns on or off."""

from dataclasses import dataclass
from enum import Enum, auto


class Grappling(Enum):
    BY_HIT_DICE = auto()  # P11
    BY_MANOEUVRE = auto()  # C7


class Interruption(Enum):
    """What can happen to a caster. Each value completes "Ysolde …"."""

    MOVED = "moves"
    HELD = "is held"
    HIT = "is hit"
    FAILED_SAVE = "fails a save"


@dataclass(frozen=True, slots=True)
class Options:
    grappling: Grappling
    # Two shots standing still, a penalty on the move, and crossbows to reload (P6).
    two_shots: bool = False
    # An attack per Hit Die against weak foes (P9).
    attacks_per_hit_die: bool = False
    # Long weapons strike first as fighters close, and last afterwards (P10).
    weapon_lengths: bool = False
    # The phase by whose end a spell must be begun. With None, it is cast all at once.
    spells_begin_in: int | None = None
    # The phase by whose end a declared retreat has begun. With None, it waits for its turn (F3).
    retreats_begin_in: int | None = None
    # What loses a spell that has been begun, with no save.
    spell_lost_when: tuple[Interruption, ...] = (Interruption.MOVED, Interruption.HELD)
    # The phases in which damage makes a caster save to keep a spell (P12).
    save_if_hurt_in: tuple[int, ...] = ()
    # A counter, and being hurled, cost whole turns rather than this round's action (D1, D6).
    duels_cost_turns: bool = False
