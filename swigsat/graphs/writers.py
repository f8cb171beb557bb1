"""A graph as dagitty, DOT or GML text, each of which reads back with the same names, marks, edges and positions."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import count
from pathlib import Path
from unicodedata import is_normalized
from urllib.parse import quote

import networkx as nx

from swigsat.common.errors import InputError
from swigsat.common.files import PathLike, write_whole
from swigsat.drawing.labels import visible
from swigsat.drawing.parts import COLOURS
from swigsat.drawing.picture import SUFFIXES, Picture
from swigsat.graphs.attributes import ENCODED_NAME
from swigsat.graphs.model import CausalGraph, Point, in_quotes, quoted

_KEYWORDS = {"graph", "node", "edge", "subgraph", "digraph", "strict", "dag", "mag", "pdag", "pag", "o"}


def _identifiers(graph: CausalGraph, unspellable: str) -> dict[str, str]:
    """Each vertex's own name, or a stand-in if the format has no way to write that."""
    taken, identifiers = set(graph.vertices), {}
    for name in graph.vertices:
        identifiers[name] = name
        if not name.isprintable() or not is_normalized("NFC", name) or re.search(unspellable, name):
            plain = re.sub(r"\W", "_", name)
            identifiers[name] = next(free for i in count(1) if (free := f"{plain}_{i}") not in taken)
            taken.add(identifiers[name])
    return identifiers


def _encoded(name: str, identifier: str) -> list[str]:
    return [f'{ENCODED_NAME}="{quote(name, safe="")}"'] if identifier != name else []


def _position(place: Point | None) -> list[str]:
    return [f'pos="{place[0]!r},{place[1]!r}"'] if place else []


def _statement(subject: str, attributes: Iterable[str]) -> str:
    listed = ",".join(attributes)
    return f"  {subject} [{listed}]" if listed else f"  {subject}"


def as_dagitty(graph: CausalGraph, fixed: Collection[str] = ()) -> str:
    identifiers = _identifiers(graph, r"\\|^(graph|node)$")
    written = {v: in_quotes(name) if name.lower() in _KEYWORDS else quoted(name) for v, name in identifiers.items()}
    lines = [
        _statement(
            written[v],
            [*graph.marks_of(v), *["fixed"] * (v in fixed), *_position(graph.positions.get(v)), *_encoded(v, name)],
        )
        for v, name in identifiers.items()
    ]
    for u, arrow, v in graph.edges:
        lines.append(_statement(f"{written[u]} {arrow} {written[v]}", _position(graph.bends.get((u, arrow, v)))))
    return "\n".join(["dag {", *lines, "}\n"])


def as_dot(graph: CausalGraph, fixed: Collection[str] = ()) -> str:
    identifiers = _identifiers(graph, r"\\|^%")  # Graphviz keeps names that start with % for itself
    lines = ["  rankdir=LR", r'  node [label="\N"]']
    for v, name in identifiers.items():
        attributes = [f"{mark}=true" for mark in graph.marks_of(v)] + _encoded(v, name)
        if name != v or "&" in v:  # in a label, Graphviz expands backslashes and entities
            attributes.append("label=" + in_quotes(visible(v).replace("\\", "\\\\").replace("&", "&amp;")))
        if "latent=true" in attributes:
            attributes += ["observed=no", "style=filled", f'fillcolor="#{COLOURS["hidden"]}"']
        if v in fixed:
            attributes += ["fixed=true", "color=red", "fontcolor=red"]
        if place := graph.positions.get(v):
            attributes += _position((place[0], 0.0 - place[1]))
        lines.append(_statement(in_quotes(name), attributes))
    for u, arrow, v in graph.edges:
        attributes = ["dir=both", "style=dashed", "constraint=false"] if arrow == "<->" else []
        lines.append(_statement(f"{in_quotes(identifiers[u])} -> {in_quotes(identifiers[v])}", attributes))
    return "\n".join(["digraph {", *lines, "}\n"])


def as_gml(graph: CausalGraph, fixed: Collection[str] = ()) -> str:
    dag = graph.to_networkx()
    for v, attributes in dag.nodes(data=True):
        if attributes.pop("pos", None):
            attributes["graphics"] = dict(zip("xy", graph.positions[v], strict=True))
        if attributes.get("latent"):
            attributes["observed"] = "no"  # as DoWhy marks it
        if v in fixed:
            attributes["fixed"] = True
    return "\n".join([*nx.generate_gml(dag), ""])


_WRITERS = {
    ".txt": as_dagitty,
    ".dagitty": as_dagitty,
    ".dag": as_dagitty,
    ".dot": as_dot,
    ".gv": as_dot,
    ".gml": as_gml,
}


def save(path: PathLike, graph: CausalGraph, picture: Callable[[], Picture], fixed: Collection[str] = ()) -> Path:
    """The graph or its picture, as the path's ending says."""
    suffix = Path(path).suffix.lower()
    if suffix in SUFFIXES:
        return picture().save(path)
    if suffix not in _WRITERS:
        raise InputError(
            f"{path}: the name must end in .txt or .dagitty, .dot, .gml, or for a picture .svg, .tikz or .tex"
        )
    return write_whole(path, _WRITERS[suffix](graph, fixed))
