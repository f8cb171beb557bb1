"""A *case* is a graph on numbered vertices with a value for each parameter. It is stored as one byte for each slot."""

from collections.abc import Iterator, Mapping
from itertools import combinations, compress, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swigsat.common.examples import Example, MixedGraph
from swigsat.engines.bounded import Solution
from swigsat.kernel.sizes import Edges
from swigsat.kernel.terms import Sort
from swigsat.kernel.translate import World

DIRECTED, BIDIRECTED = "->", "<->"
Case = bytes
Bits = NDArray[np.uint8]  # one case in each row
Indices = NDArray[np.intp]


class Slot(NamedTuple):
    """An edge between u and v; that u is before v in an order; or, where u is v, a member of a vertex or a set."""

    field: str
    u: int
    v: int


def all_permutations(size: int) -> Indices:
    return np.array(list(permutations(range(size))), dtype=np.intp)


class Space:
    """The slots of the cases of one size."""

    def __init__(self, size: int, mixed: bool, sorts: Mapping[str, Sort]) -> None:
        self.size, self.mixed, self.sorts = size, mixed, dict(sorts)
        self.names = [f"v{v + 1}" for v in range(size)]
        # As in the solver's clauses, the first Order parameter is the numbering itself.
        self.numbering = next((name for name, sort in sorts.items() if sort == "order"), None)
        ordered, members = list(permutations(range(size), 2)), [(v, v) for v in range(size)]
        fields = {DIRECTED: ordered, BIDIRECTED: list(combinations(range(size), 2)) if mixed else []}
        fields |= {name: ordered if sort == "order" else members for name, sort in sorts.items()}
        self.slots = [Slot(field, u, v) for field, pairs in fields.items() for u, v in pairs]
        self.width = len(self.slots)
        self.edges = len(fields[DIRECTED]) + len(fields[BIDIRECTED])  # these slots come first
        numbers = {field: number for number, field in enumerate(fields)}
        self._parts = np.array([(numbers[f], u, v) for f, u, v in self.slots], dtype=np.intp).reshape(-1, 3).T
        self._position = np.zeros((len(fields), size, size), dtype=np.intp)
        self._position[tuple(self._parts)] = range(self.width)
        self._position[1] += self._position[1].T  # ↔ has one slot for both ways round
        self.edge_cost = self.width  # fewer edges make a case simpler than any number of set members can
        self.costs = np.array([self.edge_cost if i < self.edges else 1 for i in range(self.width)], dtype=np.int64)

    def positions(self, field: str) -> list[int]:
        return [position for position, slot in enumerate(self.slots) if slot.field == field]

    def renaming(self, orders: Indices) -> Indices:
        """For each order of the vertices, the indices that turn a case into its copy numbered in that order."""
        field, u, v = self._parts
        return self._position[field, orders[:, u], orders[:, v]]

    def literals(self, world: World) -> list[int]:
        """The world's literal for each slot."""
        values = {term.label[1]: vector for term, vector in world.parameters.items()}
        matrices = {DIRECTED: world.directed, BIDIRECTED: world.bidirected}
        return [
            matrices[field][u][v] if field in matrices else values[field][u if u == v else u * self.size + v]
            for field, u, v in self.slots
        ]

    def case(self, solution: Solution) -> Case:
        edges, bindings = {DIRECTED: solution.edges.directed, BIDIRECTED: solution.edges.bidirected}, solution.bindings

        def filled(field: str, u: int, v: int) -> bool:
            if field in edges:
                return (u, v) in edges[field]
            return u in bindings[field] if u == v else bindings[field].index(u) < bindings[field].index(v)

        return bytes(filled(*slot) for slot in self.slots)

    def _read(self, case: Case) -> tuple[list[tuple[int, int]], list[tuple[int, int]], dict[str, list[int]]]:
        pairs: dict[str, list[tuple[int, int]]] = {field: [] for field in (DIRECTED, BIDIRECTED, *self.sorts)}
        for field, u, v in compress(self.slots, case):
            pairs[field].append((u, v))
        bindings = {name: [v for _, v in pairs[name]] for name in self.sorts}
        for name, sort in self.sorts.items():
            if sort == "order":  # so far each vertex is listed once for each that is before it
                bindings[name] = sorted(range(self.size), key=bindings[name].count)
        return pairs[DIRECTED], pairs[BIDIRECTED], bindings

    def solution(self, case: Case) -> Solution:
        directed, bidirected, bindings = self._read(case)
        return Solution(Edges(self.size, frozenset(directed), frozenset(bidirected)), bindings)

    def example(self, case: Case) -> Example:
        (directed, bidirected, bindings), names = self._read(case), self.names
        graph = MixedGraph(
            names.copy(), [(names[u], names[v]) for u, v in directed], [(names[u], names[v]) for u, v in bidirected]
        )
        return Example(graph, {name: [names[v] for v in members] for name, members in bindings.items()})

    def cost(self, case: Case) -> int:
        return self.edge_cost * case.count(1, 0, self.edges) + case.count(1, self.edges)


def copies(case: Case, renaming: Indices) -> Iterator[Case]:
    """The case under each renaming, with repeats."""
    return map(np.ndarray.tobytes, np.frombuffer(case, dtype=np.uint8)[renaming])
