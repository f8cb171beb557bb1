"""SWIGs: their labels, factorization and modularity."""

from swigsat.logic import *


def label(G, A, S):
    """The fixed halves in the labels of S."""
    return an(swig(G, A), S) & fixed(A)


def given_parents(G, A, S):
    """The extended g-formula density of S: each vertex given its parents, with the parents in A at a′."""
    return Product(P(G, v, given=(pa(G, v) - A) | other(pa(G, v) & A)) for v in S)


@claim
def proposition_4(G: Admg, A: Set, a: Vertex, y: Vertex):
    """A node is labelled with a fixed half exactly when it descends from it.

    Source: Richardson and Robins, Proposition 4.
    Expected: proved
    """
    assume(a in A)
    assert (y in de(swig(G, A), fixed(a))) == (fixed(a) in label(G, A, y))


@claim
def proposition_5(G: Admg, A: Set):
    """A SWIG has the random vertices of its graph.

    Source: Richardson and Robins, Proposition 5.
    Expected: proved
    """
    assert vertices(swig(G, A)) == vertices(G)


@claim
def proposition_6(G: Admg, A: Set, x: Vertex, y: Vertex):
    """Each arrow of the graph leaves exactly one half of its tail in the SWIG.

    Source: Richardson and Robins, Proposition 6 and (19).
    Expected: proved
    """
    kept, other_half = (fixed(x), x) if x in A else (x, fixed(x))
    assert (x in pa(G, y)) == (kept in pa(swig(G, A), y)) and other_half not in pa(swig(G, A), y)


@claim
def proposition_7(G: Admg, A: Set, y: Vertex):
    """The random parents of a node are its parents that are not treatments.

    Source: Richardson and Robins, Proposition 7.
    Expected: proved
    """
    assert pa(swig(G, A), y) & vertices(G) == pa(G, y) - A


@claim
def proposition_8(G: Admg, A: Set, x: Vertex, y: Vertex):
    """Labels grow along directed paths.

    Source: Richardson and Robins, Proposition 8.
    Expected: proved
    """
    assume(x in an(swig(G, A), y))
    assert label(G, A, x) <= label(G, A, y)


@claim
def proposition_9(G: Admg, A: Set, a: Vertex, v: Vertex):
    """A treatment in v's label has a directed path to v through no other treatment.

    Source: Richardson and Robins, Proposition 9.
    Expected: proved
    """
    assume(fixed(a) in label(G, A, v))
    assert a in an(cut_out(G, A - a), v) - v


@claim
def labels_are_enough(G: Dag, A: Set, y: Vertex):
    """A node's distribution depends only on the treatments in its label.

    Source: Richardson and Robins, section 3.4 and (20).
    Expected: tested at 4
    """
    assert P(G, y, do=A) == P(G, y, do={a for a in A if fixed(a) in label(G, A, y)})


@claim
def proposition_11(G: Dag, A: Set):
    """The counterfactuals of one world factorize according to its SWIG.

    Source: Richardson and Robins, Proposition 11 and Definition 10.
    Expected: tested at 4
    """
    factors = Product(P(G, v, given=pa(G, v) - A, do=other(A)) for v in vertices(G))
    assert P(G, vertices(G), do=other(A)) == factors


@claim
def theorem_12(G: Admg, A: Set, B: Set, C: Set, D: Set):
    """Separation in a SWIG implies independence of the counterfactuals.

    Source: Richardson and Robins, Theorem 12 and (24).
    Expected: tested at 3
    """
    assume(disjoint(B, C, D) and dsep(swig(G, A), B, C, D))
    assert P(G, B, given=C | D, do=other(A)) == P(G, B, given=D, do=other(A))


@claim
def proposition_13(G: Admg, A: Set, B: Set, C: Set, D: Set):
    """Conditioning on the fixed halves opens no path.

    Source: Richardson and Robins, Proposition 13.
    Expected: proved
    """
    assume(dsep(swig(G, A), B, C, D))
    assert dsep(swig(G, A), B, C, D | fixed(A))


@claim
def proposition_14(G: Admg, A: Set, B: Set, C: Set, D: Set):
    """Conditioning on the fixed halves is the same as removing them.

    Source: Richardson and Robins, Proposition 14.
    Expected: proved
    """
    S = swig(G, A)
    random_part = graph(vertices(S), lambda u, v: u in pa(S, v), lambda u, v: u in sib(S, v))
    assert dsep(S, B, C, D | fixed(A)) == dsep(random_part, B, C, D)


@claim
def proposition_16(G: Dag, A: Set, y: Vertex):
    """Modularity: a node given its random parents is distributed as its vertex given all its parents.

    Source: Richardson and Robins, Proposition 16 and Definition 15.
    Expected: tested at 4
    """
    assert P(G, y, given=pa(G, y) - A, do=other(A)) == given_parents(G, A, y)


@claim
def proposition_17(G: Dag, A: Set):
    """The counterfactuals of one world, natural treatments included, have the extended g-formula density.

    Source: Richardson and Robins, Proposition 17 and (37).
    Expected: tested at 4
    """
    assert P(G, vertices(G), do=other(A)) == given_parents(G, A, vertices(G))


@claim
def corollary_18(G: Dag, A: Set):
    """The truncated factorization gives the effect on all other vertices.

    Source: Richardson and Robins, Corollary 18 and (38).
    Expected: tested at 4
    """
    assert P(G, vertices(G) - A, do=other(A)) == given_parents(G, A, vertices(G) - A)


@claim
def lemma_49(G: Admg, A: Set, W: Set):
    """Where the treatments take the values set, counterfactual and observed probabilities agree.

    Source: Richardson and Robins, Lemma 49.
    Expected: tested at 4
    """
    assume(disjoint(A, W))
    assert P(G, W | A, do=A) == P(G, W | A)


@claim
def lemma_50(G: Dag, A: Set, t: Vertex):
    """Factorization and modularity survive the removal of a childless vertex.

    Source: Richardson and Robins, Lemma 50.
    Expected: tested at 4
    """
    assume(not ch(G, t))
    assert P(G, vertices(G) - t, do=other(A)) == given_parents(G, A, vertices(G) - t)


@claim
def counterfactual_adjustment(G: Admg, x: Vertex, y: Vertex, L: Set):
    """If the SWIG separates X from Y(x) given L, and L carries no label, the adjustment formula is right.

    Source: Richardson and Robins, section 2 and Figures 5 to 7.
    Expected: tested at 4
    """
    assume(disjoint(x, y, L) and dsep(swig(G, x), x, y, L) and not label(G, x, L))
    assert P(G, y, do=x) == Sum(L, P(G, y, given=x | L) * P(G, L))
