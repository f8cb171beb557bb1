"""A picture of a graph, which shows itself in a notebook and saves as SVG or TikZ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from swigsat.common.errors import InputError, nearest
from swigsat.common.files import PathLike, write_whole
from swigsat.drawing.labels import Label
from swigsat.drawing.parts import Edge, Node

if TYPE_CHECKING:
    from swigsat.drawing.scene import Scene

__all__ = ["Edge", "Label", "Node", "Picture"]

MAX_NODES = 1_500
MAX_EDGES = 3_000
SUFFIXES = (".svg", ".tikz", ".tex")
_MAX_INLINE = 150  # nodes, past which a notebook shows text instead
_STEPS = {"->": "->", "→": "->", "<-": "<-", "←": "<-", "<->": "<->", "↔": "<->"}


@dataclass(frozen=True)
class Picture:
    """A drawing, to `save` as SVG or TikZ or to show in a notebook.

    Nodes without positions are laid out from left to right. `caption` is small text below, and may have lines.
    """

    nodes: Sequence[Node]
    edges: Sequence[Edge] = ()
    caption: str = ""

    def __post_init__(self) -> None:
        names = [half.name for node in self.nodes for half in node.halves]
        if not names or len(known := set(names)) < len(names):
            raise InputError("a picture needs at least one node, and a different name for each")
        for edge in self.edges:
            if edge.tail == edge.head:
                raise InputError(f"an edge from {edge.tail!r} to itself cannot be drawn")
            for end in (edge.tail, edge.head):
                if end not in known:
                    raise InputError(f"the picture has no node {end!r}{nearest(end, names)}")

    def highlighting(self, path: Sequence[str]) -> "Picture":
        """With the edges of a path such as `["A", "<-", "L", "<->", "Y"]` picked out.

        At a split node either half's name will do. A step that is no edge of the picture is an error.
        """
        whole = {half.name: node.name for node in self.nodes for half in node.halves}
        if len(path) % 2 == 0 and path:
            raise InputError("a path has names with edge symbols between them")
        edges = list(self.edges)
        for u, symbol, v in zip(path[::2], path[1::2], path[2::2], strict=False):
            step = _STEPS.get(symbol)
            ends = [(whole.get(u), whole.get(v)), (whole.get(v), whole.get(u))]
            wanted = {"->": ends[:1], "<-": ends[1:], "<->": ends, None: []}[step]
            found = [
                i
                for i, edge in enumerate(edges)
                if (whole[edge.tail], whole[edge.head]) in wanted and (edge.kind == "bidirected") == (step == "<->")
            ]
            if not found:
                raise InputError(f"the picture has no edge {u} {symbol} {v}")
            best = max(found, key=lambda i: len({edges[i].tail, edges[i].head} & {u, v}))
            edges[best] = replace(edges[best], highlighted=True)
        return replace(self, edges=edges)

    @cached_property
    def scene(self) -> "Scene":
        """Where everything goes."""
        from swigsat.drawing.scene import arrange

        if len(self.nodes) > MAX_NODES or len(self.edges) > MAX_EDGES:
            raise InputError(f"too large to draw: the limits are {MAX_NODES:,} vertices and {MAX_EDGES:,} edges")
        return arrange(self.nodes, self.edges, self.caption)

    def svg(self) -> str:
        """One `<svg>` element with no ids, styles or scripts, so that any number can share a page."""
        from swigsat.drawing.svg import as_svg

        return as_svg(self.scene)

    def tikz(self, standalone: bool = False) -> str:
        """A `tikzpicture` that needs no TikZ library, or a whole document that holds it."""
        from swigsat.drawing.tikz import as_tikz

        return as_tikz(self.scene, standalone)

    def save(self, path: PathLike) -> Path:
        """As `.svg`, as `.tikz` to `\\input`, or as `.tex` to compile on its own."""
        suffix = Path(path).suffix.lower()
        if suffix not in SUFFIXES:
            raise InputError(f"{path}: a picture's name must end in one of {', '.join(SUFFIXES)}")
        return write_whole(path, self.svg() if suffix == ".svg" else self.tikz(suffix == ".tex"))

    def _repr_svg_(self) -> str | None:
        return self.svg() if len(self.nodes) <= _MAX_INLINE and len(self.edges) <= 3 * _MAX_INLINE else None
