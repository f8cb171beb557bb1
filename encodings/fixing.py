"""Fixing, reachable sets and identification."""

from swigsat.logic import *


def fixable(G: Graph, v: Vertex) -> bool:
    """Whether no other vertex is both in v's district and a descendant of v.

    Then setting v amounts to dividing by its probability given its Markov blanket.

    Source: Ghassami and Shpitser, Partially Intervenable Causal Models, section 2.1.
    """
    return not (dis(G, v) & de(G, v)) - v


def reachable(G: Graph, S: Set) -> bool:
    """Whether the vertices outside S can all be fixed, one after another.

    Fixing one vertex never stops another from being fixable, so it is enough to ask what stays stuck when all
    that can be fixed has been.

    Source: Ghassami and Shpitser, Partially Intervenable Causal Models, section 3.4.
    """
    stuck = greatest(lambda K: (S & vertices(G)) | {v for v in K if not fixable(induced(G, K), v)})
    return stuck <= S


def intrinsic(G: Graph, S: Set) -> bool:
    """Whether S is reachable and is one district once the rest is fixed.

    The kernels of these sets are the factors of the nested Markov model.

    Source: the factors of Theorem 2 in Ghassami and Shpitser, Partially Intervenable Causal Models.
    """
    return reachable(G, S) and any(S <= dis(induced(G, S), v) for v in S)


def _hull(G: Graph, D: Set) -> Set:
    """The largest district around the district D in which every vertex is an ancestor of D."""
    return greatest(lambda K: dis(induced(G, an(induced(G, K), D)), D))


def _is_cadmg(G: Graph) -> bool:
    """Whether G has no cycle and no arrowhead into a fixed half. The standard operations keep it so."""
    into_fixed = (ch(G, nodes(G)) | sib(G, nodes(G))) & fixed(nodes(G))
    return not into_fixed and not any(v in de(G, ch(G, v)) for v in vertices(G))


def identified(G: Graph, A: Set, Y: Set) -> bool:
    """Whether p(Y(a)) is a function of the observed distribution.

    Take the random ancestors of Y − A in `swig(G, A)`. Every district of the subgraph that they induce must be
    reachable in G. In a CADMG, a district is reachable exactly when it is its own hull, which is the form that
    induction can use. A larger hull is a hedge.

    Source: Ghassami and Shpitser, Partially Intervenable Causal Models, Theorem 2.
    """
    relevant = an(swig(G, A), Y - A) & vertices(G)

    def is_reachable(D):
        return _hull(G, D) <= D if _is_cadmg(G) else reachable(G, D)

    return all(is_reachable(dis(induced(G, relevant), v)) for v in relevant)


def _can_fix(G: Graph, A: Set, M: Set) -> bool:
    """Whether `P(G, ..., do=A, fix=M)` is defined."""
    return reachable(swig(G, A), vertices(G) - M)
