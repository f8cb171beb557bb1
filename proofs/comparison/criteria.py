"""Four criteria for the effect of treatments A on an outcome y, and whether the effect is identified at all."""

from swigsat.logic import *


def effect(G: Admg, A: Set, y: Vertex):
    """There are treatments, and each has a directed path to y that meets no other treatment."""
    return A and y not in A and A <= pa(G, an(cut_out(G, A), y))


def by_backdoor(G: Admg, A: Set, y: Vertex):
    return any(backdoor(G, A, y, Z) for Z in subsets(vertices(G) - A - y))


def by_adjustment(G: Admg, A: Set, y: Vertex):
    return any(adjustment(G, A, y, Z) for Z in subsets(vertices(G) - A - y))


def by_front_door(G: Admg, A: Set, y: Vertex):
    return any(front_door(G, A, y, M) for M in subsets(vertices(G) - A - y))


def by_g_formula(G: Admg, A: Set, y: Vertex):
    """Some covariates, and some topological order that puts y after them and the treatments, meet condition (47)."""
    return any(
        A | L <= before(order, y) and g_criterion(G, order, A, L, y)
        for order in orders(G)
        for L in subsets(vertices(G) - A - y)
    )


def is_identified(G: Admg, A: Set, y: Vertex):
    return identified(G, A, y)
