"""The randomized models, as steps with more and more targets."""

from swigsat.reference.g_methods import g_criterion, steps
from swigsat.reference.graph import Graph, Nodes, Order
from swigsat.reference.surgery import swig


def rcistg(G: Graph, order: Order, A: Nodes, L: Nodes) -> bool:
    return g_criterion(G, order, A, set(), L)


def frcistg(G: Graph, order: Order, A: Nodes, L: Nodes) -> bool:
    return not any(step.path for step in steps(swig(G, A), order, A, A | L, A | L))
