"""Search size after size for a graph that makes a goal true."""

from collections.abc import Callable
from itertools import count

from swigsat.checker.kinds.claim import SizeProof
from swigsat.common.budget import effort
from swigsat.common.errors import Exhausted, OutOfEffort, OutOfTime
from swigsat.engines.bounded import Search, Solution
from swigsat.engines.refutation import refute
from swigsat.engines.solvers import SolverName
from swigsat.kernel.sizes import MAX_SIZE, Instance, Lesson, SizeProblem
from swigsat.kernel.statement import Statement
from swigsat.kernel.terms import Term

TURN = 30_000  # effort
_LARGEST_THINNED = 6  # beyond this, looking for fewer edges seldom ends
_LEAP_EFFORT = 400_000
# A large counterexample is often a long, thin graph, which a solver finds far sooner if told to look for one.
_WIDTHS = (2, 3, MAX_SIZE)


class Sweep:
    """It works upwards. When a size proves hard it takes turns with the largest, where an example is easier to hit."""

    def __init__(self, statement: Statement, goal: Term, solver: SolverName, status: Callable[[str], None]) -> None:
        self.shrink = goal is statement.violation
        self.statement, self.goal, self.solver, self.status = statement, goal, solver, status
        self.best: Solution | None = None
        self.irreducible = False
        self.on_leap: Callable[[Solution], None] = lambda _: None
        self._searches: dict[tuple[int, int], Search] = {}  # by size and width
        self._cleared: dict[int, list[Instance | Lesson]] = {}
        self._given_up: set[tuple[int, int]] = set()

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
            if leap:
                turns -= self._leap(sizes[:0:-2])

    def _leap(self, sizes: list[int]) -> int:
        """Give each width a turn, at the first of the sizes where it is still of use. Returns the turns taken."""
        taken = 0
        for width in _WIDTHS[-1:] if self.goal.costly else _WIDTHS:
            size = next((size for size in sizes if self._is_open(size, width)), None)
            if size and self._turn(size, width):
                break
            taken += bool(size)
        return taken

    def _is_open(self, size: int, width: int) -> bool:
        """Build the circuit for a leap, unless that would be too large a detour."""
        if (size, width) not in self._given_up:
            try:
                with effort(_LEAP_EFFORT):
                    self._search(size, width)
            except OutOfTime:
                raise
            except Exhausted:
                self._given_up.add((size, width))
        return (size, width) not in self._given_up

    def _search(self, size: int, width: int) -> Search:
        if (size, width) not in self._searches:
            self._searches[size, width] = Search(self.statement, self.goal, size, self.solver, width)
        return self._searches[size, width]

    def _turn(self, size: int, width: int = MAX_SIZE) -> bool:
        """Whether the size is settled."""
        self.status(f"searching graphs with {size} vertices")
        search = self._search(size, width)
        try:
            with effort(TURN):
                found = search.find()
        except OutOfEffort:
            return False
        del self._searches[size, width]
        if found:
            self._keep(found, search if width >= size - 1 else None)
        elif width < size - 1:
            self._given_up.update((smaller, width) for smaller in range(size + 1))
            return False
        else:
            self._cleared[size] = search.refinements
        return True

    def _keep(self, found: Solution, search: Search | None) -> None:
        """A partial search cannot tell what a solution could do without, so a full one is made in its place."""
        self.best, self.irreducible, size = found, False, found.edges.size
        if self.finished < size - 1:
            self.on_leap(found)
        if self.shrink:
            self.status(f"simplifying a counterexample with {size} vertices")
            if search is None:
                search = self._search(size, MAX_SIZE)
                present, absent = search.problem.edge_literals(found.edges)
                self.best = search.find([*present, *(-edge for edge in absent)]) or found
            search.shrink(lambda smaller: setattr(self, "best", smaller))
            self.irreducible = True
            if self.finished == size - 1 < _LARGEST_THINNED:
                search.thin(self.best, lambda fewer: setattr(self, "best", fewer))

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
