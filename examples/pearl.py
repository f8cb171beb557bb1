"""Pearl's (3.62*), which is wrong, and the sound criteria beside it. Run: swigsat check examples/pearl.py"""

from swigsat.logic import *


def starred(G, a1, a2, y, L1, L2):
    """Pearl's (3.62*) for two treatments: Lk holds no descendant of ak and blocks its
    back-door paths that enter no later treatment."""
    return (
        disjoint(a1, a2, y)
        and not (L1 | L2) & y
        and a1 | a2 <= an(G, y)
        and a1 not in de(G, a2)
        and not L1 & de(G, a1)
        and not L2 & de(G, a2)
        and dsep(cut_out(cut_in(G, a2), a1), a1, y, L1)
        and dsep(cut_out(G, a2), a2, y, L2)
    )


@claim
def pearl_3_62_star(G: Admg, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """Under (3.62*), the g-formula over L1 and L2 gives the effect."""
    assume(starred(G, a1, a2, y, L1, L2))
    first = L1 - a2
    second = L2 - L1 - a1
    assert P(G, y, do=a1 | a2) == Sum(
        first | second,
        P(G, y, given=first | second | a1 | a2) * P(G, second, given=first | a1) * P(G, first),
    )


@claim
def pearl_3_62_star_any_g_formula(G: Admg, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """Under (3.62*), some g-formula gives the effect."""
    assume(starred(G, a1, a2, y, L1, L2))
    assert any(
        P(G, y, do=a1 | a2) == g_formula(G, order, a1 | a2, L, y)
        for order in orders(G)
        for L in subsets(vertices(G) - a1 - a2 - y)
    )


@claim
def sequential_backdoor(G: Dag, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """Pearl and Robins' criterion implies condition (47), for two treatments."""
    assume(disjoint(a1, a2, y, L1, L2))
    assume(not de(G, a1) & L1 and not de(G, a2) & (a1 | L1 | L2))
    assume(dsep(cut_out(cut_in(G, a2), a1), a1, y, L1))
    assume(dsep(cut_out(G, a2), a2, y, L1 | a1 | L2))
    S = swig(G, a1 | a2)
    assert dsep(S, a1, y, L1) and dsep(S, a2, y, L1 | a1 | L2)


@claim
def backdoor_gives_ignorability(G: Admg, a: Vertex, y: Vertex, Z: Set):
    """Under the back-door criterion, Y(a) is independent of A given Z in the SWIG, and Z carries no label."""
    assume(disjoint(a, y, Z))
    assume(backdoor(G, a, y, Z))
    assert dsep(swig(G, a), y, a, Z) and not Z & de(swig(G, a), fixed(a))
