"""A small member of FFRCISTG, with dependent errors, that breaks a statement.

First all but a few responses are made constant. The rest start out independent. Then a moment of some of them that
fit in no one world is changed, which the model allows. Last, Z3 looks for the same effect with fewer units.
"""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swigsat.common.budget import spend
from swigsat.common.counterfactuals import Unit
from swigsat.common.errors import Exhausted
from swigsat.counterfactuals.sparse import fewest_units
from swigsat.reference.generic import Evaluation, Points, Residues, Supports
from swigsat.reference.responses import one_step

MAX_TYPES = 8192
_MAX_TYPES_FOR_Z3 = 32
_ROUNDS = 30
Weights = NDArray[Any]  # Python's own integers, which cannot overflow


def _supports(evaluation: Evaluation) -> Supports:
    """Few states for each response, with which the statement can still fail."""
    points = Points(evaluation)
    supports = {v: np.ones(evaluation.shape(v), dtype=bool) for v in evaluation.nodes}
    twists = points.twists()
    for position in reversed(range(len(twists))):
        fewer = twists[:position] + twists[position + 1 :]
        twists = twists if evaluation.failure(points.twisted(fewer)) is None else fewer

    def narrowed(vertex: str, settings: range, size: int) -> bool:
        before = supports[vertex]
        for kept in combinations(range(evaluation.states[vertex]), size):
            supports[vertex] = before.copy()
            supports[vertex][settings] = np.isin(np.arange(before.shape[1]), kept)
            if evaluation.failure(points.twisted(twists, supports)) is not None:
                return True
        supports[vertex] = before
        return False

    for vertex in reversed(evaluation.nodes):
        pending = [range(evaluation.shape(vertex)[0])]
        while pending:
            settings = pending.pop()
            if narrowed(vertex, settings, 1):
                continue
            if half := len(settings) // 2:
                pending += [settings[:half], settings[half:]]
            elif evaluation.states[vertex] > 2:
                narrowed(vertex, settings, 2)
    return supports


class _Response(NamedTuple):
    vertex: str
    setting: int
    states: list[int]
    world: dict[str, Any]


class _Types:
    """Every unit that the supports allow. A distribution over them has an axis for each response that varies."""

    def __init__(self, evaluation: Evaluation, supports: Supports) -> None:
        self.network = network = evaluation.network
        self.varying = [
            _Response(v, setting, np.flatnonzero(allowed[setting]).tolist(), dict(term.settings))
            for v, allowed in supports.items()
            for setting, term in enumerate(one_step(network.dag, evaluation.states, v))
            if allowed[setting].sum() > 1
        ]
        self.shape = [len(response.states) for response in self.varying]
        self.count = math.prod(self.shape)
        if self.count > MAX_TYPES:
            raise Exhausted(f"it fails at a random point, but an exact model is past the limit of {MAX_TYPES:,} units")
        self.choices = np.indices(self.shape).reshape(len(self.shape), -1)
        self.responses = {v: np.tile(allowed.argmax(axis=1), (self.count, 1)) for v, allowed in supports.items()}
        for response, choice in zip(self.varying, self.choices, strict=True):
            self.responses[response.vertex][:, response.setting] = np.array(response.states)[choice]
        self.values: list[Residues] = []
        for vertex, arguments in network.nodes:
            setting: Any = 0
            for u, argument in zip(network.dag.parents[vertex], arguments, strict=True):
                setting = setting * evaluation.states[u] + self._value(argument)
            self.values.append(self.responses[vertex][np.arange(self.count), setting])
        self.cells = list(self._cells())

    def _value(self, argument: Any) -> Any:
        return self.values[argument] if isinstance(argument, int) else argument.name

    def _cells(self) -> Iterator[list[NDArray[np.bool_]]]:
        """For each equation that the statement makes, the units in: all three events, given, left and right."""

        def events(side: Iterable[Any]) -> list[NDArray[np.bool_]]:
            found = [np.ones(self.count, dtype=bool)]
            for node, value in side:
                options = np.unique(self.values[node]) if value is None else [self._value(value)]
                found = [both for old in found for x in options if (both := old & (self.values[node] == x)).any()]
            return found

        for left, right, given in product(*map(events, (self.network.left, self.network.right, self.network.given))):
            spend()
            if (left & given).any() and (right & given).any():
                yield [left & right & given, given, left & given, right & given]

    def broken(self, weights: Weights) -> list[NDArray[np.bool_]] | None:
        for cell in self.cells:
            spend(1 + self.count // 100)
            both, given, left, right = (weights[units].sum() for units in cell)
            if both * given != left * right:
                return cell
        return None

    def moments(self, in_one_world: bool) -> list[tuple[int, ...]]:
        """Each names a state other than the first for some responses, and has 0 for the others."""

        def fits(moment: Sequence[int]) -> bool:
            pairs = {pair for r, state in zip(self.varying, moment, strict=True) if state for pair in r.world.items()}
            return len(pairs) == len(dict(pairs))

        found = (moment for moment in product(*map(range, self.shape)) if fits(moment) == in_one_world)
        return sorted(found, key=np.count_nonzero)

    def units_with(self, moment: Sequence[int]) -> NDArray[np.bool_]:
        named = np.flatnonzero(moment)
        found: NDArray[np.bool_] = (self.choices[named] == np.array(moment)[named, None]).all(axis=0)
        return found


def _outer(vectors: Iterable[Sequence[int]]) -> Weights:
    return reduce(np.kron, (np.array(vector, dtype=object) for vector in vectors), np.ones(1, dtype=object))


def _distributions(types: _Types) -> Iterator[Weights]:
    """Members of the model: even margins with one moment changed as far as it can go, then less regular ones."""
    rng, free = random.Random(0), types.moments(in_one_world=False)

    def change(margins: list[list[int]], moment: Sequence[int]) -> Weights:
        return _outer(
            [(state == moved) - (state == 0) for state in range(len(margin))] if moved else margin
            for margin, moved in zip(margins, moment, strict=True)
        )

    for attempt in range(_ROUNDS):
        margins = [[rng.randint(1, 1 + min(attempt, 4)) for _ in range(size)] for size in types.shape]
        independent = _outer(margins)
        yield independent
        for moment in free if attempt < 2 else ():
            yield independent + change(margins, moment)
            yield independent - change(margins, moment)
        if attempt and free:
            some = rng.sample(free, min(len(free), 2**attempt))
            yield independent * len(some) + sum(rng.choice((-1, 1)) * change(margins, moment) for moment in some)


def twisted_units(evaluation: Evaluation) -> list[Unit]:
    types = _Types(evaluation, _supports(evaluation))
    for weights in _distributions(types):
        if cell := types.broken(weights):
            break
    else:
        raise Exhausted(f"it fails at a random point, but {_ROUNDS} rounds of search gave no exact model")
    chances = [Fraction(weight, weights.sum()) for weight in weights]
    if types.count <= _MAX_TYPES_FOR_Z3 and np.count_nonzero(weights) > 2:
        fixed = [types.units_with(moment).tolist() for moment in types.moments(in_one_world=True)]
        chances = fewest_units(chances, fixed, [units.tolist() for units in cell])
    return [
        Unit(str(chance), {v: rows[unit].tolist() for v, rows in types.responses.items()})
        for unit, chance in enumerate(chances)
        if chance
    ]
