"""Graphs to test on."""

from functools import cache
from itertools import combinations, permutations, product

from swigsat.common.examples import MixedGraph


def _subsets(items):
    return [
        [item for item, keep in zip(items, bits, strict=True) if keep] for bits in product([0, 1], repeat=len(items))
    ]


def named(size, directed, bidirected):
    pairs = ([(str(u), str(v)) for u, v in edges] for edges in (directed, bidirected))
    return MixedGraph(list(map(str, range(size))), *pairs)


def ordered_graphs(size, mixed):
    """Every graph whose edges lead from a lower number to a higher."""
    pairs = list(combinations(range(size), 2))
    return product(_subsets(pairs), _subsets(pairs) if mixed else [[]])


@cache
def isomorphism_classes(size, mixed):
    """One graph from each class, with vertices "0", "1", ... in a topological order."""
    seen, found = set(), []
    for directed, bidirected in ordered_graphs(size, mixed):
        if (frozenset(directed), frozenset(bidirected)) not in seen:
            found.append(named(size, directed, bidirected))
            for p in permutations(range(size)):
                arcs = frozenset((min(p[u], p[v]), max(p[u], p[v])) for u, v in bidirected)
                seen.add((frozenset((p[u], p[v]) for u, v in directed), arcs))
    return found


def random_graph(rng, size, directed=0.4, bidirected=0.25):
    pairs = list(combinations(range(size), 2))
    return named(size, *([pair for pair in pairs if rng.random() < density] for density in (directed, bidirected)))
