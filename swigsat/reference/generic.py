"""Test an independence throughout a model, for given state spaces, at one random point modulo a prime.

Call a distribution *plain* if all responses are independent, even those of one vertex. Plain distributions span all
others, and the statement is a quadratic equation. So if it holds for every mixture of two, it holds for all:

NPSEM-IE   each vertex mixes two plain distributions of its own responses.
FFRCISTG   one plain distribution, plus *twists* that no single world can see. A twist is (A − A′) × (B − B′) × R,
           where A and A′ are plain on the responses that set some vertex to one state, B and B′ on those that set
           it to another, and R on the rest. Two random twists for each such choice stand for all.

The equation is a polynomial in these parameters. A value other than zero shows that the statement fails somewhere.
Zero is wrong with a chance of about the degree over the prime, which is two billion.
"""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swigsat.common.budget import spend
from swigsat.common.counterfactuals import ModelName
from swigsat.common.errors import Exhausted
from swigsat.kernel.worlds import Argument, Event, Network

PRIME = 2**31 - 1  # a product of two residues fits in 64 bits
MAX_NODES = 200
MAX_CELLS = 5_000_000
Residues = NDArray[np.int64]
Axes = tuple[Hashable, ...]  # numbers of nodes, symbols, and ("item", position)
Supports = Mapping[str, NDArray[np.bool_]]  # by vertex, setting and state: whether the response can take that state


class Twist(NamedTuple):
    """Responses that set `vertex` to `state`, against those that set it otherwise."""

    vertex: str
    state: int


