"""Why no ordering meets a criterion: obstacles, collected until every ordering runs into one.

Given the order of the treatments, the best that can be done for each is to put before it every ancestor that may
come there. So an obstacle need name only treatments and their descendants, and a few of them rule out every choice
of covariates at once. Only a time order can force a harmful covariate into a past, and make an obstacle name it.
"""

from collections.abc import Iterator, Sequence, Set

import networkx as nx

from swigsat.checker.orderings import Obstacle, Orderings, Problem
from swigsat.common.budget import check_time
from swigsat.common.errors import InternalError
from swigsat.engines.solvers import PySat
from swigsat.queries.search import sequence_of, solved, useful


def _smallest(problem: Problem, a: str, holding: Set[str], lacking: Set[str]) -> Obstacle | None:
    """The obstacle, if it is one, with no vertex that it can do without."""
    check_time()
    if not (path := problem.unblockable(a, holding, lacking)):
        return None
    lacking = {v for v in lacking if v in path.nodes}
    for v in sorted(holding):
        if problem.unblockable(a, holding - {v}, lacking):
            holding = holding - {v}
    for v in sorted(lacking):
        if problem.unblockable(a, holding, lacking - {v}):
            lacking = lacking - {v}
    return Obstacle(a, sorted(holding), sorted(lacking))


def _met_by(problem: Problem, sequence: Sequence[str], among: Set[str]) -> list[Obstacle]:
    """Obstacles that this ordering runs into: if possible, those that any with its order of treatments would."""
    treatments = [v for v in sequence if v in problem.A]

    def for_any_covariates() -> Iterator[Obstacle | None]:
        too_late: set[str] = set()
        for time, a in reversed(list(enumerate(treatments))):
            too_late |= {a, *nx.descendants(problem.precedence, a)}
            yield _smallest(problem, a, set(treatments[:time]), (among & too_late) - {a})

    def for_these_covariates() -> Iterator[Obstacle | None]:
        for a in treatments:
            past = set(sequence[: sequence.index(a)])
            yield _smallest(problem, a, past, among - past - {a})

    return list(filter(None, for_any_covariates())) or list(filter(None, for_these_covariates()))


def find_obstacles(problem: Problem) -> list[Obstacle]:
    """For a problem in which no ordering meets the criterion. None of them can be left out."""
    among = useful(problem) - problem.latent
    orderings = Orderings(problem, among)
    solver = PySat(orderings.circuit)
    solver.add(orderings.clauses)
    switches: dict[int, Obstacle] = {}
    while holds := solved(solver, orderings, list(switches)):
        sequence = sequence_of(problem, orderings, holds)
        if not (met := _met_by(problem, sequence, among)):
            raise InternalError(f"Z3 found no ordering, but nothing is wrong with {', '.join(sequence)}")
        for obstacle in met:
            switch = orderings.circuit.new_variable()
            solver.add([[-switch, *orderings.avoiding(obstacle)]])
            switches[switch] = obstacle
    needed = sorted(solver.core())
    for switch in reversed(needed):
        if not solver.solve(others := [other for other in needed if other != switch]):
            needed = others
    return [switches[switch] for switch in needed]
