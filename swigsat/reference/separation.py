"""Separation by its textbook definition: search for an open path."""

from collections import deque
from dataclasses import dataclass

from swigsat.reference.graph import Graph, Node, Nodes
from swigsat.reference.relatives import closure


@dataclass(frozen=True)
class Path:
    nodes: tuple[Node, ...]
    edges: tuple[str, ...]  # "->", "<-" or "<->", between each node and the next
    given: Nodes = frozenset()

    @property
    def words(self) -> list[str]:
        return [str(word) for pair in zip(("", *self.edges), self.nodes, strict=True) for word in pair][1:]

    def __str__(self) -> str:
        return " ".join(self.words)


def open_path(G: Graph, X: Nodes, Y: Nodes, Z: Nodes, through: Nodes | None = None) -> Path | None:
    """A shortest path from X − Z to Y − Z with no non-collider in Z and each collider an ancestor of Z.

    It passes only `through` these nodes: by default, the random vertices.
    """
    inner = G.vertices if through is None else through
    colliders = closure(G, inner & Z, G.directed.predecessors, within=inner)
    State = tuple[Node, bool]  # a node, and whether the path enters it through an arrowhead
    came_from: dict[State, tuple[State, str] | None] = {(x, False): None for x in sorted(X - Z, key=str)}
    queue = deque(came_from)
    while queue:
        node, entered = state = queue.popleft()
        if node in Y and node not in Z:
            nodes, edges = [node], []
            while link := came_from[state]:
                state = link[0]
                nodes.append(state[0])
                edges.append(link[1])
            return Path(tuple(reversed(nodes)), tuple(reversed(edges)), frozenset(Z))
        if node not in (inner if came_from[state] else G.nodes):
            continue
        moves = [] if node in Z else [("->", G.directed.successors(node))]
        if node in colliders if entered else node not in Z:
            moves += [("<-", G.directed.predecessors(node)), ("<->", G.bidirected.neighbors(node))]
        for edge, neighbours in moves:
            for neighbour in neighbours:
                following = (neighbour, edge != "<-")
                if following not in came_from:
                    came_from[following] = (state, edge)
                    queue.append(following)
    return None


def dsep(G: Graph, X: Nodes, Y: Nodes, Z: Nodes) -> bool:
    return open_path(G, X, Y, Z) is None
