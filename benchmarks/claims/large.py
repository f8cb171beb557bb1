"""False claims whose smallest counterexamples are large, and a true one that induction does not close."""

from swigsat.logic import *


def needs_all_of(G, x, y, Z):
    return disjoint(x, y, Z) and dsep(G, x, y, Z) and all(not dsep(G, x, y, Z - z) for z in Z)


@claim
def minimal_separators_are_small(G: Dag, x: Vertex, y: Vertex, Z: Set):
    """It fails at 9 vertices."""
    assume(needs_all_of(G, x, y, Z))
    assert len(Z) < 7


@claim
def few_colliders_open_a_path(G: Dag, x: Vertex, y: Vertex, Z: Set):
    """It fails at 9 vertices."""
    assume(disjoint(x, y, Z) and not dsep(G, x, y, Z) and all(dsep(G, x, y, Z - z) for z in Z))
    assert len(Z) < 4


@claim
def ancestors_are_near(G: Dag, S: Set):
    """It fails at 10 vertices."""

    def wider(T):
        return T | pa(G, T)

    assert an(G, S) <= wider(wider(wider(wider(wider(wider(wider(wider(S))))))))


@claim
def few_vertices_are_stuck(G: Admg, y: Vertex):
    """It fails at 9 vertices."""
    assume(all(len(sib(G, v)) <= 2 for v in vertices(G)))
    assert len({a for a in vertices(G) - y if not identified(G, a, y)}) < 8


@claim
def as_many_fixable_as_districts(G: Admg, S: Set):
    """A set with at most one vertex from each district is no larger than the set of fixable vertices."""
    assume(all(dis(G, v) & S == v for v in S))
    assert len(S) <= len({v for v in vertices(G) if fixable(G, v)})
