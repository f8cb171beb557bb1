"""The minimal separators of two sets of vertices, one after another.

A minimal separator lies among the ancestors of the two sets, and cuts the moral graph there. It is the border of
the target's side of that cut. Every other one is reached by moving a vertex of the border to the source's side and
closing the border again. Branch i moves the i-th free vertex and pins those before it, so no separator is met
twice, and a branch that is entered holds at least one. That bounds the delay by a polynomial.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from networkx.utils import UnionFind

from swigsat.common.budget import check_time
from swigsat.reference.graph import Graph, Node, Nodes
from swigsat.reference.primitives import pa
from swigsat.reference.relatives import an

_SOURCE, _TARGET = 1, 2  # sets of vertices are bit masks, and these two bits stand for X and Y


def _members(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def _neighbours(G: Graph, given: Nodes, groups: Sequence[Nodes]) -> list[int]:
    """Which groups are joined in G's moral graph, directly or through vertices in no group and not given."""
    bits = {v: 1 << position for position, group in enumerate(groups) for v in group}
    districts = UnionFind(G.nodes)
    for ends in G.bidirected.edges:
        districts.union(*ends)
    cliques = [(district | pa(G, district)) - given for district in districts.to_sets()]
    merged = UnionFind(range(len(cliques)))
    first_clique: dict[Node, int] = {}
    for number, clique in enumerate(cliques):
        merged.union(number, *(first_clique.setdefault(v, number) for v in clique if v not in bits))
    neighbours = [0] * len(groups)
    for numbers in merged.to_sets():
        joined = reduce(or_, (bits.get(v, 0) for number in numbers for v in cliques[number]), 0)
        for position in _members(joined):
            neighbours[position] |= joined
    return neighbours


def minimal_separators(G: Graph, X: Nodes, Y: Nodes, given: Nodes, allowed: Nodes) -> Iterator[list[str]]:
    """Each minimal subset of `allowed` that separates X from Y, together with `given`. The four sets are disjoint."""
    ancestral = G.keeping(an(G, X | Y | given))
    names = sorted(v for v in ancestral.vertices if v in allowed)
    neighbours = _neighbours(ancestral, given, [X, Y, *({v} for v in names)])

    def closed(region: int) -> tuple[int, int]:
        """The part of the region that is joined to the target, and its border."""
        check_time()
        touched = frontier = _TARGET
        while frontier:
            reached = reduce(or_, map(neighbours.__getitem__, _members(frontier)))
            frontier = reached & region & ~touched
            touched |= reached
        return touched & region, touched & ~region

    def branches(side: int, border: int, pinned: int) -> Iterator[tuple[int, int, int]]:
        for v in _members(border & ~pinned):
            if not neighbours[v] & _TARGET:
                smaller, moved = closed(side & ~neighbours[v])
                if not pinned & ~moved:
                    yield smaller, moved, pinned
            pinned |= 1 << v

    if neighbours[0] & _TARGET:
        return
    pending = [iter([(*closed(~neighbours[0] & ~_SOURCE), 0)])]
    while pending:
        if cut := next(pending[-1], None):
            yield [names[position - 2] for position in _members(cut[1])]
            pending.append(branches(*cut))
        else:
            pending.pop()
