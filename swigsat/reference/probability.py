"""Exact causal models, and the value of a formula in one."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise

import numpy as np

from swigsat.common.errors import Exhausted, Rejected
from swigsat.common.examples import Difference, Mechanism, MixedGraph
from swigsat.common.formulas import Formula, Identity, P, Product, Ratio, Sum, Variable, Variables, settings
from swigsat.reference.denominators import common_denominator
from swigsat.reference.fixing import fixing_sequence
from swigsat.reference.graph import Graph
from swigsat.reference.primitives import pa
from swigsat.reference.relatives import dis
from swigsat.reference.surgery import fix, swig
from swigsat.reference.tables import UNIT, Table, contract

_MAX_BITS = 13_000  # Python refuses to print an integer of more than 4,300 digits
Row = Callable[[int], Sequence[Fraction]]  # draws a distribution with this many states


def _natural(vertex: str) -> Variable:
    """The value that a vertex takes, as against the one that it is set to."""
    return Variable(vertex, -1)


def parents_in(graph: MixedGraph) -> dict[str, list[str]]:
    """The DAG in which each ↔ edge is a hidden cause."""
    hidden = graph.hidden_causes()
    parents: dict[str, list[str]] = {name: [] for name in (*hidden, *graph.vertices)}
    for parent, child in [*graph.directed, *((cause, child) for cause, pair in hidden.items() for child in pair)]:
        parents[child].append(parent)
    return parents


def drawn_mechanisms(
    graph: MixedGraph, states: Mapping[str, int], hidden_states: int, row: Row
) -> dict[str, Mechanism]:
    def count(name: str) -> int:
        return states.get(name, hidden_states)

    return {
        name: Mechanism(parents, [list(map(str, row(count(name)))) for _ in range(math.prod(map(count, parents)))])
        for name, parents in parents_in(graph).items()
    }


def random_rows(rng: random.Random, whole: int = 1 << 36) -> Row:
    """Rows of multiples of 1/whole. By default so fine that a false identity holds about once in a billion."""

    def row(states: int) -> list[Fraction]:
        cuts = sorted(rng.sample(range(1, whole), states - 1))
        return [Fraction(high - low, whole) for low, high in pairwise([0, *cuts, whole])]

    return row


def first_difference(about: object, one: Table, another: Table) -> Difference | None:
    variables, left, right = one.aligned(another)
    left, right = np.broadcast_arrays(left, right)
    for index in np.ndindex(left.shape):
        if left[index] != right[index]:
            if max(side.item(index).denominator.bit_length() for side in (left, right)) > _MAX_BITS:
                raise Exhausted("an exact value is too long to write")
            at = dict(sorted(zip(map(str, variables), index, strict=True)))
            return Difference(str(about), at, str(left[index]), str(right[index]))
    return None


class Model:
    """A positive model of a graph. Building one checks that it is that."""

    def __init__(self, graph: MixedGraph, mechanisms: Mapping[str, Mechanism]) -> None:
        self.graph, self.parents = graph, parents_in(graph)
        if {name: mechanism.parents for name, mechanism in mechanisms.items()} != self.parents:
            raise Rejected("the model's variables and parents are not those of the graph")
        self.states = {name: len(m.table[0]) if m.table else 0 for name, m in mechanisms.items()}
        # Integer weights over one denominator for each variable, since fractions are slow to multiply.
        self._weights: dict[str, Table] = {}
        self._denominators: dict[str, int] = {}
        for name, mechanism in mechanisms.items():
            shape = [self.states[v] for v in (*mechanism.parents, name)]
            rows = [list(map(Fraction, row)) for row in mechanism.table]
            whole = self._denominators[name] = common_denominator(p for row in rows for p in row)
            weights = [[p.numerator * (whole // p.denominator) for p in row] for row in rows]
            if not rows or len(rows) != math.prod(shape[:-1]) or any(len(row) != shape[-1] for row in rows):
                raise Rejected(f"the model's table for {name} has the wrong shape")
            if any(sum(row) != whole or min(row) <= 0 for row in weights):
                raise Rejected(f"a row of the model's table for {name} is not a positive distribution")
            array = np.array(weights, dtype=object).reshape(shape)
            self._weights[name] = Table.of(map(_natural, (*mechanism.parents, name)), array)
        self.value = cache(self._value)
        self._joint = cache(self._compute_joint)

    def difference(self, identity: Identity) -> Difference | None:
        return first_difference(identity, self.value(identity.left), self.value(identity.right))

    def _value(self, formula: Formula) -> Table:
        match formula:
            case Product(factors):
                return math.prod(map(self.value, factors), start=UNIT)
            case Ratio(numerator, denominator):
                return self.value(numerator) / self.value(denominator)
            case Sum(over, of):
                tables = list(map(self.value, of.factors if isinstance(of, Product) else [of]))
                used = {v for table in tables for v in table.variables}
                repeats = math.prod(self.states[v.vertex] for v in over - used)
                return contract(tables, used - over) * Table.of((), repeats)
        fixed = {v.vertex for v in formula.fix}
        outcome, given = (frozenset(v for v in S if v.vertex not in fixed) for S in (formula.outcome, formula.given))
        if not outcome:
            return UNIT
        world = P(frozenset(), do=formula.do, fix=formula.fix)
        (top, top_whole), (bottom, bottom_whole) = self._event(world, outcome | given), self._event(world, given)
        return top / (bottom * Table.of((), Fraction(top_whole, bottom_whole)))

    def _event(self, world: P, event: Variables) -> tuple[Table, int]:
        """The event's probability in a world, as weights and their denominator."""
        names = {_natural(v.vertex): v for v in sorted(event, reverse=True)}
        table, whole = self._joint(world, frozenset(v.vertex for v in event))
        table = table.renamed(names)
        for v in event.difference(names.values()):  # a vertex cannot have two values at once
            table *= Table.of([v, names[_natural(v.vertex)]], np.eye(self.states[v.vertex], dtype=int).tolist())
        return table, whole

    def _compute_joint(self, world: P, vertices: frozenset[str]) -> tuple[Table, int]:
        set_to = settings(world)
        if world.fix and (kernel := self._kernel(world)):
            table = kernel.renamed({_natural(v.vertex): set_to[v.vertex] for v in world.fix})
            return table.without([_natural(v) for v in self.graph.vertices if v not in vertices]), 1
        relevant = sorted(vertices)
        for name in relevant:
            relevant += [parent for parent in self.parents[name] if parent not in set_to and parent not in relevant]
        factors = (
            self._weights[name].renamed({_natural(v): value for v, value in set_to.items() if v != name})
            for name in relevant
        )
        table = contract(factors, {*map(_natural, vertices), *set_to.values()})
        return table, math.prod(self._denominators[name] for name in relevant)

    def _kernel(self, world: P) -> Table | None:
        """Fix each vertex by dividing by its probability given its Markov blanket; None if that gets stuck."""
        graph = swig(Graph.of(self.graph), {v.vertex for v in world.do})
        wanted = {v.vertex for v in world.fix}
        sequence = fixing_sequence(graph, wanted)
        if len(sequence) < len(wanted):
            return None
        weights, whole = self._joint(P(frozenset(), do=world.do), graph.vertices)
        kernel = weights / Table.of((), whole)
        for v in sequence:
            district = dis(graph, {v})
            margin = kernel.without([_natural(u) for u in graph.vertices - district - pa(graph, district)])
            kernel, graph = kernel / (margin / margin.without([_natural(v)])), fix(graph, {v})
        return kernel
