"""Best play among states that lead back to one another, by policy iteration."""

from collections.abc import Mapping

from rules.gamebook.solver.chains import eliminate_loops
from rules.gamebook.solver.graphs import Node, components, is_loop
from rules.gamebook.solver.limits import Budget

# Smaller gains than this share of a value are rounding, and chasing them might never end.
_NOISE = 1e-14


def solve_loops(
    options: Mapping[Node, list[dict[Node, float]]], values: dict[Node, float], budget: Budget
) -> dict[Node, int]:
    """Pick an option for each node, and add its value to `values`, which has those of the exits.

    An option gives the chance of each node that it may lead to.
    """

    def onward(node: Node) -> list[Node]:
        return [target for option in options[node] for target in option if target in options]

    picks: dict[Node, int] = {}
    for group in components(options, onward):
        values |= dict.fromkeys(group, 0.0)
        circular = is_loop(group, onward)
        while _improve(group, options, values, picks) and circular:
            budget.spend(sum(2 * len(options[node]) for node in group))
            chain = {node: dict(options[node][picks[node]]) for node in group if node in picks}
            eliminate_loops(chain, budget)
            for node in reversed(chain):
                values[node] = _worth(chain[node], values)
    return picks


def _improve(
    group: list[Node],
    options: Mapping[Node, list[dict[Node, float]]],
    values: dict[Node, float],
    picks: dict[Node, int],
) -> bool:
    """Walking in a circle is worth as much as the best way out, so only a gain changes a pick."""
    changed = False
    for node in group:
        worths = [_worth(option, values) for option in options[node]]
        best = max(worths)
        if best > values[node] * (1 + _NOISE):
            pick = worths.index(best)
            changed |= pick != picks.get(node)
            values[node], picks[node] = best, pick
    return changed


def _worth(option: dict[Node, float], values: dict[Node, float]) -> float:
    return sum([chance * values[target] for target, chance in option.items()])
