"""Definitions to count and list."""

from swigsat.logic import *


def any_dag(G: Dag):
    return True


def causal_pair(G: Admg, a: Vertex, y: Vertex):
    return a in an(G, y) - y


def identified_effect(G: Admg, a: Vertex, y: Vertex):
    return causal_pair(G, a, y) and identified(G, a, y)


def adjacent(G: Admg, a: Vertex, y: Vertex):
    return a in pa(G, y) | sib(G, y)


def even_parents(G: Dag, y: Vertex):
    """No single edge into y can be added or dropped, so that test would find too many extremes."""
    return len(pa(G, y)) == 0 or len(pa(G, y)) == 2


def ordered(G: Dag, order: Order, y: Vertex):
    return before(order, y) <= an(G, y) and not ch(G, y)


def two_orders(G: Dag, order: Order, order2: Order):
    return True


def one_arrow(G: Admg):
    V = vertices(G)
    return len(pa(G, V)) == 1 and len(ch(G, V)) == 1 and not sib(G, V)


def naive_is_right(G: Admg, a: Vertex, y: Vertex):
    return causal_pair(G, a, y) and P(G, y, do=a) == P(G, y, given=a)


@claim
def never_hurts(G: Dag, x: Vertex, y: Vertex, Z: Set):
    assume(disjoint(x, y, Z) and dsep(G, x, y, set()))
    assert dsep(G, x, y, Z)
