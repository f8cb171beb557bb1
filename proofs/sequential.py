"""Pearl and Robins' sequential back-door criterion, and (3.62*) under other readings."""

from swigsat.logic import *


def backdoor_step(G, a, later, y, past):
    """Pearl and Robins' condition at one treatment, in a graph of its own."""
    return dsep(cut_out(cut_in(G, later), a), a, y, past)


def blocked_in_the_cut_graph(G, a, later, y, L):
    return not L & (de(G, a) | y) and backdoor_step(G, a, later, y, L)


def blocked_in_the_graph_itself(G, a, later, y, L):
    """The paths are the same, but a collider opens if it has a descendant in L in G, not only in the cut graph."""
    H, opened = cut_out(cut_in(G, later), a), an(G, L)
    _, D = least(
        lambda U, D: (
            a | (pa(H, U) - L) | ((ch(H, D) | sib(H, U)) & opened),
            a | ((pa(H, U) | ch(H, D) | sib(H, U)) - L),
        )
    )
    return not L & (de(G, a) | y) and y not in D


def in_sequence(G, a1, a2, y):
    return disjoint(a1, a2, y) and a1 | a2 <= an(G, y) and a1 not in de(G, a2)


def starred_in_the_graph_itself(G, a1, a2, y, L1, L2):
    first, second = blocked_in_the_graph_itself(G, a1, a2, y, L1), blocked_in_the_graph_itself(G, a2, set(), y, L2)
    return in_sequence(G, a1, a2, y) and first and second


@claim
def pearl_robins_equals_47_for_two(G: Admg, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """Pearl and Robins' criterion and condition (47) imply each other, for two treatments.

    Source: Richardson and Robins, section 4.1.1, after (48).
    Expected: proved
    """
    assume(disjoint(a1, a2, y, L1, L2))
    past1, past2 = L1, L1 | a1 | L2
    assume(not de(G, a1) & past1 and not de(G, a2) & past2)
    S = swig(G, a1 | a2)
    theirs = backdoor_step(G, a1, a2, y, past1) and backdoor_step(G, a2, set(), y, past2)
    assert theirs == (dsep(S, a1, y, past1) and dsep(S, a2, y, past2))


@claim
def pearl_robins_equals_47_for_three(G: Admg, a1: Vertex, a2: Vertex, a3: Vertex, y: Vertex, L1: Set, L2: Set, L3: Set):
    """Pearl and Robins' criterion and condition (47) imply each other, for three treatments.

    Source: Richardson and Robins, section 4.1.1, after (48).
    Expected: proved
    """
    assume(disjoint(a1, a2, a3, y, L1, L2, L3))
    past1, past2, past3 = L1, L1 | a1 | L2, L1 | a1 | L2 | a2 | L3
    assume(not de(G, a1) & past1 and not de(G, a2) & past2 and not de(G, a3) & past3)
    S = swig(G, a1 | a2 | a3)
    theirs = (
        backdoor_step(G, a1, a2 | a3, y, past1)
        and backdoor_step(G, a2, a3, y, past2)
        and backdoor_step(G, a3, set(), y, past3)
    )
    assert theirs == (dsep(S, a1, y, past1) and dsep(S, a2, y, past2) and dsep(S, a3, y, past3))


@claim
def pearl_robins_equals_47(G: Admg, order: Order, A: Set, L: Set, y: Vertex):
    """Pearl and Robins' criterion and condition (47) imply each other, for any number of treatments.

    Source: Richardson and Robins, section 4.1.1, after (48).
    Expected: proved
    """
    assume(disjoint(A, L, y) and A | L <= before(order, y))
    theirs = all(backdoor_step(G, a, A - before(order, a) - a, y, before(order, a) & (A | L)) for a in A)
    assert theirs == g_criterion(G, order, A, L, y)


@claim
def blocked_in_the_graph_is_stronger(G: Admg, a: Vertex, later: Set, y: Vertex, L: Set):
    """Of the two readings of "blocked" in (3.62*), that in the graph itself implies that in the cut graph.

    Source: Pearl's (3.62*), as quoted in Richardson and Robins, section 4.2.1.
    Expected: proved
    """
    assume(disjoint(a, later, y) and blocked_in_the_graph_itself(G, a, later, y, L))
    assert blocked_in_the_cut_graph(G, a, later, y, L)


@claim
def the_two_readings_agree(G: Admg, a: Vertex, later: Vertex, y: Vertex, L: Set):
    """A path that is blocked in the cut graph is blocked in the graph itself.

    Source: Pearl's (3.62*), as quoted in Richardson and Robins, section 4.2.1.
    Expected: refuted at 4
    """
    assume(in_sequence(G, a, later, y) and blocked_in_the_cut_graph(G, a, later, y, L))
    assert blocked_in_the_graph_itself(G, a, later, y, L)


@claim
def starred_in_the_graph_gives_its_g_formula(G: Admg, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """With "blocked" read in the graph itself, (3.62*) makes the g-formula over L1 and L2 right.

    Source: Pearl's (3.62*), as quoted in Richardson and Robins, section 4.2.1.
    Expected: refuted at 4
    """
    assume(starred_in_the_graph_itself(G, a1, a2, y, L1, L2))
    first, second = L1 - a2, L2 - L1 - a1
    assert P(G, y, do=a1 | a2) == Sum(
        first | second, P(G, y, given=first | second | a1 | a2) * P(G, second, given=first | a1) * P(G, first)
    )


@claim
def starred_in_the_graph_gives_some_g_formula(G: Admg, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """With "blocked" read in the graph itself, (3.62*) makes some g-formula right.

    Source: Richardson and Robins, section 4.2.1 and Figure 14.
    Expected: refuted at 5
    """
    assume(starred_in_the_graph_itself(G, a1, a2, y, L1, L2))
    assert any(
        P(G, y, do=a1 | a2) == g_formula(G, order, a1 | a2, L, y)
        for order in orders(G)
        for L in subsets(vertices(G) - a1 - a2 - y)
    )


@claim
def starred_in_the_graph_identifies(G: Admg, a1: Vertex, a2: Vertex, y: Vertex, L1: Set, L2: Set):
    """With "blocked" read in the graph itself, (3.62*) makes the effect identified.

    Source: Pearl's (3.62*), its first half.
    Expected: proved
    """
    assume(starred_in_the_graph_itself(G, a1, a2, y, L1, L2))
    assert identified(G, a1 | a2, y)


@claim
def starred_identifies_for_three(G: Admg, a1: Vertex, a2: Vertex, a3: Vertex, y: Vertex, L1: Set, L2: Set, L3: Set):
    """Under (3.62*) with three treatments, the effect is identified.

    Source: Pearl's (3.62*), its first half.
    Expected: proved
    """
    assume(disjoint(a1, a2, a3, y) and a1 | a2 | a3 <= an(G, y))
    assume(a1 not in de(G, a2 | a3) and a2 not in de(G, a3))
    assume(blocked_in_the_cut_graph(G, a1, a2 | a3, y, L1))
    assume(blocked_in_the_cut_graph(G, a2, a3, y, L2))
    assume(blocked_in_the_cut_graph(G, a3, set(), y, L3))
    assert identified(G, a1 | a2 | a3, y)
