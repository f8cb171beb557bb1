"""networkx graphs, with the usual ways of marking hidden vertices and bidirected edges."""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx

from swigsat.common.errors import nearest
from swigsat.graphs.attributes import MARK_WORDS, read_edge, read_vertex
from swigsat.graphs.draft import Draft
from swigsat.graphs.model import CausalGraph


def _listed(graph: "nx.Graph[Any]", members: object, role: str, draft: Draft) -> list[str]:
    """The vertices that an attribute of the whole graph names: one, or several."""
    several = isinstance(members, Iterable) and not isinstance(members, str) and members not in graph
    names = [str(member) for member in (members if several else [members])]  # type: ignore[attr-defined]
    for name in names:
        if name not in draft.vertices:
            draft.refuse(f"the graph's {role} {name!r} is not a vertex{nearest(name, draft.vertices)}")
    return names


def from_networkx(graph: "nx.Graph[Any]") -> CausalGraph:
    draft = Draft()
    if not graph.is_directed():
        draft.refuse("the networkx graph is undirected; use a DiGraph or a MultiDiGraph")
    names: dict[Hashable, str] = {}
    for node, attributes in graph.nodes(data=True):
        names[node] = name = str(node)
        if name in draft.vertices:
            draft.refuse(f"two vertices are named {name!r}")
        read_vertex(draft, name, attributes)
    if isinstance(graph, nx.MultiDiGraph):
        for u, v, key, attributes in graph.edges(keys=True, data=True):
            read_edge(draft, names[u], names[v], {"key": key, **attributes})
    else:
        for u, v, attributes in graph.edges(data=True):
            if attributes:
                read_edge(draft, names[u], names[v], attributes)
            else:
                draft.edge(names[u], "->", names[v])
    for word, mark in MARK_WORDS.items():
        # pgmpy's graphs have the plurals as properties.
        for members in (graph.graph.get(word), graph.graph.get(f"{word}s"), getattr(graph, f"{word}s", None)):
            if members is not None:
                draft.marks[mark].update(_listed(graph, members, word, draft))
    for pair in graph.graph.get("bidirected", ()):
        ends = _listed(graph, list(pair) if isinstance(pair, tuple) else pair, "bidirected end", draft)
        if len(ends) != 2:
            draft.refuse(f"the graph's bidirected edge {pair!r} is not a pair of vertices")
        draft.edge(ends[0], "<->", ends[1])
    return draft.finish()
