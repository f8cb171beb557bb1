"""Search size after size for a graph that makes a goal true."""

from collections.abc import Callable
from itertools import count

from swigsat.checker.kinds.claim import SizeProof
from swigsat.common.budget import effort
from swigsat.common.errors import Exhausted, OutOfEffort, OutOfTime
from swigsat.engines.bounded import Search, Solution
from swigsat.engines.refutation import refute
from swigsat.engines.solvers import SolverName
from swigsat.kernel.sizes import Instance, Lesson, SizeProblem
from swigsat.kernel.statement import Statement
from swigsat.kernel.terms import Term

TURN = 40_000  # effort
_LEAP_EFFORT = 200_000


class Sweep:
    """It works upwards. When a size proves hard it takes turns with the largest, where an example is easier to hit."""

    def __init__(self, statement: Statement, goal: Term, solver: SolverName, status: Callable[[str], None]) -> None:
        self.statement, self.goal, self.solver, self.status = statement, goal, solver, status
        self.best: Solution | None = None
        self.irreducible = False
        self.on_leap: Callable[[Solution], None] = lambda _: None
        self._searches: dict[int, Search] = {}
        self._cleared: dict[int, list[Instance | Lesson]] = {}
        self._too_large: set[int] = set()

    @property
    def finished(self) -> int:
        """Every size up to this one has no example."""
        return next(size for size in count(1) if size not in self._cleared) - 1

    def advance(self, last: int, turns: float = float("inf"), leap: bool = True) -> None:
        """Search until the smallest example is found, or all sizes to `last` are done, or the turns are used up."""
        while turns > 0:
            ceiling = min(last, self.best.edges.size - 1) if self.best else last
            sizes = [size for size in range(1, ceiling + 1) if size not in self._cleared]
            if not sizes:
                return
            if self._turn(sizes[0]):
                continue
            turns -= 1
            if leap and (far := [size for size in sizes[1:] if size not in self._too_large]) and self._open(far[-1]):
                turns -= 1
                if self._turn(far[-1]) and self.best and self.best.edges.size == far[-1]:
                    self.on_leap(self.best)

    def _open(self, size: int) -> bool:
        """Build a circuit for a leap, unless that would be too large a detour."""
        try:
            with effort(_LEAP_EFFORT):
                self._search(size)
        except OutOfTime:
            raise
        except Exhausted:
            self._too_large.update(range(size - 1, size + 1))
        return size in self._searches

    def _search(self, size: int) -> Search:
        if size not in self._searches:
            self._searches[size] = Search(self.statement, self.goal, size, self.solver)
        return self._searches[size]

    def _turn(self, size: int) -> bool:
        """Whether the size is settled."""
        self.status(f"searching graphs with {size} vertices")
        search = self._search(size)
        try:
            with effort(TURN):
                found = search.find()
        except OutOfEffort:
            return False
        del self._searches[size]
        if found is None:
            self._cleared[size] = search.refinements
        else:
            self.best, self.irreducible = found, False
            if self.goal is self.statement.violation:
                self.status(f"simplifying a counterexample with {size} vertices")
                search.shrink(lambda smaller: setattr(self, "best", smaller))
                self.irreducible = True
        return True

    def problem(self, size: int) -> SizeProblem:
        """A cleared size as the checker will rebuild it."""
        problem = SizeProblem(self.statement, self.goal, size)
        for refinement in self._cleared[size]:
            problem.instantiate(refinement) if isinstance(refinement, Instance) else problem.learn(refinement)
        return problem

    def proofs(self) -> list[SizeProof]:
        found = []
        for size in range(1, self.finished + 1):
            self.status(f"writing the proof for {size} vertices")
            found.append(SizeProof(self._cleared[size], refute(self.problem(size).cnf())))
        return found
