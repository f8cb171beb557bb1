"""Criteria for adjusting for covariates."""

from swigsat.logic import *


def backdoor(G: Graph, A: Set, Y: Set, Z: Set) -> bool:
    """Pearl's back-door criterion: Z holds no descendant of A, and blocks each path to Y that starts into an a.

    Then p(Y(a)) is Σ_z p(y | a, z) p(z). The converse fails; see `adjustment`.

    Source: Richardson and Robins, Single World Intervention Graphs, section 2 and Figure 7.
    """
    return not Z & de(G, A) and all(dsep(cut_out(G, a), a, Y, Z) for a in A)


def adjustment(G: Graph, A: Set, Y: Set, Z: Set) -> bool:
    """The complete adjustment criterion: for disjoint sets, exactly when p(Y(a)) is Σ_z p(y | a, z) p(z).

    A proper causal path leads from A to Y and does not return to A. Z must hold no descendant of a vertex after
    the first on such a path, and must separate A from Y once the first edge of each such path is cut.

    Source: the criterion of Shpitser, VanderWeele and Robins, in its form with the proper back-door graph.
    """
    causal = (de(cut_in(G, A), A) - A) & an(cut_out(G, A), Y)
    return not Z & de(G, causal) and dsep(cut(G, A, causal), A, Y, Z)


def front_door(G: Graph, A: Set, Y: Set, M: Set) -> bool:
    """Pearl's front-door criterion: for disjoint sets, p(Y(a)) is then Σ_m p(m | a) Σ_a′ p(y | m, a′) p(a′).

    M meets every directed path from A to Y, no back-door path from A to M is open, and A blocks every back-door
    path from M to Y. A back-door path from a set takes no arrow out of that set.

    Source: Pearl's three conditions, each written for sets as a statement about a graph with arrows cut.
    """
    return not de(cut_out(G, M), A) & Y and dsep(cut_out(G, A), A, M, set()) and dsep(cut_out(G, M), M, Y, A)
