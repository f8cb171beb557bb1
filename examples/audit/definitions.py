"""What the audit of pgmpy compares with, and the inputs that it keeps to."""

from swigsat.logic import *


def adjusts(G: Admg, a: Vertex, y: Vertex, Z: Set):
    return adjustment(G, a, y, Z)


def has_effect(G: Admg, a: Vertex, y: Vertex, Z: Set):
    return disjoint(a, y, Z) and a in an(G, y)


def among_causes(G: Admg, a: Vertex, y: Vertex, Z: Set):
    return has_effect(G, a, y, Z) and Z <= an(G, y)
