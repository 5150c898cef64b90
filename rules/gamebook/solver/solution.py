"""Solving a book."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rules.barbarian import Barbarian
from rules.gamebook import Book, Ending
from rules.gamebook.play import NEWCOMER
from rules.gamebook.solver.endings import ending_chances
from rules.gamebook.solver.exploring import explore
from rules.gamebook.solver.limits import Budget, Limits
from rules.gamebook.solver.policy import Policy
from rules.gamebook.solver.positions import Positions
from rules.gamebook.solver.values import Values

LIMITS = Limits()


@dataclass(frozen=True)
class Solution:
    """`deadliest` has each passage where best play can die and the chance, the worst first.

    `policy` holds on to every state, so keep the figures and not the `Solution`.
    """

    win_chance: float
    deadliest: tuple[tuple[str, float], ...]
    states: int
    policy: Policy = field(compare=False, repr=False)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Solving keeps all that it builds, so looking for garbage adds half again to the time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


@_collector_paused()
def solve(book: Book, hero: Barbarian = NEWCOMER, limits: Limits = LIMITS) -> Solution:
    """Work out best play for a living `hero`, or raise `TooManyStates`."""
    budget = Budget(limits)
    positions = Positions(book, budget)
    start = explore(positions, hero)
    values = Values(start[0], positions.lanes, budget)
    ended = ending_chances(start, values, budget).items()
    wins = sum(chance for (ending, _), chance in ended if ending is Ending.VICTORY)
    deaths = [(passage, chance) for (ending, passage), chance in ended if ending is Ending.DEATH]
    budget.close()
    return Solution(
        win_chance=min(float(wins), 1.0),  # Rounding can carry a sure win just past it.
        deadliest=tuple(sorted(deaths, key=lambda death: (-death[1], death[0]))),
        states=budget.states,
        policy=Policy(positions, values),
    )
