"""Further facts about fixing, orderings and separators."""

from swigsat.logic import *


@claim
def districts_are_intrinsic(G: Admg, v: Vertex):
    """Every district is intrinsic.

    Source: Textbook.
    Expected: proved
    """
    assert intrinsic(G, dis(G, v))


@claim
def reachability_is_transitive(G: Admg, R: Set, S: Set):
    """What is reachable from a reachable set is reachable.

    Source: Textbook.
    Expected: proved
    """
    assume(S <= R and reachable(G, R) and reachable(fix(G, vertices(G) - R), S))
    assert reachable(G, S)


@claim
def fixing_keeps_sets_reachable(G: Admg, S: Set, M: Set):
    """A reachable set stays reachable after anything is fixed.

    Source: Textbook.
    Expected: proved
    """
    assume(reachable(G, S))
    assert reachable(fix(G, M), S - M)


@claim
def something_is_fixable(G: Admg, S: Set):
    """A reachable set that is not everything leaves some fixable vertex outside.

    Source: Ghassami and Shpitser, the definition of a fixable set in section 2.1.
    Expected: proved
    """
    assume(reachable(G, S) and S != vertices(G))
    assert any(fixable(G, v) for v in vertices(G) - S)


@claim
def ancestors_within_a_reachable_set(G: Admg, R: Set, S: Set):
    """The ancestors of some vertices within a reachable set are reachable.

    Source: Textbook.
    Expected: proved
    """
    assume(S <= R and reachable(G, R))
    assert reachable(G, an(induced(G, R), S))


@claim
def child_test_suffices_for_one_outcome(G: Admg, a: Vertex, y: Vertex):
    """The effect on y is identified if no child of a is in its district among the ancestors of y.

    Source: Tian and Pearl (2002).
    Expected: proved
    """
    H = induced(G, an(G, y))
    assume(a != y and not dis(H, a) & ch(H, a))
    assert identified(G, a, y)


@claim
def ordered_local_markov(G: Admg, order: Order, v: Vertex):
    """A vertex is separated from its past by its Markov blanket in that past.

    Source: Textbook.
    Expected: proved
    """
    past = before(order, v)
    district = dis(induced(G, past | v), v)
    assert dsep(G, v, past, (district | pa(G, district)) - v)


@claim
def initial_segments_are_reachable(G: Admg, order: Order, v: Vertex):
    """What comes before a vertex in a topological order is reachable.

    Source: Textbook.
    Expected: proved
    """
    assert reachable(G, before(order, v))


@claim
def whole_past_meets_the_g_criterion(G: Dag, order: Order, A: Set, Y: Set):
    """With nothing hidden, condition (47) holds when every other vertex is a covariate.

    Source: Richardson and Robins, section 4.1.1, after Definition 21.
    Expected: proved
    """
    assume(disjoint(A, Y))
    assert g_criterion(G, order, A, vertices(G) - A - Y, Y)


@claim
def separators_shrink_to_ancestors(G: Admg, X: Set, Y: Set, Z: Set):
    """The members of a separator that are ancestors of X or Y are a separator too.

    Source: Textbook.
    Expected: proved
    """
    assume(disjoint(X, Y, Z) and dsep(G, X, Y, Z))
    assert dsep(G, X, Y, Z & an(G, X | Y))


@claim
def minimal_separators_are_ancestors(G: Admg, X: Set, Y: Set, Z: Set):
    """A separator with no smaller one inside it holds only ancestors of X and Y.

    Source: Textbook.
    Expected: proved
    """
    assume(disjoint(X, Y, Z) and dsep(G, X, Y, Z))
    assume(all(W == Z for W in subsets(Z) if dsep(G, X, Y, W)))
    assert Z <= an(G, X | Y)


@claim
def non_adjacent_vertices_are_separable(G: Dag, x: Vertex, y: Vertex):
    """Two vertices of a DAG can be separated exactly when they are not adjacent.

    Source: Textbook.
    Expected: proved
    """
    assume(x != y)
    separable = any(dsep(G, x, y, Z) for Z in subsets(vertices(G) - x - y))
    assert separable == (x not in pa(G, y) | ch(G, y))
