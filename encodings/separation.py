"""d-separation, m-separation, and both in graphs with fixed halves."""

from swigsat.logic import *


def _connected(G: Graph, X: Set, Z: Set, inner: Set) -> Set:
    """The ends of the walks from X that are open given Z and pass only through `inner`.

    A walk is open if its colliders are in Z and its other vertices are not. It may go down to Z and come back,
    so a collider with a descendant in Z needs no rule of its own. U holds the vertices that a walk can leave
    against an arrowhead, and D those that it can leave along an arrow.
    """

    def by_arrowhead(U, D):
        # This holds U too, which opens nothing: where a vertex of U is outside Z, it is in D already.
        return ch(G, D) | with_sib(G, U)

    start = X - Z
    U, D = least(
        lambda U, D: (
            start | (inner & ((pa(G, U) - Z) | (by_arrowhead(U, D) & Z))),
            start | (inner & ((pa(G, U) | by_arrowhead(U, D)) - Z)),
        )
    )
    return (pa(G, U) | by_arrowhead(U, D)) - Z


def dsep(G: Graph, X: Set, Y: Set, Z: Set) -> bool:
    """Whether Z blocks every path between X − Z and Y − Z: d-separation, or m-separation if G has ↔ edges.

    A path is blocked by a non-collider in Z, or by a collider with no descendant in Z. A fixed half is a
    constant, so it can only end a path.

    Source: Richardson and Robins, Single World Intervention Graphs, section 3.5.2 and Appendix A.2.
    """
    return not _connected(G, X, Z, vertices(G)) & Y
