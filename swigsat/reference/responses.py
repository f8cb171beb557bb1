"""Exact work with a joint distribution of counterfactuals: which models it lies in, and what it makes dependent."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from swigsat.common.budget import spend
from swigsat.common.counterfactuals import (
    Breach,
    Counterfactual,
    Independence,
    Item,
    ModelName,
    ResponseModel,
    Unit,
    Value,
    listed,
)
from swigsat.common.errors import Exhausted, Rejected
from swigsat.kernel.worlds import Dag, Network, unfold
from swigsat.reference.denominators import common_denominator

MAX_ROWS = 500_000
Row = tuple[Any, ...]


class Factor(NamedTuple):
    """Units with positive whole weights, and each vertex's responses in each of them."""

    weights: list[int]
    responses: dict[str, list[list[int]]]


class Population:
    """A `ResponseModel`, once it is known to be a distribution over the responses that the graph calls for."""

    def __init__(self, dag: Dag, model: ResponseModel) -> None:
        self.dag, self.states = dag, model.states
        if model.parents != {v: list(parents) for v, parents in dag.parents.items()}:
            raise Rejected("the model's parents are not those of the graph")
        if model.states.keys() != model.parents.keys() or min(model.states.values(), default=1) < 1:
            raise Rejected("the model does not give each vertex its number of states")
        if bool(model.units) == bool(model.factors):
            raise Rejected("a model has either units or factors")
        self.factors = [self._factor(units) for units in model.factors or [model.units]]
        self.home = {v: number for number, factor in enumerate(self.factors) for v in factor.responses}
        if len(self.home) < sum(len(factor.responses) for factor in self.factors):
            raise Rejected("a vertex is in two of the model's factors")
        if model.units and len(self.home) < len(dag.parents):
            raise Rejected("the model's units leave out a vertex")

    def _factor(self, units: Sequence[Unit]) -> Factor:
        chances = [Fraction(unit.p) for unit in units]
        whole = common_denominator(chances)
        if sum(chances) != 1 or not all(chances):
            raise Rejected("the probabilities of the model's units are not positive with a sum of 1")
        vertices = units[0].responses.keys()
        if not vertices <= self.dag.parents.keys() or any(unit.responses.keys() != vertices for unit in units):
            raise Rejected("the model's units are not about the same vertices of the graph")
        for unit, v in product(units, vertices):
            spend()
            settings = math.prod(self.states[u] for u in self.dag.parents[v])
            if len(unit.responses[v]) != settings or max(unit.responses[v]) >= self.states[v]:
                raise Rejected(f"a unit does not give {v} one of its states for each setting of its parents")
        return Factor([int(c * whole) for c in chances], {v: [unit.responses[v] for unit in units] for v in vertices})

    def responses_of(self, vertex: str) -> list[Counterfactual]:
        return one_step(self.dag, self.states, vertex)

    def outside(self, model: ModelName) -> Independence | None:
        """One of the model's defining independences that fails, if any does. Factors can be judged one by one."""
        failure = next(filter(None, map(self._dependent_errors, self.factors)), None)
        if failure is None or model == "npsem-ie":
            return failure
        return next(filter(None, map(self._dependent_in_one_world, self.factors)), None)

    def _dependent_errors(self, factor: Factor) -> Independence | None:
        vertices = list(factor.responses)
        earlier = [0] * len(factor.weights)
        for position, v in enumerate(vertices):
            errors = list(map(tuple, factor.responses[v]))
            if not _independent(factor.weights, earlier, errors):
                return _statement(self.responses_of(v), [t for u in vertices[:position] for t in self.responses_of(u)])
            earlier = _paired(earlier, errors)
        return None

    def _dependent_in_one_world(self, factor: Factor) -> Independence | None:
        """Grow each set of responses that fits in one world, leaving out the constant ones."""
        varying = [
            (term, column)
            for v, rows in factor.responses.items()
            if any(row != rows[0] for row in rows)
            for term, column in zip(self.responses_of(v), zip(*rows, strict=True), strict=True)
            if len(set(column)) > 1
        ]
        pending: list[tuple[int, list[Counterfactual], list[int]]] = [(0, [], [0] * len(factor.weights))]
        while pending:
            start, chosen, joint = pending.pop()
            world = {u: value for term in chosen for u, value in term.settings}
            for following, (term, column) in enumerate(varying[start:], start + 1):
                spend()
                if all(world.get(u, value) == value for u, value in term.settings):
                    if not _independent(factor.weights, joint, column):
                        return _statement([term], chosen)
                    pending.append((following, [*chosen, term], _paired(joint, column)))
        return None

    def joint(self, network: Network) -> Counter[Row]:
        """Weights for the outcomes of the network's events: a node's value, or whether it equals what it should."""
        for vertex, value in network.values():
            if not isinstance(value.name, int) or value.name >= self.states[vertex]:
                raise Rejected(f"{value} is not a state of {vertex} in the model")
        # A row holds values of nodes, and units drawn from factors, for as long as a later node needs them.
        order = [n for nodes in network.by_vertex(range(len(network.nodes))).values() for n in nodes]
        last: dict[Hashable, float] = {}
        for step, number in enumerate(order):
            vertex, arguments = network.nodes[number]
            last |= dict.fromkeys([*arguments, ("factor", self.home.get(vertex))], step)
        last |= dict.fromkeys((number for event in network.events for number in event.nodes), math.inf)
        columns: list[Hashable] = []
        rows: Counter[Row] = Counter({(): 1})
        for step, number in enumerate(order):
            columns, extended = self._extended(network, number, columns, rows)
            kept = [position for position, column in enumerate(columns) if last.get(column, 0) > step]
            columns, rows = [columns[position] for position in kept], Counter()
            for row, weight in extended:
                rows[tuple(row[position] for position in kept)] += weight
        outcomes: Counter[Row] = Counter()
        for row, weight in rows.items():
            found = dict(zip(columns, row, strict=True))
            outcome = (
                found[node]
                if value is None
                else found[node] == (found[value] if isinstance(value, int) else value.name)
                for node, value in network.events
            )
            outcomes[tuple(outcome)] += weight
        return outcomes

    def _extended(
        self, network: Network, number: int, columns: list[Hashable], rows: Mapping[Row, int]
    ) -> tuple[list[Hashable], Iterable[tuple[Row, int]]]:
        """The rows with one more node's value."""
        vertex, arguments = network.nodes[number]
        if vertex not in self.home:
            return [*columns, number], (((*row, 0), weight) for row, weight in rows.items())
        factor, drawn = self.factors[self.home[vertex]], ("factor", self.home[vertex])
        if drawn not in columns:
            if len(rows) * len(factor.weights) > MAX_ROWS:
                raise Exhausted(f"evaluating the model is past the limit of {MAX_ROWS:,} rows")
            columns = [*columns, drawn]
            rows = {(*row, unit): w * share for row, w in rows.items() for unit, share in enumerate(factor.weights)}
        spend(len(rows))
        place = {column: position for position, column in enumerate(columns)}

        def response(row: Row) -> int:
            setting = 0
            for parent, argument in zip(self.dag.parents[vertex], arguments, strict=True):
                state = row[place[argument]] if isinstance(argument, int) else int(argument.name)
                setting = setting * self.states[parent] + state
            unit: int = row[place[drawn]]
            return factor.responses[vertex][unit][setting]

        return [*columns, number], (((*row, response(row)), weight) for row, weight in rows.items())

    def breach(self, statement: Independence, symbols: Mapping[str, int]) -> Breach | None:
        """The first values at which the statement fails."""
        first, second = len(statement.left), len(statement.left) + len(statement.right)
        strata: dict[Row, Counter[tuple[Row, Row]]] = {}
        for row, weight in sorted(self.joint(unfold(self.dag, statement, symbols)).items()):
            strata.setdefault(row[second:], Counter())[row[:first], row[first:second]] += weight
        for given, table in strata.items():
            for left, right, *chances in _unequal(table):
                rows = (left, right, given)
                pairs = [list(zip(side, row, strict=True)) for side, row in zip(statement, rows, strict=True)]
                if all(item.value is None or outcome for side in pairs for item, outcome in side):
                    a, b, c = (listed(i if i.value else Item(i.term, Value(x)) for i, x in side) for side in pairs)
                    return Breach(dict(symbols), (a, b, c), *map(str, chances))
        return None


