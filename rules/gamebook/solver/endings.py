"""The chance of each ending under best play, found by following the best moves forwards."""

from collections import defaultdict

from rules.gamebook import Ending
from rules.gamebook.solver.chains import eliminate_loops
from rules.gamebook.solver.graphs import components, is_loop
from rules.gamebook.solver.limits import Budget
from rules.gamebook.solver.positions import GamePosition, State
from rules.gamebook.solver.values import Values, outcomes

Chain = dict[State, dict[State, float]]


def ending_chances(start: State, values: Values, budget: Budget) -> dict[tuple[Ending, str], float]:
    """The chance of each ending in each passage. Games that never end are left out."""
    ended: dict[tuple[Ending, str], float] = defaultdict(float)
    shares: dict[GamePosition, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    shares[start[0]][start[1]] = 1.0
    for group in values.groups:
        if ending := group[0].ending:
            ended[ending, group[0].place.game.passage] += sum(shares[group[0]].values())
            continue
        entries = [(p, lane) for p in group if p in shares for lane in shares[p]]
        if not entries:
            continue
        if is_loop(group, GamePosition.onward):
            chain = _through_loop(entries, set(group), values, budget)
        else:
            chain = {state: outcomes(values.best(state), state[1]) for state in entries}
        for (position, lane), odds in chain.items():
            share = shares[position].pop(lane, 0.0)
            for (target, after), chance in odds.items():
                shares[target][after] += share * chance
    return {fate: chance for fate, chance in ended.items() if chance}


def _through_loop(
    entries: list[State], loop: set[GamePosition], values: Values, budget: Budget
) -> Chain:
    """The best moves on the loop, rewritten so that no state leads to an earlier one."""
    moves: Chain = {}

    def onward(state: State) -> list[State]:
        moves[state] = outcomes(values.best(state), state[1])
        return [target for target in moves[state] if target[0] in loop]

    groups = list(components(entries, onward))
    chain = {state: moves[state] for group in reversed(groups) for state in group}
    eliminate_loops(chain, budget)
    return chain
