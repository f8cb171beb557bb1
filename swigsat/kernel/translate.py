"""The plain translation of a term to a circuit, for graphs with a given number of vertices.

A set becomes one literal for each vertex. Constants fold, so on a graph of constants this evaluates the term.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any

from swigsat.common.budget import spend
from swigsat.kernel.atoms import FORMULA_OPS, Shape
from swigsat.kernel.circuit import OFF, ON, Circuit
from swigsat.kernel.terms import ATOMS, FIXED_POINTS, Term, by_digest

Vector = tuple[int, ...]  # a set; or an order, where entry u * n + v says that u is before v
Matrix = Sequence[Sequence[int]]
Environment = Mapping[Term, Vector]


@dataclass(frozen=True)
class World:
    """A graph and values for the parameters, as literals."""

    directed: Matrix  # entry [u][v] says u → v
    bidirected: Matrix
    parameters: Environment


def constant(bits: Sequence[bool]) -> Vector:
    return tuple(ON if bit else OFF for bit in bits)


def order_vector(ranks: Sequence[int]) -> Vector:
    return constant([first < second for first in ranks for second in ranks])


class Translation:
    def __init__(self, circuit: Circuit, world: World, atom: Callable[[Shape], int]) -> None:
        self.circuit, self.world, self.atom = circuit, world, atom
        self.size = len(world.directed)
        self._singletons = [constant([u == v for u in range(self.size)]) for v in range(self.size)]
        rows = {"pa": world.directed, "ch": list(zip(*world.directed, strict=True)), "sib": world.bidirected}
        self._edges = {
            op: [[(v, edge) for v, edge in enumerate(row) if edge != OFF] for row in matrix]
            for op, matrix in rows.items()
        }
        self._memo: dict[tuple[Any, ...], Any] = {}

    def truth(self, term: Term, env: Environment) -> int:
        return self.vector(term, env)[0]

    def vector(self, term: Term, env: Environment) -> Vector:
        if term.op == "var":
            return env[term]
        key = (term, *[env[v] for v in term.free])
        found: Vector | None = self._memo.get(key)
        if found is None:
            spend()
            found = self._compute(term, env)
            found = self._memo[key] = found * self.size if term.is_truth else found
        return found

    def _compute(self, term: Term, env: Environment) -> Vector:
        """For a truth value, only one entry."""
        circuit, op, width = self.circuit, term.op, 1 if term.is_truth else self.size
        if op in ("or", "and"):
            combine, decided = (circuit.any, ON) if op == "or" else (circuit.all, OFF)
            rows = [(-decided,) * width]
            for part in term.args:
                rows.append(self.vector(part, env)[:width])
                if rows[-1].count(decided) == width:
                    return rows[-1]
            return tuple(map(combine, zip(*rows, strict=True)))
        if op == "param":
            return self.world.parameters[term]
        if op == "where":
            return tuple(self.truth(term.args[0], {**env, term.bound[0]: v}) for v in self._singletons)
        if op in FIXED_POINTS:
            return self._fixed_point(term, env)[int(term.label)]
        if op == "exists":
            return (self.exists(term, env),)
        if op in ATOMS:
            return (self.atom(self._shape(term, env, ON)),)
        parts = [self.vector(part, env) for part in term.args]
        if op == "not":
            return tuple(-literal for literal in parts[0][:width])
        if op == "some":
            return (circuit.any(parts[0]),)
        if op == "count":
            needed, complemented = term.label
            return (self.at_least(needed + complemented * self.size, [bit for part in parts for bit in part]),)
        if op == "before":
            return self._image([list(enumerate(parts[0][u * width :][:width])) for u in range(width)], parts[1])
        return self._image(self._edges[op], parts[0])

    def _image(self, relation: Sequence[Sequence[tuple[int, int]]], source: Vector) -> Vector:
        """A given graph's edges are all ON, and folding them here spares most of the calls."""
        both, either = self.circuit.all, self.circuit.any
        return tuple(
            either([bit if edge == ON else both((edge, bit)) for v, edge in row if (bit := source[v]) != OFF])
            for row in relation
        )

    def at_least(self, needed: int, literals: Sequence[int]) -> int:
        if not 0 < needed <= len(literals):
            return ON if needed <= 0 else OFF
        reached = [ON] + [OFF] * needed
        for literal in literals:
            for k in range(needed, 0, -1):
                reached[k] = self.circuit.any([reached[k], self.circuit.all([reached[k - 1], literal])])
        return reached[needed]

    def _rounds(self, fixed_point: Term) -> int:
        """Enough to converge, since each round before the last changes a bit."""
        return len(fixed_point.bound) * self.size

    def _fixed_point(self, term: Term, env: Environment) -> list[Vector]:
        """Iterate from the bottom or the top."""
        key = (term.op, term.args, term.bound, *[env[v] for v in by_digest(term.free)])
        if key not in self._memo:
            scope = {**env, **dict.fromkeys(term.bound, (OFF if term.op == "least" else ON,) * self.size)}
            for _ in range(self._rounds(term)):
                previous = dict(scope)
                for v, body in zip(term.bound, term.args, strict=True):
                    scope[v] = self.vector(body, scope)
                if scope == previous:
                    break
            self._memo[key] = [scope[v] for v in term.bound]
        solved: list[Vector] = self._memo[key]
        return solved

    def _shape(self, term: Term, env: Environment, used: int) -> Shape:
        """Sets in a factor that is not `used` are emptied, so that they do not tell two equal formulas apart."""
        if term.op == "each":
            factors = (self._shape(term.args[0], {**env, term.bound[0]: v}, used) for v in self._singletons)
            return Shape("times", None, tuple(factors))
        if term.op == "when":
            used = self.circuit.all([used, self.truth(term.args[0], env)])
            return Shape("when", None, ((used,), self._shape(term.args[1], env, used)))
        parts = (
            self._shape(part, env, used)
            if part.op in FORMULA_OPS
            else tuple(self.circuit.all([used, literal]) for literal in self.vector(part, env))
            for part in term.args
        )
        return Shape(term.op, term.label, tuple(parts))

    def exists(self, term: Term, env: Environment) -> int:
        cases = []
        for value in self.candidates(term, env):
            cases.append(self.instance(term, env, value))
            if cases[-1] == ON:
                break
        return self.circuit.any(cases)

    def candidates(self, quantifier: Term, env: Environment) -> Iterator[Vector]:
        """Every value that the quantifier's variable can take, as constants."""
        if quantifier.bound[0].sort == "order":
            return map(order_vector, permutations(range(self.size)))
        return product(*[(OFF,) if bit == OFF else (OFF, ON) for bit in self.vector(quantifier.args[0], env)])

    def instance(self, quantifier: Term, env: Environment, value: Vector) -> int:
        """The quantifier's body at one value. A set is first cut down to the quantifier's range."""
        if quantifier.bound[0].sort == "set":
            value = tuple(map(self.circuit.all, zip(value, self.vector(quantifier.args[0], env), strict=True)))
        return self.truth(quantifier.args[-1], {**env, quantifier.bound[0]: value})
