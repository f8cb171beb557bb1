"""The lemma on which `gformula` rests when it says that no ordering works."""

from swigsat.logic import *


@claim
def obstacles_are_sound(G: Admg, a: Vertex, Y: Set, holding: Set, lacking: Set, Z: Set):
    """If a set that holds all of one set and none of another separates a from Y, so does the set of all the
    ancestors of a, Y and the first set that are not in the second.

    Source: the certificates of `swigsat gformula`.
    Expected: proved
    """
    assume(holding <= Z and not Z & (lacking | a) and a not in Y)
    assume(dsep(G, a, Y, Z))
    assert dsep(G, a, Y, an(G, a | Y | holding) - lacking - a)
