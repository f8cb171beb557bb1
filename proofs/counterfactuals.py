"""What FFRCISTG and NPSEM-IE imply, where they differ, and where graphical methods for them fail."""

from swigsat.logic import *


@claim
def swig_separation_is_complete(G: Dag, A: Set, x: Vertex, y: Vertex, Z: Set):
    """If a path is open in a SWIG, some distribution with independent errors makes its ends dependent.

    Source: Richardson and Robins, Theorem 19 and Corollary 20.
    Expected: tested at 4
    """
    assume(disjoint(x, y, Z))
    assume(not dsep(swig(G, A), x, y, Z))
    assert not independent(G, NPSEM_IE, at(x, A), at(y, A), at(Z, A))


@claim
def swig_separation_is_complete_with_hidden_causes(G: Admg, A: Set, x: Vertex, y: Vertex, Z: Set):
    """The same holds with hidden common causes.

    Source: Richardson and Robins, Theorem 19 and Corollary 20.
    Expected: tested at 3
    """
    assume(disjoint(x, y, Z))
    assume(not dsep(swig(G, A), x, y, Z))
    assert not independent(G, NPSEM_IE, at(x, A), at(y, A), at(Z, A))


@claim
def one_step_counterfactuals_of_one_world_are_independent(G: Dag, S: Set):
    """With every vertex set, each part of the one-step counterfactuals is independent of the rest under FFRCISTG.

    Source: Richardson and Robins, Definition 2 and (17).
    Expected: tested at 4
    """
    V = vertices(G)
    assert independent(G, FFRCISTG, at(S, V), at(V - S, V))


@claim
def independent_errors_hold_across_worlds(G: Dag, S: Set):
    """Under NPSEM-IE, the one-step counterfactuals of different vertices are independent even in different worlds.

    Source: Richardson and Robins, Definition 3 and (18).
    Expected: tested at 4
    """
    V = vertices(G)
    assert independent(G, NPSEM_IE, at(S, V) | at(S, other(V)), at(V - S, V) | at(V - S, other(V)))


@claim
def npsem_ie_is_a_submodel(G: Dag, A: Set, x: Vertex, y: Vertex, Z: Set):
    """What FFRCISTG implies about two worlds, NPSEM-IE implies.

    Source: Richardson and Robins, section 3.2.
    Expected: tested at 3
    """
    assume(independent(G, FFRCISTG, at(x, A), at(y, other(A)), Z))
    assert independent(G, NPSEM_IE, at(x, A), at(y, other(A)), Z)


@claim
def the_models_agree(G: Dag, A: Set, X: Set, Y: Set, Z: Set):
    """FFRCISTG implies whatever NPSEM-IE does. The smallest graph on which they differ is one arrow.

    Source: Richardson and Robins, section 6 and Table 2.
    Expected: refuted at 2
    """
    assume(independent(G, NPSEM_IE, X, at(Y, A) | at(Y, other(A)), Z))
    assert independent(G, FFRCISTG, X, at(Y, A) | at(Y, other(A)), Z)


@claim
def the_models_agree_on_pairs(G: Dag, A: Set, x: Vertex, y: Vertex):
    """The two models make the same pairs of counterfactuals independent.

    Source: Richardson and Robins, section 3.2.1.
    Expected: refuted at 3
    """
    assume(independent(G, NPSEM_IE, at(x, A), at(y, other(A))))
    assert independent(G, FFRCISTG, at(x, A), at(y, other(A)))


@claim
def ffrcistg_obeys_composition(G: Dag, A: Set, x: Vertex, y: Vertex):
    """Under FFRCISTG, what is independent of each of two counterfactuals is independent of the pair.

    Source: Richardson and Robins, section 6.
    Expected: refuted at 2
    """
    assume(independent(G, FFRCISTG, x, at(y, A)) and independent(G, FFRCISTG, x, at(y, other(A))))
    assert independent(G, FFRCISTG, x, at(y, A) | at(y, other(A)))


def causes(G, a, y, Z):
    return disjoint(a, y, Z) and y in de(G, a)


@claim
def ignorability_gives_the_backdoor_under_npsem_ie(G: Dag, a: Vertex, y: Vertex, Z: Set):
    """If A causes Y, and NPSEM-IE makes Y(a) independent of A given Z, then Z meets the back-door criterion.

    Source: Richardson and Robins, section 6.1.2 and (75).
    Expected: refuted at 3
    """
    assume(causes(G, a, y, Z))
    assume(independent(G, NPSEM_IE, at(y, a), a, Z))
    assert backdoor(G, a, y, Z)


@claim
def ignorability_gives_the_backdoor_under_ffrcistg(G: Admg, a: Vertex, y: Vertex, Z: Set):
    """If A causes Y, and FFRCISTG makes Y(a) independent of A given Z, then Z meets the back-door criterion.

    Source: Richardson and Robins, sections 2 and 6.1.2.
    Expected: tested at 4
    """
    assume(causes(G, a, y, Z))
    assume(independent(G, FFRCISTG, at(y, a), a, Z))
    assert backdoor(G, a, y, Z)


@claim
def ignorability_gives_the_effect_on_the_treated(G: Admg, a: Vertex, y: Vertex, Z: Set):
    """If FFRCISTG makes Y(a) independent of A given Z, then p(Y(a) | A = a′) is a sum over Z among those with a′.

    Source: Richardson and Robins, section 2 and footnote 8.
    Expected: tested at 3
    """
    assume(disjoint(a, y, Z))
    assume(independent(G, FFRCISTG, at(y, a), a, Z))
    assert P(G, y, given=other(a), do=a) == Sum(Z, P(G, y, given=a | Z) * P(G, Z, given=other(a)))


def twin_separated(G, A, x, y, Z):
    """Whether Z separates x from y(a) in the twin network.

    No vertex of the second world is given, so an open path from y(a) climbs to an error term and crosses there.
    The fixed half of each vertex stands for its error term.
    """
    V = vertices(G)
    with_errors = graph(V | fixed(V), lambda u, v: u in pa(G, v) or (v in V and u == fixed(v)), lambda u, v: False)
    return dsep(with_errors, fixed(an(cut_in(G, A), y) - A), x, Z)


@claim
def twin_networks_are_sound(G: Dag, a: Vertex, x: Vertex, y: Vertex, Z: Set):
    """Separation in the twin network gives independence under NPSEM-IE.

    Source: Richardson and Robins, Appendix D.2.
    Expected: tested at 4
    """
    assume(disjoint(a | x, y, Z))
    assume(twin_separated(G, a, x, y, Z))
    assert independent(G, NPSEM_IE, at(y, a), x, Z)


@claim
def twin_networks_are_sound_for_ffrcistg(G: Dag, a: Vertex, x: Vertex, y: Vertex, Z: Set):
    """Separation in the twin network gives independence under FFRCISTG.

    Source: Richardson and Robins, section 6.1.2 and Appendix D.2.
    Expected: refuted at 3
    """
    assume(disjoint(a | x, y, Z))
    assume(twin_separated(G, a, x, y, Z))
    assert independent(G, FFRCISTG, at(y, a), x, Z)


@claim
def twin_networks_are_complete(G: Dag, a: Vertex, x: Vertex, y: Vertex, Z: Set):
    """If A causes Y, each independence of Y(a) under NPSEM-IE is a separation in the twin network.

    Source: Richardson and Robins, Appendix D.3 and Figure 30.
    Expected: refuted at 4
    """
    assume(disjoint(a | x, y, Z) and y in de(G, a))
    assume(independent(G, NPSEM_IE, at(y, a), x, Z))
    assert twin_separated(G, a, x, y, Z)
