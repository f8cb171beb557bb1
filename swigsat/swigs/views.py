"""A SWIG as a picture, and as a plain graph for other programs. Both take the labels of its two kinds of node."""

from collections.abc import Mapping
from dataclasses import replace

from swigsat.drawing.picture import Label, Node, Picture
from swigsat.graphs.model import MARKS, CausalGraph
from swigsat.swigs.notation import as_text


def _distinct(name: str, taken: set[str]) -> str:
    """A user's vertex may already be called `Y(a)`."""
    while name in taken:
        name += "'"
    taken.add(name)
    return name


def picture(graph: CausalGraph, random: Mapping[str, Label], fixed: Mapping[str, Label]) -> Picture:
    """A random node keeps its vertex's name, so that a path in the graph can be highlighted."""
    whole, taken = graph.picture(), set(graph.vertices)
    halves = {a: Node(_distinct(as_text(label, str), taken), label, "fixed") for a, label in fixed.items()}
    nodes = [
        replace(
            node,
            label=random[node.name],
            half=halves.get(node.name),
            roles=tuple(role for role in node.roles if role == "conditioned"),
        )
        for node in whole.nodes
    ]
    edges = [
        replace(edge, tail=halves[edge.tail].name) if edge.kind == "directed" and edge.tail in halves else edge
        for edge in whole.edges
    ]
    return Picture(nodes, edges)


def as_graph(graph: CausalGraph, random: Mapping[str, Label], fixed: Mapping[str, Label]) -> CausalGraph:
    """The fixed halves come last among its vertices."""
    taken = {v for v in graph.vertices if not random[v].arguments}
    name = {v: _distinct(as_text(random[v], str), taken) if random[v].arguments else v for v in graph.vertices}
    half = {a: _distinct(as_text(label, str), taken) for a, label in fixed.items()}
    marks = {mark: tuple(name[v] for v in getattr(graph, mark)) for mark in MARKS}
    marks["adjusted"] += tuple(half.values())
    places, xs = graph.positions, [x for x, _ in graph.positions.values()] or [0]
    step = (max(xs) - min(xs)) / 12 or 0.3
    positions = {name[v]: place for v, place in places.items()}
    positions |= {half[a]: (round(places[a][0] + step, 6), places[a][1]) for a in half if a in places}
    return CausalGraph(
        (*name.values(), *half.values()),
        tuple((half.get(u, name[u]), name[v]) for u, v in graph.directed),
        tuple((min(name[u], name[v]), max(name[u], name[v])) for u, v in graph.bidirected),
        **marks,
        positions=positions,
        warnings=(),
        bends={},
    )
