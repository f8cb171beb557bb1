"""Outlines of nodes. A point is a complex number, with y running down, in CSS pixels."""

from dataclasses import dataclass, replace

from swigsat.drawing import labels
from swigsat.drawing.parts import Node

Cubic = tuple[complex, complex, complex, complex]  # a Bézier curve's control points

_MIN_HEIGHT = 34.0
_GAP = 5.0  # between two halves
_GAP_FOR_EDGE = 30.0
_CORNERS = (1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j)  # clockwise from the top right
_KAPPA = 0.5523  # where a cubic's control points go to make a quarter circle


@dataclass(frozen=True)
class Body:
    """A box with rounded corners, so a circle if the text is short. A half is round only on its `outer` side."""

    node: Node
    lines: list[labels.Line]
    centre: complex
    size: complex
    outer: complex = 0

    def _radius(self, corner: complex) -> float:
        if "conditioned" in self.node.roles or (corner * self.outer.conjugate()).real < 0:
            return 0.0
        across = self.size.real * (1 if self.outer.real else 0.5), self.size.imag * (1 if self.outer.imag else 0.5)
        return min(*across, 26.0)

    def holds(self, point: complex, margin: float = 0.0) -> bool:
        offset = point - self.centre
        x, y = abs(offset.real) - self.size.real / 2, abs(offset.imag) - self.size.imag / 2
        if x > margin or y > margin:
            return False
        radius = self._radius(complex(1 if offset.real > 0 else -1, 1 if offset.imag > 0 else -1))
        return abs(complex(max(x + radius, 0), max(y + radius, 0))) <= radius + margin

    def outline(self) -> list[Cubic]:
        """The four corners, to be joined by straight lines. A square corner is one point four times."""
        curves = []
        for corner, along in zip(_CORNERS, (1, 1j, -1, -1j), strict=True):
            tip = self.centre + complex(corner.real * self.size.real, corner.imag * self.size.imag) / 2
            before, after = -along * self._radius(corner), along * 1j * self._radius(corner)
            curves.append((tip + before, tip + before * (1 - _KAPPA), tip + after * (1 - _KAPPA), tip + after))
        return curves

    def baselines(self) -> list[tuple[complex, labels.Line]]:
        """The middle of each line's baseline. A half's text keeps away from its round side."""
        middle = self.centre - (0 if "conditioned" in self.node.roles else 2 * self.outer)
        y = -sum(map(labels.height, self.lines)) / 2
        placed = []
        for line in self.lines:
            placed.append((middle + 1j * (y + 0.76 * labels.height(line)), line))
            y += labels.height(line)
        return placed

    def moved(self, by: complex) -> "Body":
        return replace(self, centre=self.centre + by)


def _lines(node: Node) -> list[labels.Line]:
    return labels.wrapped(node.label or node.name or " ") + ([labels.note(node.note)] if node.note else [])


def bodies(node: Node, axis: complex = 1, joined: bool = False) -> list[Body]:
    """Centred on 0. A split node's second half lies towards `axis`; `joined` leaves room for an edge to it."""
    lines = [_lines(half) for half in node.halves]
    widths = [max(map(labels.width, text)) for text in lines]
    heights = [sum(map(labels.height, text)) for text in lines]
    tall = max(_MIN_HEIGHT, max(heights) + 12)
    if not node.half:
        return [Body(node, lines[0], 0, complex(max(tall, widths[0] + (18 if len(lines[0]) == 1 else 24)), tall))]
    if axis.real:
        sizes = [complex(max(24, wide + 16), tall) for wide in widths]
        lengths = [size.real for size in sizes]
    else:
        sizes = [complex(max(44, max(widths) + 26), high + 10) for high in heights]
        lengths = [size.imag for size in sizes]
    reach = (sum(lengths) + (_GAP_FOR_EDGE if joined else _GAP)) / 2
    return [
        Body(half, text, side * (reach - length / 2), size, side)
        for half, text, size, length, side in zip(node.halves, lines, sizes, lengths, (-axis, axis), strict=True)
    ]


def extent(points: list[complex]) -> tuple[complex, complex]:
    """The top left and bottom right of the smallest box around them."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def corners(group: list[Body]) -> list[complex]:
    return [body.centre + side * body.size / 2 for body in group for side in (-1, 1)]
