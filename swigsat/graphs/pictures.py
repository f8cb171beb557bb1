"""A user's graph as a picture."""

from swigsat.drawing.parts import Role
from swigsat.drawing.picture import Edge, Node, Picture
from swigsat.graphs.model import CausalGraph

_ROLES: dict[str, Role] = {
    "exposure": "exposure",
    "outcome": "outcome",
    "adjusted": "conditioned",
    "selected": "conditioned",
}


def graph_picture(graph: CausalGraph) -> Picture:
    nodes = []
    for v in graph.vertices:
        marks = graph.marks_of(v)
        nodes.append(
            Node(
                v,
                style="hidden" if "latent" in marks else "random",
                roles=tuple(dict.fromkeys(_ROLES[mark] for mark in marks if mark in _ROLES)),
                note="selected" if "selected" in marks else "",
                position=graph.positions.get(v),
            )
        )
    edges = [
        Edge(u, v, "directed" if arrow == "->" else "bidirected", bend=graph.bends.get((u, arrow, v)))
        for u, arrow, v in graph.edges
    ]
    return Picture(nodes, edges)
