"""Where the nodes go: at the user's positions, scaled until they do not touch, or where Graphviz's dot puts them.

Nodes are numbers here, so that no user's text reaches Graphviz.
"""

import math
from collections.abc import Sequence

import networkx as nx
import numpy as np

from swigsat.common.errors import InputError

Link = tuple[int, int]

_CLEARANCE = 26 + 20j  # between nodes: room for an arrow
_STRETCHES = (1.0, 1.3, 1.7, 2.2)  # dagitty fits each axis to its window, so a file does not fix their ratio
_MAX_CROSSED_RANKS = 12_000  # dot's time grows faster than the square of this
_MANY_CROSSED_RANKS = 1_500


def _scale(points: Sequence[complex], sizes: Sequence[complex]) -> float:
    """The least at which no two nodes touch, but not so large that one close pair makes the rest tiny."""
    at, room = np.array(points), np.array(sizes) + _CLEARANCE
    apart, needed = at[:, None] - at, (room[:, None] + room) / 2
    with np.errstate(divide="ignore", over="ignore"):
        each = np.minimum(needed.real / abs(apart.real), needed.imag / abs(apart.imag))
    wide, tall = np.ptp(at.real), np.ptp(at.imag)
    usual = math.sqrt(float(np.sum(room.real * room.imag)) / max(wide * tall, max(wide, tall) ** 2 / 6))
    return float(np.clip(each[apart != 0].max(), 1.3 * usual, max(3.5, 0.6 * math.sqrt(len(points))) * usual))


def scaling(points: Sequence[complex], sizes: Sequence[complex]) -> complex:
    """The factors for x and y, as the two parts of one number. The points must not all be the same."""
    wide, tall = float(np.ptp(np.real(points))), float(np.ptp(np.imag(points)))
    ratio = wide / tall if wide and tall else 1.0
    base = 1.0 if 0.1 < ratio < 10 else 1.5 / ratio
    options = []
    for stretch in _STRETCHES:
        scale = _scale([complex(point.real * base * stretch, point.imag) for point in points], sizes)
        options.append((scale**2 * stretch**1.4, scale * base * stretch, scale))  # the area, and a price on stretching
    return complex(*min(options)[1:])


def settled(wanted: Sequence[complex | None], sizes: Sequence[complex], links: Sequence[Link]) -> list[complex]:
    """Each node at its place if that is free, and else nearby. One with no place goes near its neighbours."""
    at = np.full(len(wanted), np.nan, dtype=complex)
    room = np.array(sizes) + _CLEARANCE
    for i in sorted(range(len(wanted)), key=lambda i: wanted[i] is None):
        goal = wanted[i]
        if goal is None:
            near = [at[u + v - i] for u, v in links if i in (u, v) and not np.isnan(at[u + v - i])]
            goal = complex(np.mean(near) if near else np.nanmean(at)) - 60j
        needed = (room + room[i]) / 2 * (1.4 if wanted[i] is None else 0.8)
        for step in range(10**6):  # along a spiral, which soon leaves every other node behind
            place = goal + 9 * step**0.6 * np.exp(2.4j * step)
            if not np.any((abs((at - place).real) < needed.real) & (abs((at - place).imag) < needed.imag)):
                at[i] = place
                break
    return [complex(place) for place in at]


def _crossed_ranks(count: int, links: Sequence[Link]) -> int:
    """About how many dummy nodes dot will need."""
    graph: nx.DiGraph[int] = nx.DiGraph(links)
    graph.add_nodes_from(range(count))
    if not nx.is_directed_acyclic_graph(graph):
        return len(links)
    rank = {v: i for i, generation in enumerate(nx.topological_generations(graph)) for v in generation}
    for v in sorted(rank, key=rank.__getitem__, reverse=True):
        rank[v] = min((rank[child] - 1 for child in graph[v]), default=rank[v])
    return sum(rank[v] - rank[u] for u, v in links)


def _points(text: str) -> list[complex]:
    return [complex(*map(float, pair.split(","))).conjugate() for pair in text.split()]


def layered(
    sizes: Sequence[complex], links: Sequence[Link], arcs: Sequence[Link]
) -> tuple[list[complex], dict[Link, list[complex]]]:
    """From left to right along `links`, with dot's spline for each. `arcs` only keep loose parts together."""
    import pygraphviz

    parts = nx.utils.UnionFind(range(len(sizes)))
    ranked = list(dict.fromkeys(links))
    for u, v in ranked:
        parts.union(u, v)
    for u, v in arcs:
        if parts[u] != parts[v]:
            parts.union(u, v)
            ranked.append((u, v))
    work = _crossed_ranks(len(sizes), ranked)
    if work > _MAX_CROSSED_RANKS:
        raise InputError("too tangled to lay out: draw a part of the graph, or give its vertices positions")
    lines = [
        f"rankdir=LR; nodesep={0.65 if arcs else 0.45}; ranksep={0.65 if len(ranked) < 2 * len(sizes) else 0.9}",
        "nslimit=2; nslimit1=10; mclimit=0.2" if work > _MANY_CROSSED_RANKS else "",
        'node [label="", shape=box, fixedsize=true]; edge [dir=none, headclip=false, tailclip=false]',
        *(f"{i} [width={size.real / 72:.3f}, height={size.imag / 72:.3f}]" for i, size in enumerate(sizes)),
        *(f"{u} -> {v}" for u, v in ranked),
    ]
    graph = pygraphviz.AGraph(string="digraph {" + "\n".join(lines) + "}")
    graph.layout("dot")
    centres = [_points(graph.get_node(i).attr["pos"])[0] for i in range(len(sizes))]
    return centres, {(int(edge[0]), int(edge[1])): _points(edge.attr["pos"] or "") for edge in graph.edges()}
