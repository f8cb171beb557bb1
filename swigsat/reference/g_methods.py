"""The g-formula and its condition, by walking along the order."""

from collections.abc import Iterator
from typing import NamedTuple

from swigsat.common.budget import check_time
from swigsat.common.formulas import Formula, P, product, summed, variables
from swigsat.reference.graph import Graph, Node, Nodes, Order
from swigsat.reference.primitives import as_variables
from swigsat.reference.separation import Path, open_path
from swigsat.reference.surgery import swig


class Step(NamedTuple):
    """One treatment's part of a sequential criterion: that `past` separates it from `targets`."""

    treatment: Node
    past: tuple[Node, ...]
    targets: Nodes
    path: Path | None  # open, so None if the step holds


def pasts(order: Order, A: Nodes, measured: Nodes) -> dict[Node, Order]:
    """What is measured before each treatment, earliest treatment first. Nothing comes before a fixed half."""
    history = tuple(v for v in order if v in measured)
    halves: dict[Node, Order] = {a: () for a in A if not isinstance(a, str)}
    return halves | {a: history[:time] for time, a in enumerate(history) if a in A}


def steps(template: Graph, order: Order, A: Nodes, measured: Nodes, targets: Nodes) -> Iterator[Step]:
    """Separate each treatment from the targets, other than itself, that are not in its past."""
    for a, past in pasts(order, A, measured).items():
        check_time()
        later = targets - {a, *past}
        yield Step(a, past, later, open_path(template, {a}, later, set(past)))


def g_criterion(G: Graph, order: Order, A: Nodes, L: Nodes, Y: Nodes) -> bool:
    return A.isdisjoint(Y) and not any(step.path for step in steps(swig(G, A), order, A, A | L | Y, Y))


def g_formula(G: Graph, order: Order, A: Nodes, L: Nodes, Y: Nodes) -> Formula:
    history = [v for v in order if v in A | L | Y]
    factors = [P(variables([v]), variables(history[:time])) for time, v in enumerate(history) if v in L | Y]
    return summed(as_variables(L), product(factors))
