"""The kernel's circuit as arrays of two-input AND gates, and its evaluation with NumPy on many cases at once.

Node 0 is false, the next nodes are the slots of a case, and the gates follow. A *wire* is twice a node, plus one
if it is negated.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from swigsat.common.errors import Exhausted, InternalError
from swigsat.enumeration.space import Bits, Space
from swigsat.kernel.atoms import Shape
from swigsat.kernel.circuit import OFF, ON, Circuit
from swigsat.kernel.terms import Term, parameter
from swigsat.kernel.translate import Environment, Translation, Vector, World, order_vector

Words = NDArray[np.uint64]  # each bit is a *lane*, which holds one case
VARIES = 2  # in a row of settings: the slot is not 0 or 1 in all lanes, but as its plane says
FULL = ~np.uint64(0)
MAX_INSTANCES = 200_000
_LIVE_WORDS = 1 << 22
_REMEMBERED_TERMS = 200_000


class _Sharing(Translation):
    """Solves a fixed point once for all the values of a quantifier that feed it the same sets."""

    def __init__(self, circuit: Circuit, world: World) -> None:
        super().__init__(circuit, world, self._no_atom)
        self._feeds: dict[Term, list[Term]] = {}
        self._solved: dict[tuple[object, ...], list[Vector]] = {}

    @staticmethod
    def _no_atom(_: Shape) -> NoReturn:
        raise InternalError("a circuit cannot judge a probability")

    def instance(self, quantifier: Term, env: Environment, value: Vector) -> int:
        if len(self._memo) > _REMEMBERED_TERMS:  # most are of values that will not come again
            self._memo.clear()
        return super().instance(quantifier, env, value)

    def _fixed_point(self, term: Term, env: Environment) -> list[Vector]:
        if term not in self._feeds:
            self._feeds[term] = _feeds(term)
        key = (term.op, term.args, term.bound, *(self.vector(feed, env) for feed in self._feeds[term]))
        if key not in self._solved:
            self._solved[key] = super()._fixed_point(term, env)
        return self._solved[key]


def _feeds(binder: Term) -> list[Term]:
    """The largest parts of a binder that depend on variables from outside it, and on no others."""
    found, seen, pending = [], set(), list(binder.args)
    while pending:
        part = pending.pop()
        if part not in seen and not part.free.isdisjoint(binder.free):
            seen.add(part)
            if part.free <= binder.free:
                found.append(part)
            else:
                pending += part.args
    return found


def _instances(roots: Sequence[Term], size: int) -> int:
    """How many times the most deeply quantified part is written out."""

    @cache
    def within(term: Term) -> int:
        values = 1 if term.op != "exists" else math.factorial(size) if term.bound[0].sort == "order" else 1 << size
        return values * max((within(part) for part in term.args if part.costly), default=1)

    return max(map(within, roots))


def _world(circuit: Circuit, space: Space) -> World:
    n = space.size

    def pairs(mirror: int, present: bool = True) -> list[list[int]]:
        matrix = [[OFF] * n for _ in range(n)]
        for u, v in combinations(range(n), 2) if present else ():
            matrix[u][v] = circuit.new_variable()
            matrix[v][u] = mirror * matrix[u][v] or OFF
        return matrix

    def value(name: str) -> Vector:
        if space.sorts[name] != "order":
            return tuple(circuit.new_variable() for _ in range(n))
        return order_vector(range(n)) if name == space.numbering else tuple(bit for row in pairs(-1) for bit in row)

    return World(pairs(0), pairs(1, space.mixed), {parameter(name, s): value(name) for name, s in space.sorts.items()})


@dataclass(frozen=True)
class Netlist:
    width: int  # the number of slots
    gates: NDArray[np.int32]  # two wires in each row; the first is the one that is quicker to know
    outputs: NDArray[np.int32]

    @cached_property
    def reads(self) -> set[int]:
        """The slots that the outputs depend on."""
        nodes = np.concatenate([self.gates.ravel(), self.outputs]) >> 1
        return {node - 1 for node in nodes[nodes <= self.width].tolist() if node}

    @cached_property
    def _schedule(self) -> tuple[list[tuple[int, int, list[int]]], int]:
        """Each gate with the nodes that are needed no longer after it, and the most that are held at once."""
        needed, steps, peak = set((self.outputs >> 1).tolist()), [], 1
        for number, (first, second) in reversed(list(enumerate(self.gates.tolist(), self.width + 1))):
            last_uses = list({first >> 1, second >> 1} - needed)
            needed.update(last_uses)
            peak = max(peak, len(needed))
            needed.discard(number)
            steps.append((first, second, last_uses))
        return steps[::-1], peak

    def evaluate(self, settings: Bits, planes: Words) -> Words:
        """The lanes of each output under each row of settings."""
        steps, peak = self._schedule
        results = np.empty((len(self.outputs), len(settings), planes.shape[1]), dtype=np.uint64)
        height = max(1, _LIVE_WORDS // (peak * planes.shape[1]))
        for top in range(0, len(settings), height):
            # Arrays are broadcast, so a gate that reads only rows, or only lanes, stays small.
            inputs = zip(settings[top : top + height].T, planes, strict=True)
            nodes = [~FULL, *(plane if rows[0] == VARIES else rows[:, None] * FULL for rows, plane in inputs)]
            for first, second, last_uses in steps:
                a, b = nodes[first >> 1], nodes[second >> 1]
                nodes.append((~(a | b) if second & 1 else ~a & b) if first & 1 else a & ~b if second & 1 else a & b)
                for node in last_uses:
                    nodes[node] = FULL
            for result, wire in zip(results, self.outputs.tolist(), strict=True):
                result[top : top + height] = ~nodes[wire >> 1] if wire & 1 else nodes[wire >> 1]
        return results


def compile_terms(space: Space, goal: Term, criteria: Sequence[Term]) -> Netlist:
    """The first output is the goal. Each other one is a criterion, where the goal holds."""
    if _instances([goal, *criteria], space.size) > MAX_INSTANCES:
        raise Exhausted(f"its nested quantifiers take more than the limit of {MAX_INSTANCES:,} values")
    circuit = Circuit()
    translation = _Sharing(circuit, _world(circuit, space))
    within = translation.truth(goal, {})
    roots = [within, *(circuit.all([within, translation.truth(criterion, {})]) for criterion in criteria)]

    wires = {literal: 2 * (slot + 1) for slot, literal in enumerate(space.literals(translation.world))} | {ON: 1}
    depths: dict[int, int] = {}
    gates: list[tuple[int, int]] = []

    def wire(literal: int) -> int:
        return wires[abs(literal)] ^ (literal < 0)

    for variable in circuit.cone(roots, {ON}):
        inputs = sorted(circuit.gates.get(variable, ()), key=lambda literal: depths[abs(literal)])
        depths[variable] = depths[abs(inputs[-1])] + 1 if inputs else 0
        if inputs:
            chain = wire(inputs[0])
            for literal in inputs[1:]:
                gates.append((chain, wire(literal)))
                chain = 2 * (space.width + len(gates))
            wires[variable] = chain
    return Netlist(space.width, np.array(gates, np.int32).reshape(-1, 2), np.array(list(map(wire, roots)), np.int32))
