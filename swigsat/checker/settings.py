"""The graph that a certificate of identification or of a derivation is about."""

from collections.abc import Iterable
from hashlib import blake2b

from swigsat.common.errors import Exhausted, Rejected
from swigsat.common.examples import MixedGraph
from swigsat.common.records import Record
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Names, listed
from swigsat.reference.surgery import project

MAX_ITEMS = 100_000
_LONGEST = 160


def abridged(text: str, summary: str) -> str:
    """For the name of a claim. A digest keeps different texts apart."""
    return text if len(text) <= _LONGEST else f"{summary} ({blake2b(text.encode(), digest_size=8).hexdigest()})"


def _acyclic(given: MixedGraph) -> Graph:
    if len(given.vertices) + len(given.directed) + len(given.bidirected) > MAX_ITEMS:
        raise Exhausted(f"the graph is past the limit of {MAX_ITEMS:,} vertices and edges")
    return Graph.checked(given)


def observed_set(G: Graph, members: Iterable[str]) -> Names:
    if unknown := set(members) - G.vertices:
        raise Rejected(f"the graph has no observed vertex {min(unknown)!r}")
    return frozenset(members)


def check_support(G: Graph, support: MixedGraph) -> None:
    """A model that uses only some of the edges is a model of the whole, with fair coins for missing vertices."""
    part = _acyclic(support)
    observed_set(G, support.vertices)
    if not (part.directed.edges <= G.directed.edges and all(G.bidirected.has_edge(*e) for e in support.bidirected)):
        raise Rejected("a model uses an edge that the graph lacks")


class Setting(Record):
    graph: MixedGraph
    latent: list[str]
    intervenable: list[str] | None  # None if every vertex is

    def __str__(self) -> str:
        text = str(self.graph) + (f" with {listed(self.latent)} latent" if self.latent else "")
        text += "" if self.intervenable is None else f", where {listed(self.intervenable) or 'nothing'} can be set"
        return abridged(text, f"a graph of {len(self.graph.vertices)} vertices")

    def projection(self) -> Graph:
        G = _acyclic(self.graph)
        return project(G, observed_set(G, self.latent))

    def allowed(self, G: Graph) -> Names | None:
        return None if self.intervenable is None else observed_set(G, self.intervenable)
