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
