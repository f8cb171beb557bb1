"""The general g-formula, and the lemmas behind it."""

from swigsat.logic import *


def in_order(order, A, L, a, y):
    """a is one of the treatments, and the outcome comes after all treatments and covariates."""
    return disjoint(A, L, y) and a in A and A | L <= before(order, y)


def from_then_on(G, order, A, L, a, y):
    """The g-formula given the history before treatment a: b(y | l) of (42)."""
    ahead = L - before(order, a)
    return Sum(ahead, Product(P(G, v, given=before(order, v) & (A | L)) for v in ahead | y))


def hidden_history(G, order, A, L, a):
    return before(order, a) - A - L


@claim
def theorem_22_given_any_history(G: Admg, order: Order, A: Set, L: Set, a: Vertex, y: Vertex):
    """Under condition (47), the g-formula gives the effect given the history before any treatment.

    Source: Richardson and Robins, Theorem 22 and (44); Theorem 56.
    Expected: tested at 4
    """
    assume(in_order(order, A, L, a, y) and g_criterion(G, order, A, L, y))
    assert P(G, y, given=before(order, a) & (A | L), do=A) == from_then_on(G, order, A, L, a, y)


@claim
def theorem_22_only_if(G: Admg, order: Order, A: Set, L: Set, y: Vertex):
    """If the g-formula gives the effect given every history, in every model, then condition (47) holds.

    Source: Richardson and Robins, Theorem 22, the converse; Theorem 56.
    Expected: tested at 4
    """
    assume(disjoint(A, L, y) and A | L <= before(order, y))
    assume(all(P(G, y, given=before(order, a) & (A | L), do=A) == from_then_on(G, order, A, L, a, y) for a in A))
    assert g_criterion(G, order, A, L, y)


@claim
def lemma_51(G: Admg, order: Order, A: Set, L: Set, a: Vertex, b: Vertex, y: Vertex):
    """The g-formula given a shorter history averages that given a longer one.

    Source: Richardson and Robins, Lemma 51 and (111).
    Expected: tested at 4
    """
    assume(in_order(order, A, L, a, y) and b in A and a in before(order, b))
    between = L & before(order, b) - before(order, a)
    weights = Product(P(G, v, given=before(order, v) & (A | L)) for v in between)
    assert from_then_on(G, order, A, L, a, y) == Sum(between, from_then_on(G, order, A, L, b, y) * weights)


@claim
def lemma_52(G: Dag, order: Order, A: Set, L: Set, a: Vertex, y: Vertex):
    """In the SWIG, the outcome is separated from the treatments so far by all else that came before, hidden or not.

    Source: Richardson and Robins, Lemma 52 and (112).
    Expected: proved
    """
    assume(in_order(order, A, L, a, y))
    assert dsep(swig(G, A), y, A & (before(order, a) | a), before(order, a) - A)


@claim
def lemma_53(G: Dag, order: Order, A: Set, L: Set, a: Vertex, y: Vertex):
    """With the hidden variables among the covariates, the g-formula gives the effect given any history.

    Source: Richardson and Robins, Lemma 53.
    Expected: tested at 4
    """
    assume(in_order(order, A, L, a, y) and A | L == before(order, y))
    assert P(G, y, given=before(order, a) & L, do=A) == from_then_on(G, order, A, L, a, y)


@claim
def lemma_54(G: Dag, order: Order, A: Set, L: Set, a: Vertex, y: Vertex):
    """Where a treatment is separated from the outcome, the full g-formula averages alike over the
    hidden history, with that treatment given or not.

    Source: Richardson and Robins, Lemma 54 and (113).
    Expected: tested at 4
    """
    past, H = before(order, a) & (A | L), hidden_history(G, order, A, L, a)
    assume(in_order(order, A, L, a, y) and dsep(swig(G, A), a, y, past))
    full = from_then_on(G, order, A, before(order, y) - A, a, y)
    assert Sum(H, full * P(G, H, given=past | a)) == Sum(H, full * P(G, H, given=past))


@claim
def lemma_55(G: Dag, order: Order, A: Set, L: Set, a: Vertex, y: Vertex):
    """Under condition (47), the full g-formula collapses over the hidden history to the observed one.

    Source: Richardson and Robins, Lemma 55 and (114).
    Expected: tested at 4
    """
    past, H = before(order, a) & (A | L), hidden_history(G, order, A, L, a)
    assume(in_order(order, A, L, a, y) and g_criterion(G, order, A, L, y))
    full = from_then_on(G, order, A, before(order, y) - A, a, y)
    assert Sum(H, full * P(G, H, given=past)) == from_then_on(G, order, A, L, a, y)
