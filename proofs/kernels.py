"""Kernels, the generalized po-calculus, and identification by fixing."""

from swigsat.logic import *


def blanket(K, v):
    """The random part of v's Markov blanket."""
    return ((dis(K, v) | pa(K, dis(K, v))) & vertices(K)) - v


def can_fix(G, M):
    return reachable(G, vertices(G) - M)


@claim
def fixing_graphs_in_any_order(G: Admg, M: Set, v: Vertex):
    """Fixing M and then v gives the graph that fixes both at once, so every valid sequence gives one graph.

    Source: Ghassami and Shpitser, section 2.1, after Definition 4.
    Expected: proved
    """
    assume(v not in M)
    assert fix(fix(G, M), v) == fix(G, M | v)


@claim
def fixing_kernels_in_any_order(G: Admg, M: Set, v: Vertex):
    """Dividing the kernel of M by v given its Markov blanket gives one kernel for the set M and v. By induction, every
    valid sequence gives that kernel.

    The search evaluates `fix=` as an intervention, with no order in it. The division is written out here, so this is
    what justifies that reading.

    Source: Ghassami and Shpitser, section 2.1, after Definition 4.
    Expected: tested at 4
    """
    K = fix(G, M)
    assume(v not in M and can_fix(G, M) and fixable(K, v))
    assert P(G, vertices(K) - v, fix=M | v) == P(G, vertices(K), fix=M) / P(G, v, given=blanket(K, v), fix=M)


@claim
def fixing_kernels_of_a_swig(G: Admg, B: Set, M: Set, v: Vertex):
    """The same holds in the SWIG of any set, whether or not the vertices fixed are among those set.

    Source: Ghassami and Shpitser, section 2.1 and Corollary 1.
    Expected: tested at 3
    """
    K = fix(swig(G, B), M)
    assume(v not in M and can_fix(swig(G, B), M) and fixable(K, v))
    divisor = P(G, v, given=blanket(K, v), do=B, fix=M)
    assert P(G, vertices(K) - v, do=B, fix=M | v) == P(G, vertices(K), do=B, fix=M) / divisor


@claim
def dividing_without_fixability(G: Admg, v: Vertex):
    """Dividing by v given its Markov blanket sets v, whether or not v is fixable.

    Source: Ghassami and Shpitser, Remark 3.
    Expected: refuted at 2
    """
    assert P(G, vertices(G) - v, do=v) == P(G, vertices(G)) / P(G, v, given=blanket(G, v))


@claim
def margins_are_nested_markov(G: Dag, H: Set, B: Set, M: Set, x: Vertex, y: Vertex, Z: Set):
    """A separation in the latent projection of a SWIG, after fixing, is an independence in the kernel of the margin.

    Source: Ghassami and Shpitser, Proposition 4.
    Expected: tested at 3
    """
    shown = project(swig(G, B), H)
    assume(disjoint(H, M, x, y, Z) and disjoint(H, B) and can_fix(shown, M))
    assume(dsep(fix(shown, M), x, y, Z))
    assert P(G, x, given=y | Z, do=B, fix=M) == P(G, x, given=Z, do=B, fix=M)


@claim
def verma_constraints_hold(G: Admg, B: Set, M: Set, m: Vertex, Y: Set, Z: Set):
    """In any SWIG, a kernel does not depend on the value of a fixed vertex from which it is separated.

    Source: Ghassami and Shpitser, Corollary 1.
    Expected: tested at 3
    """
    assume(disjoint(M, Y, Z) and m in M - B and can_fix(swig(G, B), M))
    assume(dsep(fix(swig(G, B), M), Y, fixed(m), Z))
    assert P(G, Y, given=Z, do=B, fix=M) == P(G, Y, given=Z, do=B, fix=(M - m) | other(m))


@claim
def generalized_rule_1(G: Admg, B: Set, M: Set, Y: Set, Z: Set, W: Set):
    """In a kernel, a variable that is separated from the outcomes can be dropped from what is given.

    Source: Ghassami and Shpitser, Proposition 5, Rule 1, and Definitions 3 and 4.
    Expected: tested at 3
    """
    assume(disjoint(M, Y, Z, W) and can_fix(swig(G, B), M))
    assume(dsep(fix(swig(G, B), M), Y, Z, W))
    assert P(G, Y, given=Z | W, do=B, fix=M) == P(G, Y, given=W, do=B, fix=M)


@claim
def generalized_rule_2(G: Admg, B: Set, C: Set, M: Set, Y: Set, W: Set):
    """In a kernel, setting C is the same as observing it, if its random halves are separated from the outcomes.

    Source: Ghassami and Shpitser, Proposition 5, Rule 2.
    Expected: tested at 3
    """
    assume(disjoint(M, Y, C, W) and disjoint(B, C) and can_fix(swig(G, B), M))
    assume(dsep(fix(swig(G, B | C), M), Y, C, W))
    assert P(G, Y, given=W, do=B | C, fix=M) == P(G, Y, given=W | C, do=B, fix=M)


@claim
def generalized_rule_3(G: Admg, B: Set, C: Set, M: Set, Y: Set):
    """In a kernel, setting C changes nothing if its fixed halves are separated from the outcomes.

    Source: Ghassami and Shpitser, Proposition 5, Rule 3.
    Expected: tested at 3
    """
    assume(disjoint(M, Y) and disjoint(B, C) and can_fix(swig(G, B), M))
    assume(dsep(fix(swig(G, B | C), M), Y, fixed(C), set()))
    assert P(G, Y, do=B | C, fix=M) == P(G, Y, do=B, fix=M)


@claim
def g_formula_without_confounders(G: Dag, B: Set, Y: Set):
    """Without hidden causes, an effect is a sum of products of each ancestor in the SWIG given its parents.

    Source: Ghassami and Shpitser, Theorem 1.
    Expected: tested at 4
    """
    assume(disjoint(B, Y))
    relevant = an(swig(G, B), Y) & vertices(G)
    assert P(G, Y, do=B) == Sum(relevant - Y, Product(P(G, x, given=pa(G, x)) for x in relevant))


@claim
def effect_is_a_product_of_kernels(G: Admg, order: Order, B: Set, Y: Set):
    """If Y is ancestral in the SWIG and its districts are reachable, the effect is the product of their kernels.

    That each kernel is a function of the observed distribution is `fixing_kernels_in_any_order`.

    Source: Ghassami and Shpitser, Theorem 2.
    Expected: tested at 4
    """

    def district(y):
        return dis(induced(G, Y), y)

    assume(disjoint(B, Y) and an(swig(G, B), Y) & vertices(G) == Y)
    assume(all(reachable(G, district(y)) for y in Y))
    firsts = {y for y in Y if not district(y) & before(order, y)}
    assert P(G, Y, do=B) == Product(P(G, district(y), fix=vertices(G) - district(y)) for y in firsts)
