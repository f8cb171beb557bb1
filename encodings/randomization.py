"""How fully a graph makes treatments as good as randomized. The weakest grade, RCISTG:Y, is `g_criterion`."""

from swigsat.logic import *


def rcistg(G: Graph, order: Order, A: Set, L: Set) -> bool:
    """Whether, in `swig(G, A)`, each treatment is separated by its past from all of L that comes after it.

    L is every measured variable that is not a treatment, outcomes included. The effect on all of L is identified.

    Source: Richardson and Robins, Single World Intervention Graphs, Definition 62 with Z = L.
    """
    return all(dsep(swig(G, A), a, L, before(order, a) & (A | L)) for a in A)


def frcistg(G: Graph, order: Order, A: Set, L: Set) -> bool:
    """`rcistg`, with each treatment also separated from the later treatments: the fully randomized model.

    The effect on the natural values of later treatments is then identified too.

    Source: Richardson and Robins, Single World Intervention Graphs, Definition 62 with Z = D.
    """
    return all(dsep(swig(G, A), a, (A | L) - a, before(order, a) & (A | L)) for a in A)
