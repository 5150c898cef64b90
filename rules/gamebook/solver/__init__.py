"""A gamebook's chance of victory under best play. docs/internals.md explains the method."""

from rules.gamebook.solver.limits import Limits, TooManyStates
from rules.gamebook.solver.policy import Policy
from rules.gamebook.solver.solution import Solution, solve

__all__ = ["Limits", "Policy", "Solution", "TooManyStates", "solve"]
