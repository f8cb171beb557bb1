"""Fixing, reachability and identification."""

from swigsat.logic import *


@claim
def fixing_commutes(G: Admg, u: Vertex, v: Vertex):
    """Fixing one fixable vertex leaves another fixable.

    Source: Ghassami and Shpitser, section 2.1.
    Expected: proved
    """
    assume(u != v and fixable(G, u) and fixable(G, v))
    assert fixable(fix(G, u), v)


@claim
def reachable_sets_meet(G: Admg, R: Set, S: Set):
    """The intersection of two reachable sets is reachable.

    Source: Textbook.
    Expected: proved
    """
    assume(reachable(G, R) and reachable(G, S))
    assert reachable(G, R & S)


@claim
def ancestral_sets_are_reachable(G: Admg, S: Set):
    """Every ancestral set is reachable.

    Source: Ghassami and Shpitser, proof of Theorem 2.
    Expected: proved
    """
    assert reachable(G, an(G, S))


@claim
def adjustment_identifies(G: Admg, A: Set, Y: Set, Z: Set):
    """An effect that has an adjustment set is identified.

    Source: Textbook.
    Expected: proved
    """
    assume(disjoint(A, Y, Z))
    assume(adjustment(G, A, Y, Z))
    assert identified(G, A, Y)


@claim
def child_test(G: Admg, a: Vertex):
    """The effect of a on all else is identified unless a child of a is in its district.

    Source: Tian and Pearl (2002).
    Expected: proved
    """
    assert identified(G, a, vertices(G) - a) == (not dis(G, a) & ch(G, a))


@claim
def child_test_for_one_outcome(G: Admg, a: Vertex, y: Vertex):
    """If the effect on y is identified, no child of a is in its district among the ancestors of y.

    Source: A common mistake.
    Expected: refuted at 4
    """
    assume(a != y and identified(G, a, y))
    H = induced(G, an(G, y))
    assert not dis(H, a) & ch(H, a)


@claim
def part_of_an_identified_effect(G: Admg, A: Set, B: Set, Y: Set):
    """If the effect of A is identified, so is that of any part of A.

    Source: A common mistake.
    Expected: refuted at 3
    """
    assume(disjoint(A, Y) and B <= A and identified(G, A, Y))
    assert identified(G, B, Y)


@claim
def po_rule_2(G: Admg, B: Set, C: Set, Y: Set, W: Set):
    """Setting C is like observing it, if the SWIG separates Y from C.

    Source: Ghassami and Shpitser, Rule 2 without fixing.
    Expected: tested at 4
    """
    assume(disjoint(B, C, Y, W))
    assume(dsep(swig(G, B | C), Y, C, W))
    assert P(G, Y, given=W, do=B | C) == P(G, Y, given=W | C, do=B)


@claim
def po_rule_3(G: Admg, B: Set, C: Set, Y: Set):
    """Setting C changes nothing, if the SWIG separates Y from the fixed halves of C.

    Source: Ghassami and Shpitser, Rule 3 without fixing.
    Expected: tested at 4
    """
    assume(disjoint(B, C, Y))
    assume(dsep(swig(G, B | C), Y, fixed(C), set()))
    assert P(G, Y, do=B | C) == P(G, Y, do=B)


@claim
def do_rule_3_without_its_proviso(G: Admg, z: Vertex, y: Vertex, W: Set):
    """Rule 3 of the do-calculus holds even where z is an ancestor of W.

    Source: A common mistake.
    Expected: refuted at 3
    """
    assume(disjoint(z, y, W))
    assume(dsep(cut_in(G, z), y, z, W))
    assert P(G, y, given=W, do=z) == P(G, y, given=W)
