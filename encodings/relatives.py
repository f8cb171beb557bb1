"""Ancestors, descendants and districts."""

from swigsat.logic import *


def an(G: Graph, S: Set) -> Set:
    """The ancestors of S: S itself and every vertex with a directed path into it. They can be fixed halves.

    Source: Richardson and Robins, Single World Intervention Graphs, Appendix A.
    """
    return least(lambda R: S | pa(G, R))


def de(G: Graph, S: Set) -> Set:
    """The descendants of S: S itself and every vertex that a directed path from it reaches.

    Source: Richardson and Robins, Single World Intervention Graphs, Appendix A.
    """
    return least(lambda R: S | ch(G, R))


def dis(G: Graph, S: Set) -> Set:
    """The districts of S: S itself and every vertex joined to it by a path of ↔ edges.

    Source: Ghassami and Shpitser, Partially Intervenable Causal Models, section 2.1.
    """
    return least(lambda R: S | with_sib(G, R))
