"""Test probability identities at random points, exactly, in arithmetic modulo a prime.

An identity is a rational function of the model's parameters. If it is not zero, it vanishes at a random point
with a chance of about its degree over the prime, which is two billion.
"""

import math
from collections.abc import Collection, Hashable, Sequence
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swigsat.common.budget import spend
from swigsat.common.counterfactuals import Implication
from swigsat.common.errors import Exhausted
from swigsat.common.formulas import Formula, Identity, Product, Ratio, Sum, Variable, Variables, settings
from swigsat.common.points import hidden_states, state_spaces
from swigsat.kernel.atoms import Atom
from swigsat.kernel.sizes import Edges
from swigsat.reference.confirm import RandomPoints, with_digits

PRIME = 2**31 - 1  # a product of two residues fits in 64 bits
MAX_CELLS = 20_000_000


class Tensor(NamedTuple):
    """Axes are labelled by a formula's variables, by vertex numbers for natural values, or by ↔ edges."""

    axes: Sequence[Hashable]
    cells: NDArray[np.int64]


_UNIT = Tensor((), np.array(1, dtype=np.int64))


def _contract(tensors: Sequence[Tensor], summed: Collection[Hashable] = ()) -> Tensor:
    """The product of two tensors, or the sum over one; both at once could overflow."""
    sizes = {axis: size for tensor in tensors for axis, size in zip(tensor.axes, tensor.cells.shape, strict=True)}
    if (cells := math.prod(sizes.values())) > MAX_CELLS:
        raise Exhausted(f"testing an identity is past the limit of {MAX_CELLS:,} cells in one table")
    spend(1 + cells // 2000)
    numbers = {axis: number for number, axis in enumerate(sizes)}
    kept = [axis for axis in sizes if axis not in summed]
    operands: list[Any] = [part for t in tensors for part in (t.cells, [numbers[axis] for axis in t.axes])]
    return Tensor(kept, np.asarray(np.einsum(*operands, [numbers[axis] for axis in kept]) % PRIME))


def _times(left: Tensor, right: Tensor) -> Tensor:
    return right if left is _UNIT else left if right is _UNIT else _contract([left, right])


def _inverse(tensor: Tensor) -> Tensor:
    """Zero stays zero."""
    spend(tensor.cells.size // 10)
    inverses = [cell and pow(cell, -1, PRIME) for cell in tensor.cells.ravel().tolist()]
    return Tensor(tensor.axes, np.array(inverses, dtype=np.int64).reshape(tensor.cells.shape))


class _Point:
    def __init__(self, graph: Edges, states: Sequence[int], rng: np.random.Generator) -> None:
        def distribution(axes: list[Any]) -> Tensor:
            shape = [states[axis] if isinstance(axis, int) else hidden_states(graph.size) for axis in axes]
            cells = rng.integers(1, PRIME, shape)
            cells[..., 0] = (1 - cells[..., 1:].sum(axis=-1)) % PRIME
            return Tensor(axes, cells)

        self.states = states
        self.hidden = {pair: distribution([pair]) for pair in sorted(graph.bidirected)}
        self.mechanisms = [
            distribution([*(u for u, w in sorted(graph.directed) if w == v), *(p for p in self.hidden if v in p), v])
            for v in range(graph.size)
        ]
        self.worlds: dict[Variables, Tensor] = {}
        self.values: dict[Formula, Tensor] = {}

    def world(self, set_to: Variables) -> Tensor:
        """The joint distribution of all natural values."""
        if set_to not in self.worlds:
            passed: dict[Hashable, Variable] = {int(variable.vertex): variable for variable in set_to}
            joint = _UNIT
            for v, (axes, cells) in enumerate(self.mechanisms):
                factor = Tensor([*(passed.get(axis, axis) for axis in axes[:-1]), v], cells)
                factor = reduce(_times, (prior for pair, prior in self.hidden.items() if pair[0] == v), factor)
                joint = _times(joint, factor)
                if finished := [pair for pair in self.hidden if pair[1] == v]:
                    joint = _contract([joint], finished)
            self.worlds[set_to] = joint
        return self.worlds[set_to]

    def event(self, event: Collection[Variable], set_to: Variables) -> Tensor:
        joint, first = self.world(set_to), {int(v.vertex): v for v in sorted(event, reverse=True)}
        renamed = [first.get(axis, axis) if isinstance(axis, int) else axis for axis in joint.axes]
        margin = _contract([Tensor(renamed, joint.cells)], range(len(self.states)))
        for v in sorted(set(event) - set(first.values())):  # a vertex cannot have two values at once
            same = np.eye(self.states[int(v.vertex)], dtype=np.int64)
            margin = _times(margin, Tensor([v, first[int(v.vertex)]], same))
        return margin

    def value(self, formula: Formula) -> Tensor:
        if formula not in self.values:
            self.values[formula] = self._compute(formula)
        return self.values[formula]

    def _compute(self, formula: Formula) -> Tensor:
        match formula:
            case Product(factors):
                return reduce(_times, map(self.value, factors), _UNIT)
            case Ratio(numerator, denominator):
                return _times(self.value(numerator), _inverse(self.value(denominator)))
            case Sum(over, of):
                inside = self.value(of)
                absent = [v for v in sorted(over) if v not in inside.axes]
                ones = Tensor(absent, np.ones([self.states[int(v.vertex)] for v in absent], dtype=np.int64))
                return _contract([inside, ones], over)
        # Where a set is fixable, its kernel is the distribution under intervention on it.
        set_to, fixed = frozenset(settings(formula).values()), {v.vertex for v in formula.fix}
        outcome, given = ({v for v in S if v.vertex not in fixed} for S in (formula.outcome, formula.given))
        if not outcome:
            return _UNIT
        joint = self.event(outcome | given, set_to)
        return _times(joint, _inverse(self.event(given, set_to))) if given else joint

    def agrees(self, identity: Identity) -> bool:
        left, right = self.value(identity.left), self.value(identity.right)
        ones = Tensor(right.axes, np.ones_like(right.cells))
        spread = _contract([left, ones])
        other = _contract([Tensor(spread.axes, np.ones_like(spread.cells)), right])
        return bool(np.array_equal(spread.cells, other.cells))


class Oracle:
    """Judges atoms on numbered graphs, the same way in every run."""

    _GRAPHS_KEPT = 256

    def __init__(self) -> None:
        self.holds = cache(self._holds)
        self._reference = lru_cache(self._GRAPHS_KEPT)(lambda graph: RandomPoints(with_digits(graph)))
        self._points: dict[tuple[Edges, int, int], _Point] = {}

    def _point(self, graph: Edges, space: int, seed: int) -> _Point:
        key = (graph, space, seed)
        if key not in self._points:
            if len(self._points) >= self._GRAPHS_KEPT:
                del self._points[next(iter(self._points))]
            spend(15)
            self._points[key] = _Point(graph, state_spaces(graph.size)[space], np.random.default_rng([space, seed]))
        return self._points[key]

    def _holds(self, graph: Edges, atom: Atom) -> bool:
        if isinstance(atom, Implication):
            spend(30)
            return self._reference(graph).holds(atom)
        return self._equal(graph, atom)

    def _equal(self, graph: Edges, identity: Identity) -> bool:
        # A difference must show at two points, since a denominator can be zero modulo the prime by chance.
        return identity.left == identity.right or all(
            any(self._point(graph, space, seed).agrees(identity) for seed in (0, 1))
            for space in range(len(state_spaces(graph.size)))
        )