def one_step(dag: Dag, states: Mapping[str, int], vertex: str) -> list[Counterfactual]:
    """The vertex with all its parents set, in the order of a unit's responses."""
    settings = product(*([(u, Value(state)) for state in range(states[u])] for u in dag.parents[vertex]))
    return [Counterfactual(vertex, setting) for setting in settings]


def _statement(left: Iterable[Counterfactual], right: Iterable[Counterfactual]) -> Independence:
    return Independence(tuple(map(Item, left)), tuple(map(Item, right)))


def _paired(first: Iterable[Hashable], second: Iterable[Hashable]) -> list[int]:
    """Two columns as one."""
    codes: dict[Hashable, int] = {}
    return [codes.setdefault(pair, len(codes)) for pair in zip(first, second, strict=True)]


def _unequal(table: Counter[tuple[Any, Any]]) -> Iterator[tuple[Any, Any, Fraction, Fraction, Fraction]]:
    """Each cell of a two-way table whose probability is not the product of its margins, with all three."""
    lefts: Counter[Any] = Counter()
    rights: Counter[Any] = Counter()
    for (left, right), weight in table.items():
        lefts[left] += weight
        rights[right] += weight
    total = table.total()
    for left, right in product(lefts, rights):
        spend()
        if table[left, right] * total != lefts[left] * rights[right]:
            yield (
                left,
                right,
                Fraction(table[left, right], total),
                Fraction(lefts[left], total),
                Fraction(rights[right], total),
            )


def _independent(weights: Sequence[int], first: Iterable[Hashable], second: Iterable[Hashable]) -> bool:
    spend(len(weights) // 10)
    table: Counter[tuple[Hashable, Hashable]] = Counter()
    for weight, left, right in zip(weights, first, second, strict=True):
        table[left, right] += weight
    return not any(_unequal(table))
