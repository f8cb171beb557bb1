"""The back-door, adjustment and front-door criteria, pair by pair and edge by edge."""

from swigsat.reference.graph import Graph, Nodes
from swigsat.reference.primitives import ch
from swigsat.reference.relatives import closure, de
from swigsat.reference.separation import dsep
from swigsat.reference.surgery import cut, cut_out


def backdoor(G: Graph, A: Nodes, Y: Nodes, Z: Nodes) -> bool:
    return de(G, A).isdisjoint(Z) and all(dsep(cut_out(G, {a}), {a}, {y}, Z) for a in A for y in Y)


def causal_vertices(G: Graph, A: Nodes, Y: Nodes) -> Nodes:
    """The vertices after the first on the directed paths from A to Y that do not return to A."""
    leading_to_y = closure(G, Y, G.directed.predecessors, within=G.nodes - A) - A
    return closure(G, ch(G, A) & leading_to_y, G.directed.successors, within=leading_to_y)


def adjustment(G: Graph, A: Nodes, Y: Nodes, Z: Nodes) -> bool:
    causal = causal_vertices(G, A, Y)
    return de(G, causal).isdisjoint(Z) and dsep(cut(G, A, causal), A, Y, Z)


def front_door(G: Graph, A: Nodes, Y: Nodes, M: Nodes) -> bool:
    bypassing = closure(G, Y, lambda v: (u for u in G.directed.pred[v] if u not in M))
    return bypassing.isdisjoint(A) and dsep(cut_out(G, A), M, A, set()) and dsep(cut_out(G, M), Y, M, A)
