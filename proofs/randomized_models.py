"""The randomized models: Richardson and Robins, Appendix C, with each independence read from the SWIG."""

from swigsat.logic import *


@claim
def proposition_63(G: Admg, order: Order, A: Set, L: Set, Y: Set):
    """An FRCISTG is an RCISTG, and an RCISTG is an RCISTG:Y.

    Source: Richardson and Robins, Proposition 63.
    Expected: proved
    """
    assume(disjoint(A, L, Y))
    assert not frcistg(G, order, A, L | Y) or rcistg(G, order, A, L | Y)
    assert not rcistg(G, order, A, L | Y) or g_criterion(G, order, A, L, Y)


@claim
def lemma_64(G: Admg, order: Order, A: Set, L: Set, dropped: Set):
    """An FRCISTG stays one when some treatments are taken as covariates.

    Source: Richardson and Robins, Lemma 64.
    Expected: proved
    """
    assume(disjoint(A, L) and dropped <= A)
    assume(frcistg(G, order, A, L))
    assert frcistg(G, order, A - dropped, L | dropped)


@claim
def lemma_64_for_rcistg(G: Admg, order: Order, A: Set, L: Set, dropped: Set):
    """Lemma 64 would hold of an RCISTG. The paper says that it does not.

    Source: Richardson and Robins, the remark after Lemma 64.
    Expected: refuted at 2
    """
    assume(disjoint(A, L) and dropped <= A)
    assume(rcistg(G, order, A, L))
    assert rcistg(G, order, A - dropped, L | dropped)


@claim
def lemma_64_for_rcistg_y(G: Admg, order: Order, A: Set, L: Set, Y: Set, dropped: Set):
    """Lemma 64 would hold of an RCISTG:Y. The paper says that it does not.

    Source: Richardson and Robins, the remark after Lemma 64.
    Expected: refuted at 3
    """
    assume(disjoint(A, L, Y) and dropped <= A)
    assume(g_criterion(G, order, A, L, Y))
    assert g_criterion(G, order, A - dropped, L | dropped, Y)


@claim
def lemma_64_for_fewer_variables(G: Dag, order: Order, A: Set, L: Set, hidden: Set):
    """An FRCISTG would stay one when covariates are hidden. The paper says that it need not.

    Source: Richardson and Robins, the remark after Lemma 64.
    Expected: refuted at 3
    """
    assume(disjoint(A, L))
    assume(frcistg(G, order, A, L))
    assert frcistg(G, order, A, L - hidden)


@claim
def theorem_65_a(G: Admg, order: Order, A: Set, L: Set):
    """In an FRCISTG, the extended g-formula gives the joint law of every variable, natural treatments included.

    Source: Richardson and Robins, Theorem 65(a).
    Expected: tested at 4
    """
    assume(disjoint(A, L))
    assume(frcistg(G, order, A, L))
    natural = Product(P(G, other(a), given=before(order, a) & (A | L)) for a in A)
    assert P(G, L | other(A), do=A) == g_formula(G, order, A, set(), L) * natural


def ignores_earlier_treatments(G, order, A, L, v):
    return dsep(swig(G, A), v, before(order, v) & A, before(order, v) & L)


@claim
def theorem_65_b(G: Admg, order: Order, A: Set, L: Set, v: Vertex):
    """In an FRCISTG's SWIG, the earlier covariates separate each variable from the earlier treatments.

    Source: Richardson and Robins, Theorem 65(b), and Lemma 73 in one direction.
    Expected: proved
    """
    assume(disjoint(A, L) and v in A | L)
    assume(frcistg(G, order, A, L))
    assert ignores_earlier_treatments(G, order, A, L, v)


@claim
def lemma_73_converse(G: Admg, order: Order, A: Set, L: Set):
    """If the earlier covariates separate each variable from the earlier treatments, the graph gives an FRCISTG.

    Source: Richardson and Robins, Lemma 73.
    Expected: bounded at 5
    """
    assume(disjoint(A, L))
    assume(all(ignores_earlier_treatments(G, order, A, L, v) for v in A | L))
    assert frcistg(G, order, A, L)


@claim
def theorem_66_a(G: Admg, order: Order, A: Set, L: Set):
    """In an RCISTG, the g-formula gives the joint law of everything but the treatments.

    Source: Richardson and Robins, Theorem 66(a).
    Expected: tested at 4
    """
    assume(disjoint(A, L))
    assume(rcistg(G, order, A, L))
    assert P(G, L, do=A) == g_formula(G, order, A, set(), L)


@claim
def theorem_67(G: Admg, order: Order, A: Set, L: Set, Y: Set):
    """In an RCISTG:Y, the g-formula gives the joint law of the outcomes, wherever they are in the order.

    Source: Richardson and Robins, Theorem 67 with j = 0.
    Expected: tested at 4
    """
    assume(disjoint(A, L, Y))
    assume(g_criterion(G, order, A, L, Y))
    assert P(G, Y, do=A) == g_formula(G, order, A, L, Y)


@claim
def theorem_67_given_the_past(G: Admg, order: Order, A: Set, L: Set, Y: Set, a: Vertex):
    """In an RCISTG:Y, the conditional g-formula gives the later outcomes' law, given a treatment and its past.

    Source: Richardson and Robins, Theorem 67.
    Expected: tested at 4
    """
    assume(disjoint(A, L, Y) and a in A)
    assume(g_criterion(G, order, A, L, Y))
    known = a | (before(order, a) & (A | L | Y))
    rest = Product(P(G, v, given=before(order, v) & (A | L | Y)) for v in (L | Y) - known)
    assert P(G, Y - known, given=known, do=A) == Sum(L - known, rest)


@claim
def lemma_71(G: Dag, order: Order):
    """With every vertex a treatment, a DAG gives an FRCISTG under each of its topological orderings.

    Source: Richardson and Robins, Lemma 71.
    Expected: proved
    """
    assert frcistg(G, order, vertices(G), set())


@claim
def corollary_72(G: Dag, order: Order, A: Set):
    """With nothing hidden, a DAG gives an FRCISTG for any treatments, under each of its topological orderings.

    Source: Richardson and Robins, Corollary 72.
    Expected: proved
    """
    assert frcistg(G, order, A, vertices(G) - A)


@claim
def corollary_72_with_hidden_variables(G: Admg, order: Order, A: Set):
    """With hidden variables too, being an FRCISTG would not depend on the ordering. The paper says that it does.

    Source: Richardson and Robins, the remark after Corollary 72, and Appendix C.4.1.
    Expected: refuted at 2
    """
    assume(frcistg(G, order, A, vertices(G) - A))
    assert all(frcistg(G, another, A, vertices(G) - A) for another in orders(G))
