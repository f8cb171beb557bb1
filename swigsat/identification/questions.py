"""Users' graphs and names, checked, in the form that the reference and the checker take."""

from collections.abc import Iterable
from typing import Any

from swigsat.common.errors import InputError
from swigsat.common.examples import MixedGraph
from swigsat.graphs.model import CausalGraph
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Names, listed
from swigsat.reference.surgery import project

Vertices = str | Iterable[str]


def projection(graph: CausalGraph) -> Graph:
    return project(graph.reference, set(graph.latent)) if graph.latent else graph.reference


def observed(graph: CausalGraph, names: Vertices, role: str) -> Names:
    found = frozenset(graph.named(names))
    if hidden := found.intersection(graph.latent):
        raise InputError(f"{min(hidden)} is marked latent, so it cannot be {role}")
    return found


def allowed(graph: CausalGraph, intervenable: Vertices | None) -> Names | None:
    return None if intervenable is None else observed(graph, intervenable, "intervenable")


def indented(heading: str, lines: Iterable[Any]) -> str:
    return "\n  ".join([heading, *(str(line).replace("\n", "\n  ") for line in lines)])


def settable(graph: CausalGraph, intervenable: Vertices | None) -> Names:
    """For the questions that are about the set itself: those named, or else the exposures."""
    if intervenable is None and not graph.exposure:
        raise InputError("the graph marks no exposure; name what can be set with --intervenable")
    return observed(graph, graph.exposure if intervenable is None else intervenable, "intervenable")


def mixed(G: Graph) -> MixedGraph:
    """The random part."""
    random = G.keeping(G.vertices)
    directed, bidirected = ([(str(u), str(v)) for u, v in part.edges] for part in (random.directed, random.bidirected))
    return MixedGraph(list(map(str, random.directed)), directed, bidirected)


def braced(S: Names) -> str:
    return f"{{{listed(S)}}}"
