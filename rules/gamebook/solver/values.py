"""Backwards from the endings, to find what each state is worth and the best move in it."""

from functools import reduce
from operator import add, mul

from rules.barbarian import Choice, Verb
from rules.gamebook import Ending
from rules.gamebook.solver.graphs import components, is_loop
from rules.gamebook.solver.lanes import Lanes, Row
from rules.gamebook.solver.limits import LOOPING, Budget
from rules.gamebook.solver.loops import solve_loops
from rules.gamebook.solver.positions import GameMove, GamePosition, State

# Staying alive breaks ties, or the deadliest passage would be wherever winning became hopeless.
_WORTH = {Ending.VICTORY: 1.0, Ending.SURVIVED: 1e-12, Ending.DEATH: 0.0}


class Values:
    """`groups` has the positions in the order of play, with those on one loop together."""

    def __init__(self, start: GamePosition, lanes: Lanes, budget: Budget) -> None:
        self._lanes = lanes
        self._budget = budget
        self._picks: dict[State, GameMove] = {}
        self.groups = list(components([start], GamePosition.onward))[::-1]
        loops = {group[0] for group in self.groups if is_loop(group, GamePosition.onward)}
        # Paid for first, so that a book which is too big is told so early.
        looping = (p for group in self.groups if group[0] in loops for p in group)
        budget.spend(LOOPING * sum(position.lanes.bit_count() for position in looping))
        for group in reversed(self.groups):
            if group[0] in loops:
                self._solve_loop(group)
            else:
                group[0].row = _row(group[0])

    def best(self, state: State) -> GameMove:
        position, lane = state
        if len(position.moves) == 1:
            return position.moves[0]
        if state in self._picks:
            return self._picks[state]
        best, most = position.moves[0], -1.0
        for move in position.moves:
            odds = outcomes(move, lane)
            worth = sum([chance * self._of(target) for target, chance in odds.items()])
            if odds and worth > most:
                best, most = move, worth
        return best

    def _of(self, state: State) -> float:
        position, lane = state
        return position.row[self._lanes.columns(position.lanes)[lane]]

    def _solve_loop(self, group: list[GamePosition]) -> None:
        columns = self._lanes.columns
        states = [(position, lane) for position in group for lane in columns(position.lanes)]
        # A move that is shut in some lane leads nowhere there, so it is never picked.
        options = {(p, lane): [outcomes(move, lane) for move in p.moves] for p, lane in states}
        targets = {target for each in options.values() for option in each for target in option}
        values = {target: self._of(target) for target in targets if target not in options}
        for state, pick in solve_loops(options, values, self._budget).items():
            self._picks[state] = state[0].moves[pick]
        for position in group:
            position.row = (*(values[position, lane] for lane in columns(position.lanes)), 0.0)


def outcomes(move: GameMove, lane: int) -> dict[State, float]:
    """The chance of each state that it leads to. Empty if it isn't open in this lane."""
    odds: dict[State, float] = {}
    for target, shift in move.branches:
        if chance := shift.chance(lane):
            state = target, shift.lane(lane)
            odds[state] = odds.get(state, 0.0) + chance
    return odds


def _row(position: GamePosition) -> Row:
    if position.ending:
        return (_WORTH[position.ending],) * position.lanes.bit_count() + (0.0,)
    return reduce(_better, [_expected(move, position.lanes) for move in position.moves])


def _expected(move: GameMove, lanes: int) -> Row:
    rolled = isinstance(move.choice, Choice) and move.choice.verb is Verb.ROLL
    total: Row = ()
    for target, shift in move.branches:
        row = shift.gather(lanes, target.lanes)(target.row)
        if rolled:
            row = tuple(map(mul, shift.chances(lanes), row))
        total = tuple(map(add, total, row)) if total else row
    return total


def _better(one: Row, other: Row) -> Row:
    return tuple([a if a > b else b for a, b in zip(one, other, strict=True)])