class Evaluation:
    """The distribution of a statement's items, by variable elimination. The work is planned and limited up front.

    Each array has a first axis for several distributions at once, and then one for each of its `Axes`.
    """

    def __init__(self, network: Network, states: Mapping[str, int]) -> None:
        if len(network.nodes) > MAX_NODES:
            raise Exhausted(f"it rests on {len(network.nodes):,} counterfactuals, past the limit of {MAX_NODES}")
        self.network, self.states = network, states
        self.nodes = network.by_vertex(range(len(network.nodes)))
        self.sizes: dict[Hashable, int] = {n: states[node.vertex] for n, node in enumerate(network.nodes)}
        symbols: dict[str, int] = {}
        for vertex, value in network.values():
            if isinstance(value.name, str):
                symbols[value.name] = min(states[vertex], symbols.get(value.name, states[vertex]))
        self.symbols = list(symbols)
        items = {("item", i): 2 if e.value is not None else self.sizes[e.node] for i, e in enumerate(network.events)}
        self.sizes.update([*symbols.items(), *items.items()])
        self.output: Axes = (*symbols, *items)
        self.axes = [_axes(a for n in ns for a in (*network.nodes[n].arguments, n)) for ns in self.nodes.values()]
        self.axes += [(*_axes(event), item) for event, item in zip(network.events, items, strict=True)]
        self.steps = self._plan()
        self._limit(max(map(self._cells, self.axes)), *(math.prod(self.shape(v)) for v in self.nodes))
        self._items = [
            self._item(e, axes) for e, axes in zip(network.events, self.axes[len(self.nodes) :], strict=False)
        ]

    def shape(self, vertex: str) -> tuple[int, int]:
        """The numbers of settings of the vertex's parents, and of its states."""
        return math.prod(self.states[u] for u in self.network.dag.parents[vertex]), self.states[vertex]

    def _cells(self, axes: Iterable[Hashable]) -> int:
        return math.prod(self.sizes[axis] for axis in axes)

    def _limit(self, *cells: int) -> None:
        if max(cells) > MAX_CELLS:
            raise Exhausted(f"it needs a table past the limit of {MAX_CELLS:,} cells")

    def _plan(self) -> list[tuple[list[int], Axes]]:
        """Each step multiplies some tables over the given axes. Its result, added to `axes`, keeps the last ones."""
        live, steps = set(range(len(self.axes))), []
        while True:
            groups: dict[Hashable, list[int]] = {}
            for table in sorted(live):
                for axis in self.axes[table]:
                    groups.setdefault(axis, []).append(table)
            options = [tables for axis, tables in groups.items() if isinstance(axis, int)] or [sorted(live)]
            chosen = min(options, key=lambda tables: self._cells({a for t in tables for a in self.axes[t]}))
            spanned = dict.fromkeys(axis for table in chosen for axis in self.axes[table])
            self._limit(self._cells(spanned))
            summed = [axis for axis in spanned if isinstance(axis, int) and set(groups[axis]) <= set(chosen)]
            kept = tuple(axis for axis in spanned if axis not in summed) if summed else self.output
            steps.append((sorted(chosen, key=lambda table: self._cells(self.axes[table])), (*summed, *kept)))
            live = live.difference(chosen) | {len(self.axes)}
            self.axes.append(kept)
            if not summed:
                return steps

    def _grid(self, axes: Axes, argument: Argument) -> Residues:
        """The argument's value in each cell of a table, ready to broadcast."""
        name = argument if isinstance(argument, int) else argument.name
        if isinstance(name, int) and not isinstance(argument, int):
            return np.full([1] * len(axes), name, dtype=np.int64)
        return np.arange(self.sizes[name], dtype=np.int64).reshape([-1 if axis == name else 1 for axis in axes])

    def _item(self, event: Event, axes: Axes) -> Residues:
        """Ties an item's outcome to its nodes. For an item with a value, outcome 0 is that it has that value."""
        value = self._grid(axes, event.node)
        outcome = value if event.value is None else value != self._grid(axes, event.value)
        return np.asarray(outcome == np.arange(self.sizes[axes[-1]]), dtype=np.int64)[None]

    def factor(self, vertex: str, plain: Residues) -> Residues:
        """The chances of a vertex's nodes given their arguments. `plain` is by distribution, setting and state."""
        axes = self.axes[list(self.nodes).index(vertex)]
        spend(5 + len(plain) * self._cells(axes) // 500)
        table, earlier = np.array(1), list[tuple[Residues, Residues]]()
        for number in self.nodes[vertex]:
            value, setting = self._grid(axes, number), np.zeros([1] * len(axes), dtype=np.int64)
            for u, argument in zip(self.network.dag.parents[vertex], self.network.nodes[number].arguments, strict=True):
                setting = setting * self.states[u] + self._grid(axes, argument)
            chance = plain[:, setting, value]
            for other_setting, other_value in earlier:  # the same setting gets the same response
                chance = np.where(setting == other_setting, value == other_value, chance)
            table = table * chance % PRIME
            earlier.append((setting, value))
        return table

    def joint(self, factors: Iterable[Residues]) -> Residues:
        """Over the symbols and the items' outcomes, from a factor for each vertex in `nodes`."""
        tables = dict(enumerate([*factors, *self._items]))
        for result, (chosen, spanned) in enumerate(self.steps, len(tables)):
            spread = (self._spread(tables.pop(table), self.axes[table], spanned) for table in chosen)
            cells = reduce(lambda first, second: first * second % PRIME, spread)
            spend(3 + cells.size // 500)
            tables[result] = cells.sum(axis=tuple(range(1, 1 + len(spanned) - len(self.axes[result])))) % PRIME
        return tables.popitem()[1]

    def _spread(self, cells: Residues, axes: Axes, spanned: Axes) -> Residues:
        order = [0, *(1 + axes.index(axis) for axis in spanned if axis in axes)]
        shape = [len(cells), *(self.sizes[axis] if axis in axes else 1 for axis in spanned)]
        return np.ascontiguousarray(cells.transpose(order)).reshape(shape)

    def failure(self, joint: Residues) -> dict[str, int] | None:
        """Values of the symbols at which the statement fails in a distribution, which need not sum to 1."""
        network, first = self.network, 1 + len(self.symbols)
        left = tuple(range(first, first + len(network.left)))
        right = tuple(range(first + len(left), first + len(left) + len(network.right)))
        lefts, rights, total = (joint.sum(axis=axes, keepdims=True) % PRIME for axes in (right, left, left + right))
        differs = joint * total % PRIME != lefts * rights % PRIME
        named = differs[(..., *(slice(None) if event.value is None else 0 for event in network.events))]
        if not named.any():
            return None
        return dict(zip(self.symbols, map(int, np.unravel_index(named.argmax(), named.shape)[1:]), strict=False))


def _axes(arguments: Iterable[Argument | None]) -> Axes:
    names = (
        a if isinstance(a, int) else a.name for a in arguments if isinstance(a, int) or (a and isinstance(a.name, str))
    )
    return tuple(dict.fromkeys(names))


def mixed(cells: Residues, weights: Sequence[int]) -> Residues:
    """A combination of the distributions along the first axis."""
    total: Residues = (cells * np.reshape(weights, [-1] + [1] * (cells.ndim - 1)) % PRIME).sum(axis=0, keepdims=True)
    return total % PRIME


class Points:
    """Random points of the two models."""

    def __init__(self, evaluation: Evaluation, seed: int = 0) -> None:
        self.evaluation, self.rng = evaluation, np.random.default_rng(seed)

    def plain(self, vertex: str, count: int, supports: Supports | None = None) -> Residues:
        shape = self.evaluation.shape(vertex)
        allowed = supports[vertex] if supports else np.ones(shape, dtype=bool)
        cells = self.rng.integers(1, PRIME, (count, *shape)) * allowed
        cells[:, np.arange(shape[0]), allowed.argmax(axis=1)] += 1 - cells.sum(axis=-1)
        return cells % PRIME

    def errors(self) -> dict[str, Residues]:
        """A factor for each vertex, at a random point of NPSEM-IE."""
        return {
            v: mixed(self.evaluation.factor(v, self.plain(v, 2)), self.rng.integers(1, PRIME, 2).tolist())
            for v in self.evaluation.nodes
        }

    def twists(self) -> list[Twist]:
        """Those that can matter: the statement must read the vertex in two ways."""
        network, states = self.evaluation.network, self.evaluation.states
        passed = network.passed(range(len(network.nodes)))
        return [Twist(v, state) for v in passed if len(passed[v]) > 1 for state in range(states[v] - 1)] * 2

    def twisted(self, twists: Iterable[Twist], supports: Supports | None = None) -> Residues:
        """The joint distribution at a random point of FFRCISTG."""
        evaluation = self.evaluation
        total = evaluation.joint(evaluation.factor(v, self.plain(v, 1, supports)) for v in evaluation.nodes)
        for twist in twists:
            corners = evaluation.joint(
                evaluation.factor(v, self._corners(v, twist, supports)) for v in evaluation.nodes
            )
            scale = int(self.rng.integers(1, PRIME))
            total = (total + mixed(corners, [scale, -scale, -scale, scale])) % PRIME
        return total

    def _corners(self, vertex: str, twist: Twist, supports: Supports | None) -> Residues:
        """The vertex's part in AB, AB′, A′B and A′B′."""
        parents, states = self.evaluation.network.dag.parents[vertex], self.evaluation.states
        if twist.vertex not in parents:
            return self.plain(vertex, 1, supports)
        both = self.plain(vertex, 2, supports)
        settings = np.unravel_index(np.arange(both.shape[1]), [states[u] for u in parents])
        in_first = settings[parents.index(twist.vertex)] == twist.state
        return np.where(in_first[:, None], both[[0, 0, 1, 1]], both[[0, 1, 0, 1]])


def failure(network: Network, model: ModelName, states: Mapping[str, int], seed: int = 0) -> dict[str, int] | None:
    """Values of the symbols at which the statement fails somewhere in the model, or None if it held."""
    if not network.left or not network.right:
        return None
    evaluation = Evaluation(network, states)
    points = Points(evaluation, seed)
    if model == "npsem-ie":
        return evaluation.failure(evaluation.joint(points.errors().values()))
    return evaluation.failure(points.twisted(points.twists()))
