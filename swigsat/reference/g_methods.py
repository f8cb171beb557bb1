"""The g-formula and its condition, by walking along the order."""

from swigsat.common.formulas import Formula, P, product, summed, variables
from swigsat.reference.graph import Graph, Nodes, Order
from swigsat.reference.primitives import as_variables
from swigsat.reference.separation import dsep
from swigsat.reference.surgery import swig


def g_criterion(G: Graph, order: Order, A: Nodes, L: Nodes, Y: Nodes) -> bool:
    template = swig(G, A)
    history = [v for v in order if v in A | L | Y]
    # Nothing comes before a fixed half.
    pasts = {a: history[: history.index(a)] if isinstance(a, str) else [] for a in A}
    return all(dsep(template, {a}, Y, set(past)) for a, past in pasts.items())


def g_formula(G: Graph, order: Order, A: Nodes, L: Nodes, Y: Nodes) -> Formula:
    history = [v for v in order if v in A | L | Y]
    factors = [P(variables([v]), variables(history[:time])) for time, v in enumerate(history) if v in L | Y]
    return summed(as_variables(L), product(factors))
