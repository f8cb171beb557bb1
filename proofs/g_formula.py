"""The g-formula, and Pearl's (3.62*)."""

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
    """Under (3.62*), the g-formula over L1 and L2 gives the effect.

    Source: Pearl's (3.62*), as quoted in Richardson and Robins, section 4.2.1.
    Expected: refuted at 4
    """
    assume(starred(G, a1, a2, y, L1, L2))
    first = L1 - a2
    second = L2 - L1 - a1
    assert P(G, y, do=a1 | a2) == Sum(
        first | second,
        P(G, y, given=first | second | a1 | a2) * P(G, second, given=first | a1) * P(G, first),
    )


@claim
def pearl_3_62_star_any_g_formula(G: Admg, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """Under (3.62*), some g-formula gives the effect.

    Source: Richardson and Robins, section 4.2.1 and Figure 14.
    Expected: refuted at 5
    """
    assume(starred(G, a1, a2, y, L1, L2))
    assert any(
        P(G, y, do=a1 | a2) == g_formula(G, order, a1 | a2, L, y)
        for order in orders(G)
        for L in subsets(vertices(G) - a1 - a2 - y)
    )


@claim
def pearl_3_62_star_identifies(G: Admg, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """Under (3.62*), the effect is at least identified.

    Source: Pearl's (3.62*), its first half.
    Expected: proved
    """
    assume(starred(G, a1, a2, y, L1, L2))
    assert identified(G, a1 | a2, y)


@claim
def sequential_backdoor(G: Dag, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """Pearl and Robins' criterion implies condition (47), for two treatments.

    Source: Richardson and Robins, section 4.1.1.
    Expected: proved
    """
    assume(disjoint(a1, a2, y, L1, L2))
    assume(not de(G, a1) & L1 and not de(G, a2) & (a1 | L1 | L2))
    assume(dsep(cut_out(cut_in(G, a2), a1), a1, y, L1))
    assume(dsep(cut_out(G, a2), a2, y, L1 | a1 | L2))
    S = swig(G, a1 | a2)
    assert dsep(S, a1, y, L1) and dsep(S, a2, y, L1 | a1 | L2)


@claim
def theorem_22(G: Admg, order: Order, A: Set, L: Set, y: Vertex):
    """Condition (47) makes the g-formula right, for any number of treatments.

    Source: Richardson and Robins, Theorem 22 with condition (47).
    Expected: tested at 4
    """
    assume(disjoint(A, L, y) and A | L <= before(order, y))
    assume(g_criterion(G, order, A, L, y))
    assert P(G, y, do=A) == g_formula(G, order, A, L, y)


@claim
def any_ordering_will_do(G: Admg, order: Order, A: Set, L: Set, y: Vertex):
    """If condition (47) holds under one ordering, it holds under all.

    Source: Richardson and Robins, section 4.2.4.
    Expected: refuted at 3
    """
    assume(disjoint(A, L, y) and A <= an(G, y))
    assume(g_criterion(G, order, A, L, y))
    assert all(g_criterion(G, other, A, L, y) for other in orders(G))
