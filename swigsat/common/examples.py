"""A graph with values for a claim's parameters, in the form that results and certificates hold it."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import TYPE_CHECKING

import msgspec

from swigsat.common.counterfactuals import Dependence
from swigsat.common.formulas import quoted
from swigsat.common.records import FractionText as FractionText
from swigsat.common.records import Record

if TYPE_CHECKING:
    import networkx as nx


def vertices_text(size: int | None) -> str:
    return f"{size} {'vertex' if size == 1 else 'vertices'}"


def hidden_names(wanted: int, taken: Collection[str]) -> list[str]:
    """Names for the hidden causes that ↔ edges stand for."""
    if wanted == 1 and "U" not in taken:
        return ["U"]
    free: Iterator[str] = (name for name in map("U{}".format, count(1)) if name not in taken)
    return [next(free) for _ in range(wanted)]


class MixedGraph(Record):
    vertices: list[str]
    directed: list[tuple[str, str]]
    bidirected: list[tuple[str, str]]

    def __str__(self) -> str:
        touched = {end for edge in self.directed + self.bidirected for end in edge}
        edges = [f"{quoted(u)} -> {quoted(v)}" for u, v in self.directed]
        edges += [f"{quoted(u)} <-> {quoted(v)}" for u, v in self.bidirected]
        return "; ".join(edges + [quoted(v) for v in self.vertices if v not in touched])

    def hidden_causes(self) -> dict[str, tuple[str, str]]:
        return dict(zip(hidden_names(len(self.bidirected), self.vertices), self.bidirected, strict=True))

    def to_networkx(self) -> "nx.DiGraph[str]":
        """A DAG, in which each ↔ edge is a common parent with the attribute `latent=True`."""
        import networkx as nx

        dag: nx.DiGraph[str] = nx.DiGraph()
        dag.add_nodes_from(self.vertices)
        dag.add_edges_from(self.directed)
        for cause, children in self.hidden_causes().items():
            dag.add_node(cause, latent=True)
            dag.add_edges_from((cause, child) for child in children)
        return dag


class Mechanism(Record):
    """A variable's distribution: one row for each setting of its parents, the last parent changing fastest."""

    parents: list[str]
    table: list[list[FractionText]]


class Difference(Record):
    """Values of the variables at which the two sides of an identity differ in a model."""

    identity: str
    at: dict[str, int]
    left: str
    right: str


class Example(Record, omit_defaults=True):
    """A graph with values for a claim's parameters.

    `bindings` lists a vertex or set parameter's members, and an order's vertices from first to last.
    """

    graph: MixedGraph
    bindings: dict[str, list[str]]
    model: dict[str, Mechanism] | None = None
    differences: list[Difference] = msgspec.field(default_factory=list)
    dependences: list[Dependence] = msgspec.field(default_factory=list)  # one for each independence that must fail

    def to_networkx(self) -> "nx.DiGraph[str]":
        return self.graph.to_networkx()
