"""Dynamic regimes: Richardson and Robins, section 5 and Appendix B.3 and B.4."""

from swigsat.logic import *


def past(order, v, measured):
    return before(order, v) & measured


def in_sequence(order, A, L, y):
    return disjoint(A, L, y) and A | L <= before(order, y)


def may_read(order, a, inputs, A, L):
    return inputs <= a | past(order, a, A | L)


def is_dynamic_swig(D, A, assigned, L):
    """D itself is the dynamic SWIG, with the assigned values among its vertices. That covers every regime."""
    return ch(D, A) <= assigned and pa(D, assigned) <= A | assigned | L and not sib(D, assigned)


def condition_i(D, order, a, A, assigned, L, y):
    """The static SWIG is D with the assigned values cut off from their inputs and held fixed."""
    later = (an(D, y) & (A | L | y)) - a
    return dsep(cut_in(D, assigned), a, later, past(order, a, A | L) | assigned)


@claim
def dynamic_swig_is_acyclic(G: Admg, order: Order, a: Vertex, inputs: Set, v: Vertex):
    """If a rule reads only the natural value and what comes before it, the dynamic SWIG has no cycle.

    Source: Richardson and Robins, Definition 24.
    Expected: proved
    """
    assume(inputs <= a | before(order, a))
    D = dynamic_swig(G, a, inputs)
    assert v not in de(D, ch(D, v))


@claim
def constant_rules_give_the_static_swig(G: Admg, A: Set):
    """When no rule reads anything, the dynamic SWIG is the static one.

    Source: Richardson and Robins, sections 5.3.2 and 5.4.
    Expected: proved
    """
    assert dynamic_swig(G, A, set()) == swig(G, A)


@claim
def dashed_edges_can_be_ignored(G: Admg, A: Set, inputs: Set, X: Set, Y: Set, Z: Set):
    """Theorem 31's separations can be read from the dynamic SWIG by taking no path along its dashed edges.

    Source: Richardson and Robins, section 5.6.
    Expected: proved
    """
    assert dsep(dynamic_swig(G, A, inputs), X, Y, Z) == dsep(swig(G, A), X, Y, Z)


@claim
def theorem_31_joint_law(G: Admg, order: Order, A: Set, L: Set, y: Vertex, Z: Set):
    """If each treatment's past separates it from the rest of Z, the extended g-formula gives the law of Z(a),
    natural values of treatment included. This is Theorem 31 without the regime's own densities.

    Source: Richardson and Robins, Theorem 31, by way of Lemmas 57 and 58.
    Expected: tested at 4
    """
    assume(in_sequence(order, A, L, y) and y in Z and Z <= A | L | y)
    assume(all(dsep(swig(G, A), a, Z - a, past(order, a, A | L)) for a in A))
    covariates = Product(P(G, v, given=past(order, v, A | L)) for v in L | y)
    natural = Product(P(G, other(a), given=past(order, a, A | L)) for a in A & Z)
    assert P(G, (Z - A) | other(Z & A), do=A) == Sum(L - Z, covariates * natural)


@claim
def static_criterion_is_enough_for_a_regime(G: Admg, order: Order, A: Set, L: Set, y: Vertex, a: Vertex, inputs: Set):
    """Condition (47) would be enough for a dynamic regime too. The paper says that it is not.

    Source: Richardson and Robins, section 5.6 and Figure 21(ii).
    Expected: refuted at 3
    """
    assume(in_sequence(order, A, L, y) and a in A and may_read(order, a, inputs, A, L))
    assume(g_criterion(G, order, A, L, y))
    assert regime_criterion(dynamic_swig(swig(G, A - a), a, inputs), order, A, L, y)


@claim
def lemma_33_as_printed(G: Admg, order: Order, a: Vertex, L: Set, y: Vertex, inputs: Set):
    """Lemma 33 for one treatment, with (ii) as printed: it conditions on earlier treatments, and on no covariate.

    Source: Richardson and Robins, Lemma 33.
    Expected: refuted at 3
    """
    assume(in_sequence(order, a, L, y) and may_read(order, a, inputs, a, L))
    D = dynamic_swig(G, a, inputs)
    assert regime_criterion(D, order, a, L, y) == dynamic_dsep(cut_out(D, a), a, y, set())


@claim
def lemma_33_as_printed_is_sufficient(G: Admg, order: Order, a: Vertex, L: Set, y: Vertex, inputs: Set):
    """For one treatment, (ii) as printed would at least imply (i).

    Source: Richardson and Robins, Lemma 33.
    Expected: refuted at 3
    """
    assume(in_sequence(order, a, L, y) and may_read(order, a, inputs, a, L))
    D = dynamic_swig(G, a, inputs)
    assume(dynamic_dsep(cut_out(D, a), a, y, set()))
    assert regime_criterion(D, order, a, L, y)


@claim
def lemma_33_with_covariates(D: Admg, order: Order, A: Set, assigned: Set, L: Set, a: Vertex, y: Vertex):
    """Lemma 33 for any regime, with (ii) conditioning on the earlier covariates too, as the proof's set T does.

    Source: Richardson and Robins, Lemma 33 and Appendix B.4.
    Expected: proved
    """
    assume(disjoint(A, assigned, L) and in_sequence(order, A | assigned, L, y) and a in A)
    assume(is_dynamic_swig(D, A, assigned, L))
    perturbed = dsep(cut_out(D, a), a, y, past(order, a, A | assigned | L))
    assert condition_i(D, order, a, A, assigned, L, y) == perturbed


@claim
def lemma_33_for_two_treatments(G: Admg, order: Order, a1: Vertex, a2: Vertex, L: Set, y: Vertex, I1: Set, I2: Set):
    """The same in the standard definitions, for two treatments. The second rule reads the first's assigned value.

    Source: Richardson and Robins, Lemma 33 and Appendix B.4.
    Expected: proved
    """
    A = a1 | a2
    assume(in_sequence(order, A, L, y) and a1 in before(order, a2))
    assume(may_read(order, a1, I1, A, L) and may_read(order, a2, I2, A, L))
    D = dynamic_swig(dynamic_swig(G, a1, I1), a2, I2 | fixed(a1))
    assert regime_criterion(D, order, A, L, y) == perturbed_criterion(D, order, A, L, y)


@claim
def corollary_34(D: Admg, order: Order, A: Set, assigned: Set, L: Set, a: Vertex, y: Vertex):
    """If no rule reads a natural value of treatment, the condition is a separation in the dynamic SWIG itself.

    Source: Richardson and Robins, Corollary 34.
    Expected: proved
    """
    assume(disjoint(A, assigned, L) and in_sequence(order, A | assigned, L, y) and a in A)
    assume(is_dynamic_swig(D, A, assigned, L) and not ch(D, A))
    assert condition_i(D, order, a, A, assigned, L, y) == dsep(D, a, y, past(order, a, A | assigned | L))
