"""A graph as a reader collects it, with the checks and limits that every format shares."""

import math
import re
from collections.abc import Iterable
from typing import NoReturn
from unicodedata import normalize

from swigsat.common.errors import InputError
from swigsat.graphs.model import MARKS, CausalGraph, Point

MAX_VERTICES = 20_000
MAX_EDGES = 200_000
MAX_NESTING = 50
MAX_NAME = 1_000
_MAX_WARNINGS = 20

_FORWARD = {"->", "-->", "→"}
_BACKWARD = {"<-", "<--", "←"}
_BIDIRECTED = {"<->", "<-->", "↔"}
_UNDIRECTED = {"--", "---"}
_CIRCLED = {"o->", "<-o", "o-o", "o--", "--o", "@->", "<-@", "@-@", "@--", "--@"}
ARROWS = _FORWARD | _BACKWARD | _BIDIRECTED | _UNDIRECTED | _CIRCLED


def shown(text: str) -> str:
    """Users' text, short enough for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def point(coordinates: str | Iterable[object]) -> Point | None:
    """From `x,y` or a pair. Anything else is no position, since layout never decides an answer."""
    parts = coordinates.strip("()[]! ").split(",") if isinstance(coordinates, str) else coordinates
    try:
        x, y = (float(str(part)) for part in parts)
    except ValueError:
        return None
    return (x + 0.0, y + 0.0) if math.hypot(x, y) < 1e12 else None


class Draft:
    """`origin` is the file's name, or empty. Readers keep `line` at the place that messages should name, or at 0."""

    def __init__(self, origin: str = "") -> None:
        self.origin = origin
        self.line = 0
        self.vertices: dict[str, None] = {}
        self.marks: dict[str, set[str]] = {mark: set() for mark in MARKS}
        self.positions: dict[str, Point] = {}
        self.renamed: dict[str, str] = {}
        self.stand_ins: set[str] = set()  # vertices that each stand for a bidirected edge between their children
        self._directed: dict[tuple[str, str], None] = {}
        self._bidirected: dict[tuple[str, str], None] = {}
        self._bends: dict[tuple[str, str, str], Point] = {}
        self._warnings: dict[str, None] = {}
        self._edges_seen = 0

    def _placed(self, message: str) -> str:
        if self.origin:
            return f"{self.origin}:{self.line}: {message}" if self.line else f"{self.origin}: {message}"
        return f"line {self.line}: {message}" if self.line > 1 else message

    def refuse(self, message: str) -> NoReturn:
        raise InputError(self._placed(message)) from None

    def warn(self, message: str) -> None:
        if len(self._warnings) < _MAX_WARNINGS:
            self._warnings[self._placed(message)] = None
        else:
            self._warnings["further warnings are left out"] = None

    def vertex(self, name: str) -> None:
        if name in self.vertices:
            return
        if not name.strip():
            self.refuse("a vertex has no name")
        if len(name) > MAX_NAME:
            self.refuse(f"the name {shown(name)} is longer than the limit of {MAX_NAME:,} characters")
        if not name.isascii() and any("\ud800" <= character <= "\udfff" for character in name):
            self.refuse(f"the name {shown(name)} is not valid Unicode text")
        if len(self.vertices) == MAX_VERTICES:
            self.refuse(f"the graph has more than the limit of {MAX_VERTICES:,} vertices")
        self.vertices[name] = None

    def expect_edges(self, count: int) -> None:
        if self._edges_seen + count > MAX_EDGES:
            self.refuse(f"the graph has more than the limit of {MAX_EDGES:,} edges")

    def edge(self, u: str, arrow: str, v: str, bend: Point | None = None) -> None:
        self.expect_edges(1)
        self._edges_seen += 1
        self.vertex(u)
        self.vertex(v)
        if arrow in _BACKWARD:
            u, v = v, u
        elif arrow in _UNDIRECTED:
            self.refuse(f"the edge {u} {arrow} {v} is undirected; give it a direction, or <-> for a hidden cause")
        elif arrow in _CIRCLED:
            self.refuse(f"the edge {u} {arrow} {v} has a circle, as in a PAG; only -> and <-> edges can be read")
        if u == v:
            self.refuse(f"the graph has a cycle: an edge from {u} to itself")
        if arrow in _BIDIRECTED:
            u, v = sorted((u, v))
        (self._bidirected if arrow in _BIDIRECTED else self._directed)[u, v] = None
        if bend:
            self._bends[u, "<->" if arrow in _BIDIRECTED else "->", v] = bend

    def finish(self) -> CausalGraph:
        self.line = 0
        if not self.vertices:
            self.refuse("the graph has no vertices")
        self._replace_stand_ins()
        name = {v: self.renamed.get(v, v) for v in self.vertices}
        self.vertices = {}
        for final in name.values():
            if final in self.vertices:
                self.refuse(f"two vertices are named {shown(final)}")
            self.vertex(final)
        self._warn_of_twins()
        marks = {mark: tuple(name[v] for v in name if v in members) for mark, members in self.marks.items()}
        try:
            return CausalGraph(
                tuple(self.vertices),
                tuple((name[u], name[v]) for u, v in self._directed),
                tuple((min(name[u], name[v]), max(name[u], name[v])) for u, v in self._bidirected),
                **marks,
                positions={name[v]: place for v, place in self.positions.items()},
                warnings=tuple(self._warnings),
                bends={(name[u], arrow, name[v]): place for (u, arrow, v), place in self._bends.items()},
            )
        except InputError as error:
            self.refuse(str(error))

    def _replace_stand_ins(self) -> None:
        children: dict[str, list[str]] = {v: [] for v in self.vertices if v in self.stand_ins}
        if not children:
            return
        entered = {v for _, v in self._directed} | {end for edge in self._bidirected for end in edge}
        for u, v in self._directed:
            children.get(u, []).append(v)
        for cause, pair in children.items():
            self.marks["latent"].add(cause)
            if len(pair) == 2 and cause not in entered:  # else it has been edited, and stays a hidden vertex
                del self.vertices[cause], self._directed[cause, pair[0]], self._directed[cause, pair[1]]
                self.positions.pop(cause, None)
                self._bidirected[min(pair), max(pair)] = None

    def _warn_of_twins(self) -> None:
        """`Age` beside `age` is usually a slip. `X` beside `x`, or `A1` beside `a1`, is a convention."""
        first: dict[str, str] = {}
        for name in self.vertices:
            twin = first.setdefault(re.sub(r"[\s_]+", " ", normalize("NFKC", name)).strip(" .").casefold(), name)
            if twin != name and sum(map(str.isalpha, name)) > 2:
                self.warn(f"{shown(twin)} and {shown(name)} are read as two vertices")
