"""Whatever a user passes as a graph, as a `CausalGraph`."""

import os
import re
from typing import Any

import networkx as nx

from swigsat.common.files import PathLike
from swigsat.graphs.model import MARKS, CausalGraph

GraphLike = CausalGraph | nx.DiGraph | PathLike  # type: ignore[type-arg]


def load_graph(source: GraphLike) -> CausalGraph:
    """From a networkx DiGraph, or text such as `A->M->Y; A<->Y`."""
    if isinstance(source, CausalGraph):
        return source
    if isinstance(source, nx.DiGraph):
        marks: dict[str, Any] = {m: tuple(str(v) for v in source if source.nodes[v].get(m)) for m in MARKS}
        return CausalGraph(tuple(map(str, source)), tuple((str(u), str(v)) for u, v in source.edges), **marks)
    chains = [re.split(r"\s*(<->|->|<-)\s*", part.strip()) for part in os.fspath(source).split(";") if part.strip()]
    edges = [(chain[i - 1], chain[i], chain[i + 1]) for chain in chains for i in range(1, len(chain), 2)]
    return CausalGraph(
        tuple(dict.fromkeys(name for chain in chains for name in chain[::2])),
        tuple(dict.fromkeys((u, v) if arrow == "->" else (v, u) for u, arrow, v in edges if arrow != "<->")),
        tuple(dict.fromkeys((min(u, v), max(u, v)) for u, arrow, v in edges if arrow == "<->")),
    )
