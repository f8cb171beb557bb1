"""Dynamic SWIGs and their criteria, by editing lists of edges and walking along the order."""

from collections.abc import Iterator, Mapping

from swigsat.reference.g_methods import Step, pasts, steps
from swigsat.reference.graph import Fixed, Graph, Node, Nodes, Order
from swigsat.reference.relatives import an
from swigsat.reference.separation import open_path
from swigsat.reference.surgery import cut_out, swig


def under_rules(G: Graph, rules: Mapping[str, Nodes]) -> Graph:
    """The dynamic SWIG in which each treatment's rule has inputs of its own."""
    split = swig(G, rules.keys())
    dashed = [(source, Fixed(a)) for a, inputs in rules.items() for source in sorted(inputs, key=str)]
    return Graph(split.directed, [*split.directed.edges, *dashed], split.bidirected.edges)


def dynamic_swig(G: Graph, A: Nodes, inputs: Nodes) -> Graph:
    return under_rules(G, {a: inputs for a in sorted(G.vertices) if a in A})


def dynamic_dsep(D: Graph, X: Nodes, Y: Nodes, Z: Nodes) -> bool:
    return open_path(D, X, Y, Z, through=D.nodes) is None


def regime_steps(D: Graph, order: Order, A: Nodes, L: Nodes, Y: Nodes) -> Iterator[Step]:
    return steps(D, order, A, A | L | Y, an(D, Y) & (A | L | Y))


def regime_criterion(D: Graph, order: Order, A: Nodes, L: Nodes, Y: Nodes) -> bool:
    return not any(step.path for step in regime_steps(D, order, A, L, Y))


def perturbed_steps(D: Graph, order: Order, A: Nodes, L: Nodes, Y: Nodes) -> Iterator[Step]:
    for a, past in pasts(order, A, A | L | Y).items():
        given: tuple[Node, ...] = (*past, *(Fixed(b) for b in past if b in A))
        yield Step(a, given, Y - set(given), open_path(cut_out(D, {a}), {a}, Y, set(given), through=D.nodes))


def perturbed_criterion(D: Graph, order: Order, A: Nodes, L: Nodes, Y: Nodes) -> bool:
    return not any(step.path for step in perturbed_steps(D, order, A, L, Y))
