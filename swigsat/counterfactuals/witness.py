"""From a statement that fails at a random point to a small exact distribution in which it fails.

The point is made special one piece at a time, and a change is kept if the statement still fails. What is left is
mostly deterministic. Nothing here is trusted: the checker confirms the result.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, product

import numpy as np

from swigsat.common.counterfactuals import Dependence, ModelName, ResponseModel, Unit
from swigsat.common.errors import Exhausted, InternalError
from swigsat.counterfactuals.cross_world import twisted_units
from swigsat.kernel.worlds import Dag, unfold
from swigsat.reference.generic import Evaluation, Points, Residues, mixed
from swigsat.reference.implication import Question
from swigsat.reference.responses import Population

MAX_UNITS = 10_000
MAX_RESPONSES = 2_000_000  # in all units together
_SINGLE_TRIES = 6
_PAIR_TRIES = 5_000


def _candidates(evaluation: Evaluation, vertex: str, rng: np.random.Generator) -> Iterator[Residues]:
    """One response function, or two to choose between by a fair coin, the simplest first.

    A quadratic that is not zero on a simplex is not zero at some corner or at the middle of some edge.
    """
    settings, states = evaluation.shape(vertex)
    sizes = [evaluation.states[u] for u in evaluation.network.dag.parents[vertex]]
    copies = [column % states for column in np.unravel_index(np.arange(settings), sizes)] if sizes else []
    constants = [np.full(settings, state) for state in range(min(states, 3))]
    yield from (function[None] for function in constants + copies)
    yield from rng.integers(states, size=(_SINGLE_TRIES * bool(sizes), 1, settings))
    yield np.array(constants[:2])
    yield from (rng.integers(states, size=(2, settings)) for _ in range(_PAIR_TRIES))


def _coin_factors(evaluation: Evaluation) -> list[list[Unit]]:
    """A member of NPSEM-IE in which each vertex has at most two response functions."""
    points = Points(evaluation)
    factors, chosen = points.errors(), []
    for vertex in reversed(evaluation.nodes):
        for functions in _candidates(evaluation, vertex, points.rng):
            certain = (functions[..., None] == np.arange(evaluation.states[vertex])).astype(np.int64)
            factors[vertex] = mixed(evaluation.factor(vertex, certain), [1] * len(functions))
            if evaluation.failure(evaluation.joint(factors.values())) is not None:
                distinct = np.unique(functions, axis=0).tolist()
                chosen.append([Unit(str(Fraction(1, len(distinct))), {vertex: row}) for row in distinct])
                break
        else:
            raise Exhausted(f"it fails at a random point, but {_PAIR_TRIES:,} tries gave no exact model")
    return chosen[::-1]


def _widened(dag: Dag, unit: Unit, narrow: Mapping[str, int], wide: Mapping[str, int]) -> Unit:
    """The unit with more states, which never occur. Its response to any of them is 0."""
    responses = {}
    for v, row in unit.responses.items():
        table = np.zeros([wide[u] for u in dag.parents[v]], dtype=int)
        shape = [narrow[u] for u in dag.parents[v]]
        table[tuple(map(slice, shape))] = np.reshape(row, shape)
        responses[v] = table.ravel().tolist()
    return Unit(unit.p, responses)


def _assembled(
    dag: Dag, factors: Sequence[list[Unit]], narrow: Mapping[str, int], states: Mapping[str, int]
) -> ResponseModel:
    parents = {v: list(dag.parents[v]) for v in dag.parents}
    settings = {v: math.prod(states[u] for u in parents[v]) for v in parents}
    if sum(settings[v] for units in factors for unit in units for v in unit.responses) > MAX_RESPONSES:
        raise Exhausted(f"a model that breaks it is past the limit of {MAX_RESPONSES:,} responses")
    factors = [[_widened(dag, unit, narrow, states) for unit in units] for units in factors]
    count = math.prod(map(len, factors))
    if count > MAX_UNITS or count * sum(settings.values()) > MAX_RESPONSES:
        return ResponseModel(parents, dict(states), factors=factors)
    zeros = {v: [0] * settings[v] for v in parents}
    units = [
        Unit(
            str(math.prod(Fraction(part.p) for part in parts)),
            zeros | dict(chain.from_iterable(part.responses.items() for part in parts)),
        )
        for parts in product(*factors)
    ]
    return ResponseModel(parents, dict(states), units)


def find_dependence(
    question: Question, model: ModelName, space: Mapping[str, int], states: Mapping[str, int] | None = None
) -> Dependence | None:
    """A member of the model that breaks the statement within `space`, written out for the larger `states`."""
    symbols = question.failure(model, space)
    if symbols is None:
        return None
    dag = question.diagram.dag
    evaluation = Evaluation(unfold(dag, question.statement, symbols), space)
    factors = _coin_factors(evaluation) if model == "npsem-ie" else [twisted_units(evaluation)]
    found = _assembled(dag, factors, space, states or space)
    breach = Population(dag, found).breach(question.statement, symbols)
    if breach is None:
        raise InternalError(f"the model that was found does not break {question.statement}")
    return Dependence(str(question.statement), found, breach)
