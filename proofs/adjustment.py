"""The back-door and adjustment criteria."""

from swigsat.logic import *


def adjusted(G, A, Y, Z):
    return Sum(Z, P(G, Y, given=A | Z) * P(G, Z))


def causal_vertices(G, A, Y):
    return (de(cut_in(G, A), A) - A) & an(cut_out(G, A), Y)


@claim
def backdoor_gives_ignorability(G: Admg, a: Vertex, y: Vertex, Z: Set):
    """Under the back-door criterion, Y(a) is independent of A given Z in the SWIG, and Z carries no label.

    Source: Richardson and Robins, section 2.
    Expected: proved
    """
    assume(disjoint(a, y, Z))
    assume(backdoor(G, a, y, Z))
    assert dsep(swig(G, a), y, a, Z) and not Z & de(swig(G, a), fixed(a))


@claim
def canonical_set(G: Admg, A: Set, Y: Set, Z: Set):
    """If any set meets the adjustment criterion, the ancestors that are not forbidden do.

    Source: Textbook.
    Expected: proved
    """
    assume(disjoint(A, Y, Z))
    assume(adjustment(G, A, Y, Z))
    assert adjustment(G, A, Y, an(G, A | Y) - A - Y - de(G, causal_vertices(G, A, Y)))


@claim
def disjunctive_cause(G: Admg, a: Vertex, y: Vertex, C: Set, Z: Set):
    """If some of the pre-treatment covariates meet the back-door criterion, those that cause A or Y do.

    Source: VanderWeele and Shpitser (2011).
    Expected: proved
    """
    assume(disjoint(a, y, C) and not C & de(G, a))
    assume(Z <= C and backdoor(G, a, y, Z))
    assert backdoor(G, a, y, C & an(G, a | y))


@claim
def adjustment_is_sound(G: Admg, a: Vertex, y: Vertex, Z: Set):
    """The adjustment criterion makes the adjustment formula right.

    Source: Textbook.
    Expected: tested at 4
    """
    assume(disjoint(a, y, Z))
    assume(adjustment(G, a, y, Z))
    assert P(G, y, do=a) == adjusted(G, a, y, Z)


@claim
def adjust_for_everything_before_treatment(G: Admg, a: Vertex, y: Vertex, Z: Set):
    """If some set will do, adjusting for all non-descendants of the treatment does.

    Source: A common mistake, M-bias.
    Expected: refuted at 3
    """
    assume(disjoint(a, y, Z) and a in an(G, y))
    assume(backdoor(G, a, y, Z))
    assert P(G, y, do=a) == adjusted(G, a, y, vertices(G) - de(G, a))


@claim
def backdoor_is_complete(G: Dag, a: Vertex, y: Vertex, Z: Set):
    """Every valid adjustment set meets the back-door criterion.

    Source: A common mistake.
    Expected: refuted at 3
    """
    assume(disjoint(a, y, Z))
    assume(adjustment(G, a, y, Z))
    assert backdoor(G, a, y, Z)
