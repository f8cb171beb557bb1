"""A user's graph, with its marks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import networkx as nx

from swigsat.common.errors import InputError, nearest
from swigsat.common.examples import MixedGraph
from swigsat.reference.graph import Graph

MARKS = ("latent", "exposure", "outcome", "adjusted", "selected")


@dataclass(frozen=True)
class CausalGraph:
    """Acyclic, with every edge and mark on a known vertex. Latent vertices are among `vertices`."""

    vertices: tuple[str, ...]
    directed: tuple[tuple[str, str], ...] = ()
    bidirected: tuple[tuple[str, str], ...] = ()
    latent: tuple[str, ...] = ()
    exposure: tuple[str, ...] = ()
    outcome: tuple[str, ...] = ()
    adjusted: tuple[str, ...] = ()
    selected: tuple[str, ...] = ()
    positions: Mapping[str, tuple[float, float]] = field(default_factory=dict, compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        edges = self.directed + self.bidirected
        self.known([*(end for edge in edges for end in edge), *(v for mark in MARKS for v in getattr(self, mark))])
        if loop := next((u for u, v in edges if u == v), None):
            raise InputError(f"the graph has a cycle: an edge from {loop} to itself")
        if not nx.is_directed_acyclic_graph(self.reference.directed):
            cycle = [str(edge[0]) for edge in nx.find_cycle(self.reference.directed)]
            raise InputError(f"the graph has a cycle: {' -> '.join([*cycle, cycle[0]])}")

    @cached_property
    def reference(self) -> Graph:
        """For the reference's functions. Latent vertices are ordinary ones there."""
        return Graph(self.vertices, self.directed, self.bidirected)

    @property
    def mixed(self) -> MixedGraph:
        """For certificates and exact models."""
        return MixedGraph(list(self.vertices), list(self.directed), list(self.bidirected))

    def known(self, names: str | Iterable[str]) -> tuple[str, ...]:
        """The names, once each, if they are all vertices."""
        listed = tuple(dict.fromkeys([names] if isinstance(names, str) else map(str, names)))
        for name in listed:
            if name not in self.reference.vertices:
                raise InputError(f"the graph has no vertex {name!r}{nearest(name, self.vertices)}")
        return listed

    def marked(self, mark: str, given: str | Iterable[str] | None) -> tuple[str, ...]:
        """The treatments or the outcomes: those given, or else those that the graph marks."""
        names: tuple[str, ...] = getattr(self, mark) if given is None else self.known(given)
        if not names:
            raise InputError(f"the graph marks no {mark}; name one with --{'do' if mark == 'exposure' else mark}")
        return names
