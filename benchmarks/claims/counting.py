"""Definitions for the enumeration suite."""

from swigsat.logic import *


def any_dag(G: Dag):
    return True


def causal_pair(G: Admg, a: Vertex, y: Vertex):
    return a != y and a in an(G, y)


def identified_effect(G: Admg, a: Vertex, y: Vertex):
    return causal_pair(G, a, y) and identified(G, a, y)


def adjustable(G: Admg, a: Vertex, y: Vertex):
    return any(adjustment(G, a, y, Z) for Z in subsets(vertices(G) - a - y))


def needs_more_than_adjustment(G: Admg, a: Vertex, y: Vertex):
    return identified_effect(G, a, y) and not adjustable(G, a, y)


def separated(G: Dag, x: Vertex, y: Vertex, Z: Set):
    return disjoint(x, y, Z) and dsep(G, x, y, Z)


def chain(G: Admg):
    """Very selective: one directed path through every vertex, and no other edge."""
    V = vertices(G)
    return not sib(G, V) and all(len(ch(G, v)) <= 1 and an(G, v) | de(G, v) == V for v in V)
