"""Forwards from the first passage, to find every state that play can reach."""

from heapq import heappop, heappush
from itertools import count

from rules.barbarian import Barbarian
from rules.gamebook.solver.halves import Vitals
from rules.gamebook.solver.limits import LINKING
from rules.gamebook.solver.positions import GamePosition, Positions, State


def explore(positions: Positions, hero: Barbarian) -> State:
    """Fill in the lanes and moves of every position. Returns the state that play begins in."""
    budget = positions.budget
    # In the order of play, so that most positions have all their lanes before they are opened.
    queue: list[tuple[tuple[int, int], int, GamePosition]] = []
    queued: set[GamePosition] = set()
    ticket = count()

    def reach(position: GamePosition, lanes: int) -> None:
        fresh = lanes & ~position.lanes
        if not fresh:
            return
        budget.count(fresh.bit_count())
        position.lanes |= fresh
        if position not in queued:
            queued.add(position)
            heappush(queue, (position.place.order, next(ticket), position))

    start = positions.at(positions.places.start(), positions.packs.of(hero))
    lane = positions.lanes.of(Vitals.of(hero).within(start.place.outlook.horizon))
    reach(start, 1 << lane)
    while queue:
        *_, position = heappop(queue)
        queued.remove(position)
        position.moves, lanes = positions.moves(position), position.lanes
        budget.spend(LINKING * len(position.moves))
        for move in position.moves:
            for target, shift in move.branches:
                reach(target, shift.image(lanes))
    return start, lane
