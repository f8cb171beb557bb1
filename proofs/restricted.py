"""Models in which only some vertices can be set, and the intention-to-treat graph."""

from swigsat.logic import *


def core(G, A, x):
    """A_X: each of x's ancestors in A that the others do not separate from x."""
    above = (A & an(G, x)) - x
    return {a for a in above if not dsep(G, x, a, above - a)}


def label(G, A, x):
    """The treatments in x's minimal label."""
    return {a for a in A if fixed(a) in an(swig(G, A), x)}


@claim
def core_set_is_the_smallest_separator(G: Dag, A: Set, x: Vertex, S: Set):
    """A set of x's intervenable ancestors separates x from the others exactly when it holds A_X, so A_X is unique.

    Source: Ghassami and Shpitser, the definition of A_X in section 2.
    Expected: bounded at 5
    """
    above = (A & an(G, x)) - x
    assume(S <= above)
    assert dsep(G, x, above - S, S) == (core(G, A, x) <= S)


@claim
def core_set_holds_the_minimal_label(G: Admg, A: Set, x: Vertex):
    """Each treatment in x's minimal label is in A_X.

    Source: Ghassami and Shpitser, section 2, against Richardson and Robins, Definition 43.
    Expected: proved
    """
    assert label(G, A, x) <= core(G, A, x)


@claim
def core_set_is_the_minimal_label(G: Dag, A: Set, x: Vertex):
    """A_X, defined by d-separation, is x's minimal label in the SWIG of A.

    Source: Ghassami and Shpitser, section 2, against Richardson and Robins, Definition 43.
    Expected: refuted at 4
    """
    assert core(G, A, x) == label(G, A, x)


@claim
def substitution_reads_only_relevant_treatments(G: Dag, A: Set, B: Set, x: Vertex, c: Vertex):
    """Recursive substitution for X(b) reads only values in B_X: directly, and through each unset member of A_X.
    Causal irrelevance follows by induction along the graph.

    Source: Ghassami and Shpitser, Proposition 1.
    Expected: proved
    """
    assume(B <= A and c in core(G, A, x))
    assert (c if c in B else core(G, B, c)) <= core(G, B, x)


@claim
def causal_irrelevance(G: Admg, B: Set, x: Vertex):
    """X(b) has the distribution of X under B_X alone.

    Source: Ghassami and Shpitser, Proposition 1.
    Expected: tested at 4
    """
    assert P(G, x, do=B) == P(G, x, do=core(G, B, x))


@claim
def consistency_in_distribution(G: Admg, B: Set, C: Set, X: Set):
    """Where C would take the value c anyway, setting it to c changes nothing.

    Source: Ghassami and Shpitser, Proposition 2.
    Expected: tested at 4
    """
    assume(disjoint(B, C) and disjoint(X, C))
    assert P(G, X | C, do=B | C) == P(G, X | C, do=B)


# Below, G generates the counterfactuals and D, which lacks some of its arrows, is the graph that is assumed. The
# Markov properties of D are then assumptions about the counterfactuals, and need not hold.


def has_the_counterfactuals_of(G, D, A):
    return all(label(G, A, v) == label(D, A, v) for v in vertices(G))


def random_parents(D, B, v):
    return pa(D, v) - B


def weak_markov(G, D, B):
    """In the world b, each vertex is independent of its non-descendants given its random parents in D."""
    return all(
        P(G, v, given=vertices(G) - de(swig(D, B), v), do=B) == P(G, v, given=random_parents(D, B, v), do=B)
        for v in vertices(G)
    )


def only_fixed_parents_matter(G, D, B):
    """What Assumption 1 adds to that."""
    return all(
        P(G, v, given=random_parents(D, B, v), do=B)
        == P(G, v, given=random_parents(D, B, v), do=(B & pa(D, v)) | other(B - pa(D, v)))
        for v in vertices(G)
    )


def factorizes(G, D, B):
    return P(G, vertices(G), do=B) == Product(P(G, v, given=random_parents(D, B, v), do=B) for v in vertices(G))


@claim
def local_markov_is_factorization(G: Dag, S: Set, T: Set, B: Set):
    """In one world, the local Markov condition holds exactly when the distribution factorizes.

    Source: Ghassami and Shpitser, Definitions 1 and 2.
    Expected: tested at 3
    """
    D = cut(G, S, T)
    assert weak_markov(G, D, B) == factorizes(G, D, B)


