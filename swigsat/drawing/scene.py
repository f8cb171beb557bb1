"""A picture with everything in its place, ready to be written in any format."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from swigsat.drawing import labels, layout
from swigsat.drawing.parts import Edge, Node
from swigsat.drawing.routing import Router, Stroke, samples
from swigsat.drawing.shapes import Body, bodies, corners, extent

_BORDER = 8 + 8j


@dataclass(frozen=True)
class Scene:
    bodies: list[Body]
    strokes: list[Stroke]
    caption: list[tuple[complex, labels.Line]]  # each line, at the middle of its baseline
    top_left: complex
    size: complex


def _axis(node: Node, edges: Sequence[Edge], places: dict[str, complex]) -> complex:
    """The side for a split node's second half, such that the fewest edges must go round the other half."""
    if node.half is None or node.name not in places:
        return 1
    pulls = []
    for edge in edges:
        for here, there in ((edge.tail, edge.head), (edge.head, edge.tail)):
            if here in (node.name, node.half.name) and (step := places.get(there, places[here]) - places[here]):
                pulls.append(step / abs(step) * (-1 if here == node.name else 1))
    prices = {1: 0.0, 1j: 0.15, -1: 0.3, -1j: 0.3}
    return min(prices, key=lambda axis: prices[axis] + sum(max(0, 0.3 - (pull / axis).real) for pull in pulls))


def _scaled(point: complex, factors: complex) -> complex:
    return complex(point.real * factors.real, point.imag * factors.imag)


def arrange(nodes: Sequence[Node], edges: Sequence[Edge], caption: str) -> Scene:
    number = {half.name: i for i, node in enumerate(nodes) for half in node.halves}
    places = {half.name: complex(*node.position) for node in nodes if node.position for half in node.halves}
    placed = [i for i, node in enumerate(nodes) if node.position]
    if 2 * len({places[nodes[i].name] for i in placed}) < max(len(nodes), 3):  # too few to go by
        places = {}
    links = [(number[edge.tail], number[edge.head]) for edge in edges]
    joined = {u for u, v in links if u == v}
    groups = [bodies(node, _axis(node, edges, places), i in joined) for i, node in enumerate(nodes)]
    sizes = [high - low for low, high in map(extent, map(corners, groups))]
    bends: list[complex | None] = [None] * len(edges)
    splines: dict[layout.Link, list[complex]] = {}
    if places:
        factors = layout.scaling([places[nodes[i].name] for i in placed], [sizes[i] for i in placed])
        wanted = [_scaled(places[node.name], factors) if node.position else None for node in nodes]
        centres = layout.settled(wanted, sizes, links)
        bends = [_scaled(complex(*edge.bend), factors) if edge.bend else None for edge in edges]
    else:
        between = [(link, edge.kind) for link, edge in zip(links, edges, strict=True) if link[0] != link[1]]
        arrows = [link for link, kind in between if kind != "bidirected"]
        centres, splines = layout.layered(sizes, arrows, [link for link, kind in between if kind == "bidirected"])
    shapes = [body.moved(centre) for group, centre in zip(groups, centres, strict=True) for body in group]
    router = Router(shapes)
    lengths = [abs(centres[u] - centres[v]) for u, v in links]
    # Those likeliest to be straight go first, so that the curves can keep away from them.
    order = sorted(range(len(edges)), key=lambda i: (edges[i].kind == "bidirected", lengths[i]))
    strokes = [router.stroke(edges[i], bends[i], splines.get(links[i], [])) for i in order]
    return _framed(shapes, sorted(strokes, key=lambda stroke: stroke.edge.highlighted), caption)


def _framed(shapes: list[Body], strokes: list[Stroke], caption: str) -> Scene:
    low, high = extent([*corners(shapes), *(p for stroke in strokes for p in extent(samples(stroke.curve).tolist()))])
    room = max(48, int((high - low).real / 5.5))
    lines = [labels.note(part) for line in caption.splitlines() for part in textwrap.wrap(line, room)]
    below = complex((low + high).real / 2, high.imag + 22)
    placed = [(below + 14j * i, line) for i, line in enumerate(lines)]
    ends = [at + side * labels.width(line) / 2 for at, line in placed for side in (-1, 1)]
    low, high = extent([low, high, *ends])
    return Scene(shapes, strokes, placed, low - _BORDER, high - low + 2 * _BORDER)
