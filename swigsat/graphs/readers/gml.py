"""GML, as networkx reads it, with the names in `label`, `name` or `id`."""

import re
from itertools import accumulate
from typing import Any

import networkx as nx

from swigsat.graphs.attributes import read_edge, read_vertex
from swigsat.graphs.draft import MAX_NESTING, Draft, point

HEADER = re.compile(
    r"^[^\S\n]*+graph\s*+\[(?=\s*+(?:#.*+\s*+)*+(?!rankdir)\w++\s*+[^=\s])", re.MULTILINE
)  # DOT's `graph [key=value]` is not one
_STRINGS_AND_COMMENTS = re.compile(r'"[^"]*+"|#.*')


def _parse(text: str, header: re.Match[str], draft: Draft) -> Any:
    body = text[header.end() :]
    bare = _STRINGS_AND_COMMENTS.sub(" ", body)
    if max(accumulate(1 if sign == "[" else -1 for sign in re.findall(r"[\[\]]", bare)), default=0) >= MAX_NESTING:
        draft.refuse(f"brackets are nested past the limit of {MAX_NESTING}")
    if not re.search(r"\bdirected\s+1", bare) and re.search(r"\bedge\s*\[", bare):
        draft.refuse("the edges are undirected, since the graph does not say `directed 1`")
    # As a multigraph, so that an edge may repeat. The blank lines keep networkx's line numbers right.
    start = "\n" * text.count("\n", 0, header.end()) + "graph [ multigraph 1 "
    try:
        graph: Any = nx.parse_gml((start + body).split("\n"), label="id")
    except nx.NetworkXError as error:
        draft.refuse(f"not valid GML: {str(error)[:200]}")
    except (AttributeError, IndexError, TypeError, ValueError):  # how networkx meets a value where a list belongs
        draft.refuse("not valid GML: each node needs [ id ... ], each edge [ source ... target ... ], and quotes pair")
    return graph


def read(text: str, draft: Draft) -> None:
    header = HEADER.search(text)
    assert header
    graph = _parse(text, header, draft)
    names = {}
    for node, attributes in graph.nodes(data=True):
        names[node] = name = str(
            next((attributes[key] for key in ("label", "name") if attributes.get(key, "") != ""), node)
        )
        if name in draft.vertices:
            draft.refuse(f"two vertices are named {name!r}")
        read_vertex(draft, name, attributes)
        graphics = attributes.get("graphics")
        if isinstance(graphics, dict) and (place := point((graphics.get("x"), graphics.get("y")))):
            draft.positions[name] = place
    for u, v, key, attributes in graph.edges(keys=True, data=True):
        read_edge(draft, names[u], names[v], {"key": key, **attributes})
