"""The curve of each edge: the first of a list of shapes that passes through no other node."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from swigsat.drawing.parts import Edge
from swigsat.drawing.shapes import Body, Cubic

Curve = list[Cubic]

_TIP = 9.0  # an arrowhead's length
_MARGIN = 5.0  # to keep from other nodes
# Where along the chord an arc's control points lie, and how far beside it, as parts of its length.
_GENTLE = ((0.3, 0.12), (0.28, 0.2))
_ARCHED = ((0.25, 0.3), (0.1, 0.3), (0.2, 0.42), (0.0, 0.42), (0.1, 0.58), (-0.1, 0.7), (-0.2, 0.95))


@dataclass(frozen=True)
class Stroke:
    """The curve stops at its arrowheads, which are polygons with the tip first."""

    edge: Edge
    curve: Curve
    heads: list[list[complex]]


def _arc(start: complex, end: complex, along: float, beside: float) -> Curve:
    chord = end - start
    lift = chord * 1j * beside * min(1.0, (260 / abs(chord)) ** 0.5)  # long arcs are flatter
    return [(start, start + chord * along + lift, end - chord * along + lift, end)]


def samples(curve: Curve) -> "np.ndarray[tuple[int], np.dtype[np.complex128]]":
    """Points on the curve, about 8 pixels apart."""
    parts = []
    for a, b, c, d in curve:
        t = np.linspace(0, 1, min(400, 4 + int((abs(b - a) + abs(c - b) + abs(d - c)) / 8)))
        parts.append(a + t * (3 * (b - a) + t * (3 * (a - 2 * b + c) + t * (d - a + 3 * (b - c)))))
    return np.concatenate(parts)


def _rest(cubic: Cubic, t: float) -> Cubic:
    """The part from t on, by de Casteljau's construction."""
    a, b, c, d = cubic
    ab, bc, cd = a + (b - a) * t, b + (c - b) * t, c + (d - c) * t
    abc, bcd = ab + (bc - ab) * t, bc + (cd - bc) * t
    return abc + (bcd - abc) * t, bcd, cd, d


def _reversed(curve: Curve) -> Curve:
    return [(d, c, b, a) for a, b, c, d in reversed(curve)]


def _leaving(curve: Curve, within: Callable[[complex], bool]) -> Curve:
    """Without the start of it that is within some region."""
    while len(curve) > 1 and within(curve[0][3]):
        curve = curve[1:]
    inside, outside = 0.0, 1.0
    for _ in range(12):
        t = (inside + outside) / 2
        inside, outside = (t, outside) if within(_rest(curve[0], t)[0]) else (inside, t)
    return [_rest(curve[0], inside), *curve[1:]]


def _pointed(curve: Curve, size: float) -> tuple[Curve, list[complex]]:
    """With an arrowhead at its start."""
    tip = curve[0][0]
    curve = _leaving(curve, lambda point: abs(point - tip) < 0.7 * size)
    back = curve[0][0] - tip
    back *= size / (abs(back) or 1)
    return curve, [tip, tip + back * (1 + 0.38j), tip + back * 0.76, tip + back * (1 - 0.38j)]


def _between(curve: Curve, tail: Body, head: Body) -> Curve:
    return _reversed(_leaving(_reversed(_leaving(curve, tail.holds)), lambda point: head.holds(point, 1.0)))


