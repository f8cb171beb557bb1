"""Turn a solver's solution into an example for people: named vertices, and a model with small fractions."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, count, product

import msgspec

from swigsat.common.counterfactuals import Dependence, Independence
from swigsat.common.errors import InternalError
from swigsat.common.examples import Example, Mechanism, MixedGraph
from swigsat.common.formulas import Identity
from swigsat.common.points import hidden_states, state_spaces
from swigsat.engines.bounded import Solution
from swigsat.kernel.statement import Statement
from swigsat.reference.confirm import RandomPoints, outcome
from swigsat.reference.implication import Question

_TRIES = 12


def named(statement: Statement, solution: Solution) -> Example:
    """A vertex is named after the first parameter that holds it, single vertices before sets."""
    names: dict[int, str] = {}
    sorts = statement.sorts
    roles = [(name, solution.bindings[name]) for sort in ("vertex", "set") for name in sorts if sorts[name] == sort]
    for role, members in [*roles, ("v", range(solution.edges.size))]:
        unnamed = [v for v in members if v not in names]
        numbered = (f"{role}{'_' * role[-1].isdigit()}{number}" for number in count(1))
        options = chain([role] if len(unnamed) == 1 else [], numbered)
        taken = {*names.values(), *(name for name in sorts if name != role or members is not solution.bindings[name])}
        names.update(zip(unnamed, (name for name in options if name not in taken), strict=False))
    return with_names(solution, [names[v] for v in sorted(names)])


def with_names(solution: Solution, names: Sequence[str]) -> Example:
    directed, bidirected = ([(names[u], names[v]) for u, v in sorted(pairs)] for pairs in solution.edges[1:])
    bindings = {name: [names[v] for v in members] for name, members in solution.bindings.items()}
    return Example(MixedGraph(list(names), directed, bidirected), bindings)


def with_model(statement: Statement, example: Example) -> Example:
    """Add one model in which every identity fails that the reference finds to fail on its way through the claim.

    Add a population for each independence that fails, too.
    """
    points = RandomPoints(example.graph)
    if not outcome(statement.program, statement.name, example, points.holds).violated:
        raise InternalError(f"the reference does not confirm the counterexample {example} to {statement.name}")
    model = small_model(example.graph, points.failing) if points.failing else None
    return msgspec.structs.replace(example, model=model, dependences=_dependences(points))


def _dependences(points: RandomPoints) -> list[Dependence]:
    found: dict[Independence, Dependence] = {}
    for (model, statement), space in points.dependent:
        from swigsat.counterfactuals.witness import find_dependence  # NumPy is slow to import

        question = Question(points.diagram, statement)
        # One with independent errors serves both models, so it is sought in both state spaces first.
        tries = product(dict.fromkeys(("npsem-ie", model)), (question.state_space(2), space))
        dependence = next(filter(None, (find_dependence(question, *attempt) for attempt in tries)), None)
        if dependence is None:
            raise InternalError(f"{statement} fails at one random point of {points.graph} and not at another")
        found.setdefault(statement, dependence)
    return list(found.values())


def small_model(graph: MixedGraph, identities: Sequence[Identity]) -> dict[str, Mechanism]:
    """A positive model that breaks all the identities, with few states, small fractions and many uniform rows."""
    from swigsat.reference.probability import Model

    def breaks_all(mechanisms: dict[str, Mechanism]) -> bool:
        return all(map(Model(graph, mechanisms).difference, identities))

    mechanisms = next(filter(breaks_all, _candidates(graph)), None)
    if mechanisms is None:
        raise InternalError(f"no one model of {graph} breaks all of {', '.join(map(str, identities))}")
    for mechanism in mechanisms.values():
        for position, row in enumerate(mechanism.table):
            mechanism.table[position] = [f"1/{len(row)}"] * len(row)
            if row != mechanism.table[position] and not breaks_all(mechanisms):
                mechanism.table[position] = row
    return mechanisms


def _candidates(graph: MixedGraph) -> Iterator[dict[str, Mechanism]]:
    from swigsat.reference.probability import drawn_mechanisms, random_rows

    rng, size = random.Random(0), len(graph.vertices)
    binary = [([2] * size, 2)]
    mixed = [(states, hidden_states(size)) for states in state_spaces(size)]
    for spaces, whole in ((binary, 4), (binary, 10), (mixed, 10), (mixed, 1000)):
        for states, hidden in spaces * _TRIES:
            yield drawn_mechanisms(
                graph, dict(zip(graph.vertices, states, strict=True)), hidden, random_rows(rng, whole)
            )
