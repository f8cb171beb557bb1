"""Operations that make one graph from another."""

from swigsat.logic import *


def cut(G: Graph, S: Set, T: Set) -> Graph:
    """G without its arrows from S to T.

    Source: the proper back-door graph of `adjustment` is the main use.
    """
    return graph(nodes(G), lambda u, v: u in pa(G, v) and not (u in S and v in T), lambda u, v: u in sib(G, v))


def cut_out(G: Graph, S: Set) -> Graph:
    """G without the arrows out of S, which leaves only the back-door paths from S. Pearl underlines S for it.

    Source: Richardson and Robins, Single World Intervention Graphs, Figure 7(c).
    """
    return graph(nodes(G), lambda u, v: u in pa(G, v) - S, lambda u, v: u in sib(G, v))


def cut_in(G: Graph, S: Set) -> Graph:
    """G without any arrowhead into S, of → or of ↔: the graph after do(S). Pearl overlines S for it.

    Source: the mutilated graphs of Ghassami and Shpitser, Partially Intervenable Causal Models, section 3.2.
    """
    return graph(nodes(G), lambda u, v: u in pa(G, v) and v not in S, lambda u, v: u in sib(G, v) - S and v not in S)


def induced(G: Graph, S: Set) -> Graph:
    """The subgraph on the random vertices in S. It keeps the fixed halves.

    Source: Ghassami and Shpitser, Partially Intervenable Causal Models, Theorem 2.
    """
    kept = (vertices(G) & S) | (nodes(G) - vertices(G))
    return graph(kept, lambda u, v: u in pa(G, v), lambda u, v: u in sib(G, v))


def project(G: Graph, H: Set) -> Graph:
    """The latent projection, which hides the random vertices in H and keeps what the others show of them.

    u → v if a directed path leads from u to v through H. u ↔ v if a path through H without colliders has an
    arrowhead at both ends: its two halves meet at a hidden vertex or at a ↔ edge.

    Source: Ghassami and Shpitser, Partially Intervenable Causal Models, section 2.1.
    """
    hidden = H & vertices(G)

    def behind(v):
        return least(lambda R: v | (pa(G, R) & hidden))

    return graph(nodes(G) - hidden, lambda u, v: u in pa(G, behind(v)), lambda u, v: behind(u) & with_sib(G, behind(v)))


def swig(G: Graph, A: Set) -> Graph:
    """The single world intervention graph G(a), which splits each vertex of A in two.

    The random half keeps the name and the arrowheads: it is the value that the treatment would have taken. The
    fixed half, in `fixed(A)`, takes the outgoing arrows: it is the value that is set.

    Source: Richardson and Robins, Single World Intervention Graphs, section 3.3.1 and equation (19).
    """
    split = A & vertices(G)
    return graph(
        nodes(G) | fixed(split),
        lambda u, v: u in (pa(G, v) - split) | fixed(pa(G, v) & split),
        lambda u, v: u in sib(G, v),
    )


def fix(G: Graph, S: Set) -> Graph:
    """The conditional graph in which S is fixed: `swig(G, S)` without the random halves of S.

    Source: the operator φ of Ghassami and Shpitser, Partially Intervenable Causal Models, section 2.1.
    """
    return induced(swig(G, S), vertices(G) - S)