class Router:
    def __init__(self, bodies: Sequence[Body]) -> None:
        self._bodies = bodies
        self._index = {body.node.name: i for i, body in enumerate(bodies)}
        self._centres = np.array([body.centre for body in bodies])
        self._reach = np.array([body.size / 2 for body in bodies]) + _MARGIN * (1 + 1j)
        self._middle = complex(self._centres.mean())
        self._ends: dict[str, list[complex]] = {name: [] for name in self._index}
        self._taken: dict[frozenset[str], list[complex]] = {}

    def _obstruction(self, curve: Curve, tail: Body, head: Body) -> int:
        """How many of the curve's samples lie on other nodes."""
        points = samples(curve)
        low, high = self._centres - self._reach, self._centres + self._reach
        near = np.flatnonzero(
            (low.real < points.real.max())
            & (high.real > points.real.min())
            & (low.imag < points.imag.max())
            & (high.imag > points.imag.min())
        )
        offsets, reach = points[:, None] - self._centres[near], self._reach[near]
        hits = np.nonzero((abs(offsets.real) < reach.real) & (abs(offsets.imag) < reach.imag))
        count = 0
        for point, i in zip(points[hits[0]].tolist(), near[hits[1]].tolist(), strict=True):
            body = self._bodies[i]
            if body is not tail and body is not head and not tail.holds(point) and not head.holds(point):
                count += body.holds(point, _MARGIN) + 2 * body.holds(point)
        return count

    def _shapes(
        self, edge: Edge, start: complex, end: complex, bend: complex | None, spline: list[complex]
    ) -> Iterator[Curve]:
        """From the most wanted to the least."""
        if bend is not None:
            yield [(start, (start + 2 * bend) / 3, (end + 2 * bend) / 3, end)]
        outwards = (start + end) / 2 - self._middle - 12j  # upwards, on a tie
        side = 1 if (outwards / (end - start)).imag > 0 else -1

        def arcs(shapes: Sequence[tuple[float, float]]) -> Iterator[Curve]:
            return (_arc(start, end, along, sign * beside) for along, beside in shapes for sign in (side, -side))

        if edge.kind == "bidirected":
            yield from arcs([_ARCHED[0], *reversed(_GENTLE)])
        else:
            yield _arc(start, end, 1 / 3, 0)
            yield from arcs(_GENTLE)
            if len(spline) % 3 == 1 and len(spline) > 1:
                points = [start, *spline[1:-1], end]
                yield [(points[i], points[i + 1], points[i + 2], points[i + 3]) for i in range(0, len(points) - 1, 3)]
            yield from arcs(_ARCHED[:1])
        yield from arcs(_ARCHED[1:4])
        drop = 1j * (end - start).imag
        if abs(drop) > 30:  # hooks and an S, which slip between a split node's other half and its neighbour
            yield [(start, start + 0.9 * drop, end - (end - start) / 3, end)]
            yield [(start, start + (end - start) / 3, end - 0.9 * drop, end)]
            yield [(start, start + 0.9 * drop, end - 0.9 * drop, end)]
        yield from arcs(_ARCHED[4:])

    def stroke(self, edge: Edge, bend: complex | None, spline: list[complex]) -> Stroke:
        """`bend` is the user's control point and `spline` is dot's route, where there is one."""
        tail, head = (self._bodies[self._index[name]] for name in (edge.tail, edge.head))
        taken = self._taken.setdefault(frozenset((edge.tail, edge.head)), [])
        options, clear = [], False
        for rank, shape in enumerate(self._shapes(edge, tail.centre, head.centre, bend, spline)):
            middle, curve = _rest(shape[len(shape) // 2], 0.5)[0], _between(shape, tail, head)
            cost = self._obstruction(shape, tail, head) + 100.0 * any(abs(middle - other) < 14 for other in taken)
            clear = clear or not cost
            if rank or (edge.kind == "bidirected" and bend is None):
                cost += self._crowding(curve, tail, head) * (2 if edge.kind == "bidirected" else 1)
            options.append((cost + rank / 12, middle, curve))
            if not cost or (clear and edge.kind != "bidirected" and rank > 2 * len(_GENTLE) + 2):
                break
        _, middle, curve = min(options, key=lambda option: option[0])
        taken.append(middle)
        self._ends[edge.tail].append(curve[0][0])
        self._ends[edge.head].append(curve[-1][3])
        size = _TIP * (1.3 if edge.highlighted else 1)
        curve, tip = _pointed(_reversed(curve), size)
        if edge.kind != "bidirected":
            return Stroke(edge, _reversed(curve), [tip])
        curve, other = _pointed(_reversed(curve), size)
        return Stroke(edge, curve, [tip, other])

    def _crowding(self, curve: Curve, tail: Body, head: Body) -> float:
        """An arrowhead that lies on the end of another edge would seem to belong to it."""
        ends = ((curve[0][0], tail), (curve[-1][3], head))
        return sum(max(0, 1 - abs(end - other) / 9) for end, body in ends for other in self._ends[body.node.name])
