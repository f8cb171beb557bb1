"""The reference's graphs: directed and bidirected edges over random vertices and fixed halves."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

import networkx as nx

from swigsat.common.errors import Rejected
from swigsat.common.examples import MixedGraph


@dataclass(frozen=True)
class Fixed:
    """The fixed half of a vertex."""

    vertex: str

    def __str__(self) -> str:
        return f"fixed({self.vertex})"


Node = str | Fixed
Nodes = Set[Node]
Edge = tuple[Node, Node]
Order = tuple[str, ...]


class Graph:
    """Never changed once built. Loops, and edges with an end that is not among the nodes, are left out."""

    def __init__(self, nodes: Iterable[Node], directed: Iterable[Edge] = (), bidirected: Iterable[Edge] = ()) -> None:
        self.directed: nx.DiGraph[Node] = nx.DiGraph()
        self.bidirected: nx.Graph[Node] = nx.Graph()
        self.directed.add_nodes_from(nodes)
        self.bidirected.add_nodes_from(self.directed)
        self.nodes: frozenset[Node] = frozenset(self.directed)
        self.vertices: frozenset[str] = frozenset(node for node in self.nodes if isinstance(node, str))
        for part, edges in ((self.directed, directed), (self.bidirected, bidirected)):
            part.add_edges_from((u, v) for u, v in edges if u != v and u in self.nodes and v in self.nodes)

    @staticmethod
    def of(graph: MixedGraph) -> "Graph":
        return Graph(graph.vertices, graph.directed, graph.bidirected)

    @staticmethod
    def checked(given: MixedGraph) -> "Graph":
        """For a graph that is not trusted: `Rejected` unless it is acyclic and `of` leaves nothing out."""
        G = Graph.of(given)
        counts = len(G.vertices), G.directed.number_of_edges(), G.bidirected.number_of_edges()
        if counts != (len(given.vertices), len(given.directed), len(given.bidirected)):
            raise Rejected("the graph has a loop, a repeat, or an edge to an unknown vertex")
        if not nx.is_directed_acyclic_graph(G.directed):
            raise Rejected("the graph has a cycle")
        return G

    def keeping(self, nodes: Nodes) -> "Graph":
        return Graph((node for node in self.directed if node in nodes), self.directed.edges, self.bidirected.edges)

    def _key(self) -> tuple[object, ...]:
        return self.vertices, frozenset(self.directed.edges), frozenset(map(frozenset, self.bidirected.edges))

    def __eq__(self, other: object) -> bool:
        """Isolated fixed halves do not count."""
        return isinstance(other, Graph) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"Graph({list(self.directed)}, {list(self.directed.edges)}, {list(self.bidirected.edges)})"
