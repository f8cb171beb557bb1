"""Separation in DAGs and ADMGs."""

from swigsat.logic import *


@claim
def symmetry(G: Dag, X: Set, Y: Set, Z: Set):
    """Separation is symmetric.

    Source: Textbook, a graphoid axiom.
    Expected: proved
    """
    assume(disjoint(X, Y, Z))
    assume(dsep(G, X, Y, Z))
    assert dsep(G, Y, X, Z)


@claim
def weak_union(G: Admg, X: Set, Y: Set, W: Set, Z: Set):
    """If X is separated from Y and W, then it is separated from Y given W too.

    Source: Textbook, a graphoid axiom.
    Expected: proved
    """
    assume(disjoint(X, Y, W, Z))
    assume(dsep(G, X, Y | W, Z))
    assert dsep(G, X, Y, Z | W)


@claim
def contraction(G: Dag, X: Set, Y: Set, W: Set, Z: Set):
    """If X is separated from Y, and from W given Y, then it is separated from both.

    Source: Textbook, a graphoid axiom.
    Expected: proved
    """
    assume(disjoint(X, Y, W, Z))
    assume(dsep(G, X, Y, Z) and dsep(G, X, W, Y | Z))
    assert dsep(G, X, Y | W, Z)


@claim
def weak_transitivity(G: Dag, X: Set, Y: Set, w: Vertex, Z: Set):
    """If X and Y are separated both with and without w, then w is separated from one of them.

    Source: Textbook.
    Expected: proved
    """
    assume(disjoint(X, Y, w, Z))
    assume(dsep(G, X, Y, Z) and dsep(G, X, Y, Z | w))
    assert dsep(G, X, w, Z) or dsep(G, w, Y, Z)


@claim
def ancestral_separator(G: Dag, X: Set, Y: Set, Z: Set):
    """If anything separates X from Y, their ancestors do.

    Source: Textbook.
    Expected: proved
    """
    assume(disjoint(X, Y, Z))
    assume(dsep(G, X, Y, Z))
    assert dsep(G, X, Y, an(G, X | Y) - X - Y)


def morally_separated(G, X, Y, Z):
    H = induced(G, an(G, X | Y | Z))
    reached = least(lambda R: X | ((pa(H, R) | ch(H, R) | pa(H, ch(H, R))) - Z))
    return not reached & Y


@claim
def moralization(G: Dag, X: Set, Y: Set, Z: Set):
    """d-separation is separation in the moral graph of the ancestors.

    Source: Lauritzen, Dawid, Larsen and Leimer (1990).
    Expected: proved
    """
    assume(disjoint(X, Y, Z))
    assert dsep(G, X, Y, Z) == morally_separated(G, X, Y, Z)


@claim
def local_markov(G: Dag, v: Vertex):
    """A vertex is separated from its other non-descendants by its parents.

    Source: Textbook.
    Expected: proved
    """
    assert dsep(G, v, vertices(G) - de(G, v) - pa(G, v), pa(G, v))


@claim
def projection_keeps_separation(G: Dag, H: Set, X: Set, Y: Set, Z: Set):
    """A latent projection has the same separations among the vertices that it keeps.

    Source: Ghassami and Shpitser, section 2.1.
    Expected: proved
    """
    assume(disjoint(H, X, Y, Z))
    assert dsep(G, X, Y, Z) == dsep(project(G, H), X, Y, Z)


@claim
def more_conditioning_never_hurts(G: Dag, x: Vertex, y: Vertex, Z: Set, W: Set):
    """Conditioning on more keeps two vertices separated.

    Source: A common mistake.
    Expected: refuted at 3
    """
    assume(disjoint(x, y, Z, W))
    assume(dsep(G, x, y, Z))
    assert dsep(G, x, y, Z | W)


@claim
def parents_separate_in_mixed_graphs(G: Admg, x: Vertex, y: Vertex, Z: Set):
    """If anything separates two vertices of an ADMG, their parents do.

    Source: A common mistake.
    Expected: refuted at 4
    """
    assume(disjoint(x, y, Z))
    assume(dsep(G, x, y, Z))
    assert dsep(G, x, y, pa(G, x | y))


@claim
def hidden_parent_gives_a_sibling(G: Dag, v: Vertex, H: Set):
    """A vertex with a hidden parent has a sibling in the latent projection.

    Source: A common mistake.
    Expected: refuted at 2
    """
    assume(v not in H and pa(G, v) & H)
    assert sib(project(G, H), v)


@claim
def composition(G: Admg, X: Set, Y: Set, W: Set, Z: Set):
    """X is separated from Y and W together exactly when it is separated from each.

    Source: Richardson and Robins, section 6, on the composition axiom.
    Expected: proved
    """
    assert dsep(G, X, Y | W, Z) == (dsep(G, X, Y, Z) and dsep(G, X, W, Z))


@claim
def intersection(G: Admg, X: Set, Y: Set, W: Set, Z: Set):
    """If X is separated from Y given W, and from W given Y, then it is separated from both.

    Source: Textbook, a graphoid axiom.
    Expected: proved
    """
    assume(disjoint(X, Y, W, Z))
    assume(dsep(G, X, Y, Z | W) and dsep(G, X, W, Z | Y))
    assert dsep(G, X, Y | W, Z)


@claim
def global_markov(G: Dag, X: Set, Y: Set, Z: Set):
    """Separation implies independence.

    Source: Richardson and Robins, Theorem 48.
    Expected: tested at 4
    """
    assume(disjoint(X, Y, Z) and dsep(G, X, Y, Z))
    assert P(G, X, given=Y | Z) == P(G, X, given=Z)
