"""Keep the examples whose edges are minimal, or maximal, among those with the same vertices and bindings.

A definition need not be monotone, so trying one edge at a time is not enough. The solver is asked for any example
with fewer edges, or more. What it finds is remembered, and rules out most later cases without a further question.
"""

from collections.abc import Iterator
from typing import Literal

from swigsat.common.budget import check_time, deep_recursion
from swigsat.engines.bounded import Search
from swigsat.engines.solvers import SolverName
from swigsat.enumeration.job import Job
from swigsat.enumeration.orbits import numberings
from swigsat.enumeration.space import Case, copies
from swigsat.kernel.circuit import ON

Keep = Literal["all", "minimal", "maximal"]
_QUESTIONS = 20_000  # each leaves a gate in the solver, so after this many it starts afresh
_RIVALS = 200  # for each value of the parameters


class Extremes:
    def __init__(self, job: Job, keep: Keep, solver: SolverName) -> None:
        self.job, self.space, self.maximal, self.solver = job, job.space, keep == "maximal", solver
        self._start()

    def _start(self) -> None:
        with deep_recursion():
            self.search = Search(self.job.statement, self.job.goal, self.job.size, self.solver)
        literals = self.space.literals(self.search.problem.world)
        self.variables = [(slot, bit) for slot, bit in enumerate(literals) if bit > ON]
        self.search.solver.define(bit for _, bit in self.variables)
        self.rivals: dict[bytes, list[int]] = {}
        self.questions = 0

    def _beyond(self, case: Case) -> Case | None:
        """An example in the same numbering with strictly fewer edges, or strictly more."""
        kept: list[int] = []
        movable: list[int] = []
        for slot, bit in self.variables:
            can_move = slot < self.space.edges and case[slot] != self.maximal
            (movable if can_move else kept).append(bit if case[slot] else -bit)
        if not movable:
            return None
        self.questions += 1
        differs = -self.search.problem.circuit.all(movable)
        self.search.solver.define([differs])
        with deep_recursion():
            solution = self.search.find([*kept, differs])
        return self.space.case(solution) if solution else None

    def _beaten(self, case: Case) -> bool:
        split = self.space.edges
        edges, rivals = int.from_bytes(case[:split]), self.rivals.setdefault(case[split:], [])
        for position, rival in enumerate(rivals):
            if rival != edges and rival & edges == (edges if self.maximal else rival):
                if position:
                    rivals.insert(0, rivals.pop(position))
                return True
        furthest = case
        while further := self._beyond(furthest):
            furthest = further
        if furthest != case:
            rivals[:] = [int.from_bytes(furthest[:split]), *rivals[:_RIVALS]]
        return furthest != case

    def _numbered(self, case: Case) -> Iterator[Case]:
        """A supergraph may need another topological order, but that is one of this graph's too."""
        yield case
        if self.maximal:
            yield from dict.fromkeys(copy for copy in copies(case, numberings(self.space, case)[0]) if copy != case)

    def keeps(self, case: Case) -> bool:
        check_time()
        if self.questions + len(self.rivals) > _QUESTIONS:
            self._start()
        return not any(map(self._beaten, self._numbered(case)))
