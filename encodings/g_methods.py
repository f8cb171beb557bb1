"""The g-formula for treatments at several times, and the condition under which it is right."""

from swigsat.logic import *


def g_criterion(G: Graph, order: Order, A: Set, L: Set, Y: Set) -> bool:
    """Whether, in `swig(G, A)`, each treatment is separated from Y by the treatments, L and Y before it.

    Each treatment is then as good as randomized given its past, and `g_formula` gives the effect. The order need
    not be the order in time. With one outcome, last in the order, this is condition (47).

    Source: Richardson and Robins, Single World Intervention Graphs, section 4.1.1.
    """
    return all(dsep(swig(G, A), a, Y, before(order, a) & (A | L | Y)) for a in A)


def g_formula(G: Graph, order: Order, A: Set, L: Set, Y: Set) -> Probability:
    """Robins' g-formula for p(Y(a)): each covariate and outcome given its past, summed over the covariates L.

    Source: Richardson and Robins, Single World Intervention Graphs, Definition 21 and equation (42).
    """
    return Sum(L, Product(P(G, v, given=before(order, v) & (A | L | Y)) for v in L | Y))
