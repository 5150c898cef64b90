"""Many vitals at once. Each has a numbered lane, and a set of lanes is the bits of an int.

A position's values are a row, with one for each of its lanes and then a zero. Rows are moved
about whole, which is many times faster than Python is at taking states one by one.
"""

from collections.abc import Callable
from functools import cache
from itertools import repeat
from operator import itemgetter

from rules.gamebook.solver.effects import StepEffect, StepResult
from rules.gamebook.solver.halves import Vitals
from rules.gamebook.solver.limits import Budget

# Not a list, which the garbage collector would read through again and again.
Row = tuple[float, ...]


class Lanes:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.vitals: list[Vitals] = []
        self.of = cache(self._of)
        self.columns = cache(self._columns)
        self.step_results = cache(self._sequels)
        self.shift = cache(self._shift)

    def _of(self, vitals: Vitals) -> int:
        self.vitals.append(vitals)
        return len(self.vitals) - 1

    def _columns(self, lanes: int) -> dict[int, int]:
        """Each lane in the set, and its place in a row."""
        self.budget.spend(lanes.bit_length() // 8)
        members = [lane for lane, bit in enumerate(f"{lanes:b}"[::-1]) if bit == "1"]
        return {lane: column for column, lane in enumerate(members)}

    def _sequels(self, effect: StepEffect, lanes: int) -> tuple[StepResult, ...]:
        """Every way that it can turn out in any of these lanes."""
        self.budget.spend(lanes.bit_count() // 4)
        each = [effect(self.vitals[lane]) for lane in self.columns(lanes)]
        return tuple({step_result: None for results in each for step_result in results})

    def _shift(
        self, effect: StepEffect | None, step_result: StepResult | None, horizon: float
    ) -> "Shift":
        return Shift(self, effect, step_result, horizon)


class Shift:
    """How one result of an effect moves the lanes. With no effect, it only forgets Experience."""

    def __init__(
        self,
        lanes: Lanes,
        effect: StepEffect | None,
        step_result: StepResult | None,
        horizon: float,
    ) -> None:
        self._lanes = lanes
        self._effect, self._sequel, self._horizon = effect, step_result, horizon
        self.lane = cache(self._lane)
        self.chance = cache(self._chance)
        self.image = cache(self._image)
        self.gather = cache(self._gather)
        self.chances = cache(self._chances)

    def _result(self, lane: int) -> tuple[Vitals, float]:
        vitals = self._lanes.vitals[lane]
        if self._effect and self._sequel:
            return self._effect(vitals).get(self._sequel, (vitals, 0.0))
        return vitals, 1.0

    def _lane(self, lane: int) -> int:
        """The lane that it leads to, or -1 where it can't happen."""
        self._lanes.budget.spend(3)
        vitals, chance = self._result(lane)
        return self._lanes.of(vitals.within(self._horizon)) if chance else -1

    def _chance(self, lane: int) -> float:
        return self._result(lane)[1]

    def _image(self, lanes: int) -> int:
        """The set of lanes that these lead to."""
        self._lanes.budget.spend(lanes.bit_count() // 4)
        targets = set(map(self.lane, self._lanes.columns(lanes)))
        return sum([1 << lane for lane in targets if lane >= 0])

    def _gather(self, here: int, there: int) -> Callable[[Row], Row]:
        """Picks from a row over the lanes `there` the value that each lane `here` leads to."""
        columns = self._lanes.columns
        return itemgetter(*map(columns(there).get, map(self.lane, columns(here)), repeat(-1)), -1)

    def _chances(self, lanes: int) -> Row:
        return (*map(self.chance, self._lanes.columns(lanes)), 0.0)
