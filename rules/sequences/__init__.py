"""The ways of running a round (H1)."""

from rules.sequences.base import Sequence
from rules.sequences.phases import Phases
from rules.sequences.side_by_side import SideBySide
from rules.sequences.turn_by_turn import TurnByTurn

# By the name that a campaign and a fight store.
SEQUENCES: dict[str, Sequence] = {"phases": Phases(), "turns": TurnByTurn(), "sides": SideBySide()}
MOST_PHASES = max(len(sequence.phases) for sequence in SEQUENCES.values())

__all__ = ["MOST_PHASES", "SEQUENCES", "Sequence", "choices"]


def choices() -> dict[str, str]:
    return {name: sequence.label for name, sequence in SEQUENCES.items()}
