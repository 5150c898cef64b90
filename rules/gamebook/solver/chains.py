"""Exact odds for a walk that can go round in circles."""

from collections import defaultdict

from rules.gamebook.solver.graphs import Node
from rules.gamebook.solver.limits import Budget


def eliminate_loops(chain: dict[Node, dict[Node, float]], budget: Budget) -> None:
    """Rewrite each node's chances so that it leads only to later nodes, or out of the chain.

    A walk from any node comes out where it did before, with the same chances. A node that it
    can never leave leads nowhere, and later nodes may still lead to it. This is Gaussian
    elimination, without a subtraction that could lose digits on a loop that is seldom left.
    """
    sources: dict[Node, dict[Node, None]] = defaultdict(dict)
    for node, chances in chain.items():
        for target in chances:
            sources[target][node] = None
    for node, chances in chain.items():
        chances.pop(node, None)
        sources[node].pop(node, None)
        leaving = sum(chances.values())
        for target in chances:
            chances[target] /= leaving
            del sources[target][node]
        budget.spend(2 + len(sources[node]) * len(chances) // 2)
        # Walks that end up trapped here must still count as having gone somewhere.
        if not chances:
            continue
        for source in sources.pop(node):
            theirs = chain[source]
            through = theirs.pop(node)
            for target, chance in chances.items():
                theirs[target] = theirs.get(target, 0.0) + through * chance
                sources[target][source] = None
