"""What a picture is made of, and the colours that it has in every format."""

from dataclasses import dataclass
from typing import Literal

from swigsat.drawing.labels import Label

Style = Literal["random", "hidden", "fixed"]
Role = Literal["conditioned", "exposure", "outcome"]
EdgeKind = Literal["directed", "bidirected", "dashed"]

COLOURS = {
    "ink": "000000",
    "plain": "FFFFFF",
    "fixed": "D0021B",
    "hidden": "D4D4D4",
    "exposure": "E6F3DC",
    "outcome": "DFECF9",
    "edge": "1F2F5C",
    "highlight": "E57A00",
    "note": "555555",
}


@dataclass(frozen=True)
class Node:
    """A vertex, or one half of a split one.

    Edges and paths refer to it by `name`. It shows `label`, or else the name, and `note` in small type below.
    Hidden nodes are grey and fixed ones red. A conditioned node is a box; exposures and outcomes are tinted.
    With `half` the node is split, and is itself the first half. The second is a fixed node in a SWIG, and a random
    one in a dynamic SWIG. `position` has any scale, with y running down.
    """

    name: str
    label: Label | str | None = None
    style: Style = "random"
    roles: tuple[Role, ...] = ()
    note: str = ""
    half: "Node | None" = None
    position: tuple[float, float] | None = None

    @property
    def halves(self) -> "tuple[Node, ...]":
        return (self, self.half) if self.half else (self,)

    @property
    def ink(self) -> str:
        return "fixed" if self.style == "fixed" else "ink"

    @property
    def fill(self) -> str:
        if self.style == "hidden":
            return "hidden"
        return next((role for role in ("exposure", "outcome") if role in self.roles), "plain")


@dataclass(frozen=True)
class Edge:
    """Between the nodes or halves with these names. `bend` is a control point, on the scale of the positions."""

    tail: str
    head: str
    kind: EdgeKind = "directed"
    highlighted: bool = False
    bend: tuple[float, float] | None = None

    @property
    def ink(self) -> str:
        return "highlight" if self.highlighted else "edge"
