"""A user's graph, with its marks."""

import csv
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import networkx as nx

from swigsat.common.errors import InputError, nearest
from swigsat.common.examples import MixedGraph
from swigsat.common.files import PathLike
from swigsat.reference.graph import Graph

if TYPE_CHECKING:
    from swigsat.drawing.picture import Picture

MARKS = ("latent", "exposure", "outcome", "adjusted", "selected")
Point = tuple[float, float]


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'


def quoted(name: str) -> str:
    """A name as dagitty must write it."""
    return name if re.fullmatch(r"[A-Za-z0-9_.]+", name) else in_quotes(name)


def split_names(names: str | Iterable[str], known: Collection[str]) -> list[str]:
    """A user's list of names. Commas separate them and double quotes may enclose one, unless an item is known."""
    is_one = isinstance(names, str) or not isinstance(names, Iterable)  # networkx nodes may be numbers
    found = []
    for item in map(str, [names] if is_one else names):
        if item in known:
            found.append(item)
        else:
            found += [name.strip() for row in csv.reader(item.splitlines(), skipinitialspace=True) for name in row]
    return [name for name in found if name]


@dataclass(frozen=True)
class CausalGraph:
    """A graph with its marks, as `load_graph` returns it.

    It is acyclic, with every edge and mark on a known vertex. Latent vertices are among `vertices`.

    `positions` are as in dagitty, with y running down. `bends` holds the control points of curved edges.
    """

    vertices: tuple[str, ...]
    directed: tuple[tuple[str, str], ...] = ()
    bidirected: tuple[tuple[str, str], ...] = ()
    latent: tuple[str, ...] = ()
    exposure: tuple[str, ...] = ()
    outcome: tuple[str, ...] = ()
    adjusted: tuple[str, ...] = ()
    selected: tuple[str, ...] = ()
    positions: Mapping[str, Point] = field(default_factory=dict, compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    bends: Mapping[tuple[str, str, str], Point] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        edges = self.directed + self.bidirected
        self.known([*(end for edge in edges for end in edge), *(v for mark in MARKS for v in getattr(self, mark))])
        if loop := next((u for u, v in edges if u == v), None):
            raise InputError(f"the graph has a cycle: an edge from {loop} to itself")
        if not nx.is_directed_acyclic_graph(self.reference.directed):
            raise InputError(f"the graph has a cycle: {self._cycle()}")

    def _cycle(self) -> str:
        """A shortest one through the first edge that is on any."""
        arrows = self.reference.directed
        part = {v: i for i, members in enumerate(nx.strongly_connected_components(arrows)) for v in members}
        u, v = next((u, v) for u, v in self.directed if part[u] == part[v])
        cycle = [u, *map(str, nx.shortest_path(arrows, v, u))]
        if len(cycle) == 3:
            return f"{u} -> {v} -> {u}; a hidden common cause is a bidirected edge, {u} <-> {v}"
        return " -> ".join(cycle if len(cycle) <= 30 else [*cycle[:15], "...", *cycle[-14:]])

    def __str__(self) -> str:
        counts = f"vertices: {len(self.vertices)}, directed edges: {len(self.directed)}"
        lines = [f"{counts}, bidirected edges: {len(self.bidirected)}"]
        lines += [f"{mark}: {', '.join(map(quoted, names))}" for mark in MARKS if (names := getattr(self, mark))]
        lines += [f"  {quoted(u)} {arrow} {quoted(v)}" for u, arrow, v in self.edges]
        touched = {end for edge in self.directed + self.bidirected for end in edge}
        return "\n".join(lines + [f"  {quoted(v)}" for v in self.vertices if v not in touched])

    @property
    def edges(self) -> list[tuple[str, str, str]]:
        return [(u, "->", v) for u, v in self.directed] + [(u, "<->", v) for u, v in self.bidirected]

    def marks_of(self, vertex: str) -> list[str]:
        return [mark for mark, members in self._members.items() if vertex in members]

    @cached_property
    def _members(self) -> dict[str, frozenset[str]]:
        return {mark: frozenset(getattr(self, mark)) for mark in MARKS}

    def as_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("vertices", "directed", "bidirected", *MARKS)}

    def to_networkx(self) -> "nx.DiGraph[str]":
        """A DAG with marks such as `latent=True`, on which networkx's algorithms give the right answers.

        Each ↔ edge is a latent common parent marked `bidirected=True`, which `load_graph` turns back into the edge.
        """
        dag = self.mixed.to_networkx()
        dag.add_nodes_from(self.mixed.hidden_causes(), bidirected=True)
        dag.add_nodes_from((v, dict.fromkeys(self.marks_of(v), True)) for v in self.vertices)
        dag.add_nodes_from((v, {"pos": (x, 0.0 - y)}) for v, (x, y) in self.positions.items())
        return dag

    def picture(self) -> "Picture":
        from swigsat.graphs.pictures import graph_picture

        return graph_picture(self)

    def save(self, path: PathLike) -> Path:
        """As dagitty (`.txt`, `.dagitty`), DOT (`.dot`) or GML (`.gml`), or drawn (`.svg`, `.tikz`, `.tex`)."""
        from swigsat.graphs.writers import save

        return save(path, self, self.picture)

    def _repr_svg_(self) -> str | None:
        return self.picture()._repr_svg_()

    @cached_property
    def reference(self) -> Graph:
        """For the reference's functions. Latent vertices are ordinary ones there."""
        return Graph(self.vertices, self.directed, self.bidirected)

    @property
    def mixed(self) -> MixedGraph:
        """For certificates and exact models."""
        return MixedGraph(list(self.vertices), list(self.directed), list(self.bidirected))

    @property
    def selection_notes(self) -> tuple[str, ...]:
        """For the questions that take no account of selection."""
        note = f"marked selected, which is ignored, so this is about data from everyone: {', '.join(self.selected)}"
        return (note,) if self.selected else ()

    def named(self, names: str | Iterable[str]) -> tuple[str, ...]:
        """The vertices in a user's list."""
        return self.known(split_names(names, self.reference.vertices))

    def known(self, names: str | Iterable[str]) -> tuple[str, ...]:
        """The names, once each, if they are all vertices."""
        listed = tuple(dict.fromkeys([names] if isinstance(names, str) else names))
        for name in listed:
            if name not in self.reference.vertices:
                raise InputError(f"the graph has no vertex {name!r}{nearest(name, self.vertices)}")
        return listed

    def marked(self, mark: str, given: str | Iterable[str] | None) -> tuple[str, ...]:
        """The treatments or the outcomes: those given, or else those that the graph marks."""
        names: tuple[str, ...] = getattr(self, mark) if given is None else self.named(given)
        if not names:
            raise InputError(f"the graph marks no {mark}; name one with --{'do' if mark == 'exposure' else mark}")
        return names