@claim
def markov_for_fewer_interventions(G: Dag, S: Set, T: Set, A: Set, B: Set):
    """Under Assumption 1 for A, the Markov condition holds in the world that sets any part of A.

    Source: Ghassami and Shpitser, Proposition 3.
    Expected: tested at 3
    """
    D = cut(G, S, T)
    assume(B <= A and weak_markov(G, D, A) and only_fixed_parents_matter(G, D, A))
    assert weak_markov(G, D, B) and only_fixed_parents_matter(G, D, B)


@claim
def weak_markov_gives_factorization(G: Dag, a: Vertex, y: Vertex):
    """The local Markov property of Definition 44, with only a intervenable, makes the observed distribution factorize.

    In the counterexample D is a -> M -> y, and p(y(a) | M(a)) depends on a. So Proposition 3 needs all of Assumption 1.

    Source: Ghassami and Shpitser, Remark 1; Richardson and Robins, Proposition 45.
    Expected: refuted at 3
    """
    D = cut(G, a, y)
    assume(has_the_counterfactuals_of(G, D, a) and weak_markov(G, D, a))
    assert factorizes(G, D, set())


@claim
def weak_markov_gives_modularity(G: Dag, a: Vertex, y: Vertex):
    """The local Markov property of Definition 44, with only a intervenable, gives modularity.

    Source: Richardson and Robins, Proposition 46.
    Expected: refuted at 3
    """
    D = cut(G, a, y)
    assume(has_the_counterfactuals_of(G, D, a) and weak_markov(G, D, a))
    assert P(G, y, given=random_parents(D, a, y), do=a) == P(G, y, given=pa(D, y))


@claim
def assumption_1_gives_modularity(G: Dag, S: Set, T: Set, A: Set, B: Set, y: Vertex):
    """With Assumption 1 in place of Definition 44, modularity holds in the world that sets any part of A.

    Source: Richardson and Robins, Proposition 46; Ghassami and Shpitser, proof of Theorem 1.
    Expected: tested at 3
    """
    D = cut(G, S, T)
    assume(B <= A and weak_markov(G, D, A) and only_fixed_parents_matter(G, D, A))
    assert P(G, y, given=random_parents(D, B, y), do=B) == P(G, y, given=pa(D, y))


# Below, G is an intention-to-treat graph with treatments A, whose parents are their intentions. The indicators are
# left out, since each is a constant in any one regime.


def is_itt(G, A):
    intentions = pa(G, A)
    return disjoint(A, intentions) and not sib(G, A) and all(len(pa(G, a)) == 1 and ch(G, pa(G, a)) == a for a in A)


def observed_graph(G, A):
    """Each treatment merges with its intention."""
    return graph(vertices(G) - A, lambda u, v: u in pa(G, v | (pa(G, v) & A)), lambda u, v: u in sib(G, v))


@claim
def itt_markov_condition(G: Dag, A: Set, B: Set, x: Vertex, y: Vertex, Z: Set):
    """Under the regime that sets B, the intention-to-treat graph has the separations of the SWIG. A treatment that is
    not set equals its intention, so whoever is given one is given both.

    Source: Ghassami and Shpitser, Lemma 1, Markov condition.
    Expected: bounded at 4
    """
    assume(is_itt(G, A) and B <= A and disjoint(x, y, Z, A))
    split = swig(observed_graph(G, A), pa(G, B))
    assert dsep(split, x, y, Z) == dsep(cut_in(G, B), x, y, Z | (ch(G, Z) & A) | B)


@claim
def itt_markov_condition_for_a_set_value(G: Dag, A: Set, B: Set, x: Vertex, b: Vertex, Z: Set):
    """Likewise, a treatment that is set is separated from what its fixed half is separated from in the SWIG.

    Source: Ghassami and Shpitser, Lemma 1, Markov condition.
    Expected: bounded at 4
    """
    assume(is_itt(G, A) and B <= A and b in B and disjoint(x, Z, A))
    split = swig(observed_graph(G, A), pa(G, B))
    assert dsep(split, x, fixed(pa(G, b)), Z) == dsep(cut_in(G, B), x, b, (Z | (ch(G, Z) & A) | B) - b)


@claim
def itt_causal_irrelevance(G: Admg, A: Set, B: Set, v: Vertex):
    """Under the regime that sets B, a variable depends only on the treatments with a directed path to it.

    Source: Ghassami and Shpitser, Lemma 1, causal irrelevance.
    Expected: tested at 4
    """
    assume(is_itt(G, A) and B <= A and v not in A)
    reaching = B & an(cut_in(G, B), v)
    assert pa(G, reaching) == label(observed_graph(G, A), pa(G, B), v)
    assert P(G, v, do=B) == P(G, v, do=reaching)
