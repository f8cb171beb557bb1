"""Z3's search for an ordering and covariates together. Nothing here is trusted: the checker judges what it finds.

For each treatment the solver also chooses a set of vertices that holds the treatment, that no open walk leaves, and
that holds no target. One exists exactly when the treatment's past separates it from the targets, so the clauses
need no fixed point and grow only with the number of edges.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from swigsat.checker.orderings import Orderings, Problem
from swigsat.common.budget import check_time, seconds_left
from swigsat.common.errors import InternalError
from swigsat.engines.export import smtlib_assertions
from swigsat.engines.solvers import Z3, PySat, Solver
from swigsat.kernel.circuit import OFF, ON, Clause
from swigsat.reference.relatives import an

EFFORT = 20_000_000  # in Z3's own units, for showing that no ordering has fewer covariates
Solution = Callable[[int], bool]  # the truth of a literal


class Found(NamedTuple):
    sequence: list[str]
    fewest: bool  # it is known that no ordering has fewer covariates


def useful(problem: Problem) -> frozenset[str]:
    """Where covariates can help. A separator still separates when cut down to these ancestors."""
    return problem.graph.vertices.intersection(an(problem.static, problem.required))


def solved(solver: Solver, orderings: Orderings, assumptions: Sequence[int] = ()) -> Solution | None:
    variables = {abs(literal) for literal in (*orderings.used.values(), *orderings.ahead.values())}
    solver.define(variables)
    if not solver.solve(assumptions):
        return None
    true = solver.solution(variables)
    return lambda literal: (abs(literal) in true) == (literal > 0)


def sequence_of(problem: Problem, orderings: Orderings, holds: Solution) -> list[str]:
    used = [v for v in problem.sorted(problem.precedence) if v in orderings.used and holds(orderings.used[v])]

    def place(v: str) -> tuple[int, bool]:
        """By how many treatments are still to come; each treatment closes its stage."""
        return -sum(a == v or holds(orderings.ahead[v, a]) for a in problem.A), v in problem.A

    return sorted(used, key=place)


def _separating(problem: Problem, among: frozenset[str]) -> Orderings:
    """The orderings, over an ancestral set of the SWIG, in which every treatment's past separates."""
    orderings = Orderings(problem, among)
    arrows = [(u, v) for u, v in problem.question.graph.directed if v in among and u not in problem.A]
    arcs = [(u, v) for u, v in problem.question.graph.bidirected if u in among and v in among]
    vertices, require = [v for v in orderings.vertices if v in among], orderings.require
    for a in orderings.treatments:
        check_time()
        past = {v: orderings.in_past(v, a) for v in vertices}
        # Whether a walk from a can leave the vertex against an arrowhead, and whether along an arrow.
        up = {v: ON if v == a else orderings.circuit.new_variable() for v in vertices}
        down = {
            v: ON if v == a else OFF if v in problem.targets else orderings.circuit.new_variable() for v in vertices
        }
        # A collider with a directed path to either end is as good as open, which spares the solver a case.
        open_anyway = an(problem.static, problem.targets | {a})
        entries = [*((down[u], v) for u, v in arrows), *((up[u], v) for arc in arcs for u, v in (arc, arc[::-1]))]
        for entered, v in entries:
            require(-entered, past[v], down[v])
            require(-entered, OFF if v in open_anyway else -past[v], up[v])
        for u, v in arrows:
            require(-up[v], past[u], up[u])
        for v in vertices:
            require(-up[v], past[v], down[v])
    return orderings


class _Minimizer:
    """Z3's optimizer, which keeps as many covariates unused as it can."""

    def __init__(self, orderings: Orderings) -> None:
        import z3

        self._z3, self._context, self._orderings = z3, z3.Context(), orderings
        self._optimizer = z3.Optimize(ctx=self._context)
        self._optimizer.set(ctrl_c=False)  # or Z3 would swallow it, and seem to have run out of effort
        self._defined: set[int] = set()
        self._gave_up = False
        choices = [literal for literal in orderings.used.values() if abs(literal) != ON]
        self.add(orderings.clauses, [ON, *choices])
        for literal in choices:
            self._optimizer.add_soft(z3.Not(self._variable(literal)))

    def add(self, clauses: Sequence[Clause], also: Sequence[int] = ()) -> None:
        circuit, mentioned = self._orderings.circuit, [*also, *(literal for clause in clauses for literal in clause)]
        clauses = [*circuit.definitions(circuit.cone(mentioned, self._defined)), *clauses]
        variables = sorted({abs(literal) for clause in clauses for literal in clause})
        self._optimizer.from_string(smtlib_assertions(variables, clauses))

    def best(self) -> Solution | None:
        """A solution with the fewest covariates, given that there is a solution. None once that takes too much."""
        z3 = self._z3
        if self._gave_up:
            return None
        self._optimizer.set(rlimit=EFFORT, timeout=math.ceil(max(1, min(seconds_left() * 1000 + 1, 2**31))))
        answer = self._optimizer.check()
        check_time()
        if answer == z3.unsat:
            raise InternalError("Z3's optimizer finds no ordering where there is one")
        if answer == z3.unknown:
            self._gave_up = True
            return None
        model = self._optimizer.model()
        return cache(lambda literal: z3.is_true(model.eval(self._variable(literal), True)) == (literal > 0))

    def _variable(self, literal: int) -> Any:
        return self._z3.Bool(f"x{abs(literal)}", self._context)


def _trimmed(problem: Problem, sequence: list[str]) -> list[str]:
    for v in sequence[::-1]:
        check_time()
        shorter = [u for u in sequence if u != v]
        if v not in problem.required and problem.meets_criterion(shorter):
            sequence = shorter
    return sequence


def best_ordering(problem: Problem) -> Found | None:
    orderings = _separating(problem, useful(problem))
    solver = Z3(orderings.circuit)
    solver.add(orderings.clauses)
    if not (first := solved(solver, orderings)):
        return None
    best = _Minimizer(orderings).best()
    sequence = sequence_of(problem, orderings, best or first)
    if not best:
        sequence = _trimmed(problem, sequence)
    # The order in which the user wrote the graph reads best, where it works too.
    plain = [v for v in problem.sorted(problem.precedence) if v in sequence]
    return Found(plain if problem.meets_criterion(plain) else sequence, best is not None)


def every_ordering(problem: Problem) -> Iterator[Found]:
    """One ordering for each way to give the treatments their pasts, those with fewer covariates first.

    Orderings that agree on every past give one formula, by the chain rule. A covariate in no past would sum out.
    """
    orderings = _separating(problem, problem.graph.vertices)
    optional = [v for v in orderings.vertices if v not in problem.required | problem.latent]
    for v in optional:
        orderings.require(-orderings.used[v], *(orderings.ahead[v, a] for a in orderings.treatments))
    minimizer, solver = _Minimizer(orderings), PySat(orderings.circuit)
    solver.add(orderings.clauses)
    least = None
    while holds := solved(solver, orderings):
        best = minimizer.best()
        covariates = [orderings.used[v] if (best or holds)(orderings.used[v]) else -orderings.used[v] for v in optional]
        size = sum(literal > 0 for literal in covariates)
        least = size if least is None else least
        others = [-literal for literal in covariates] or [OFF]
        while holds := solved(solver, orderings, covariates):
            sequence = sequence_of(problem, orderings, holds)
            yield Found(sequence, best is not None and size == least)
            places = (orderings.ahead[v, a] for v in sequence for a in orderings.treatments)
            solver.add([[*others, *(-literal if holds(literal) else literal for literal in places)]])
        minimizer.add([others])
