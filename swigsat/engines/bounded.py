"""Search the graphs of one size with a SAT or SMT solver.

The solver guesses the value of each atom and of each quantifier over subsets or orders. A solution is evaluated
exactly. If it fails, the wrong guesses are refined, and the solver tries again.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from swigsat.common.budget import effort, spend
from swigsat.common.errors import InternalError, OutOfEffort
from swigsat.engines.solvers import SolverName, open_solver
from swigsat.engines.witnessed import WitnessedProblem
from swigsat.kernel.atoms import Atom, Shape, ground
from swigsat.kernel.circuit import OFF, ON, Circuit
from swigsat.kernel.sizes import MAX_SIZE, AtomGuess, Edges, Instance, Lesson, Quantifier, SizeProblem
from swigsat.kernel.statement import Statement
from swigsat.kernel.terms import Term
from swigsat.kernel.translate import Translation, Vector, World, constant

if TYPE_CHECKING:
    from swigsat.engines.identities import Oracle

_LARGEST_DENSE = 6  # a dense graph with more vertices has too many hidden causes to test an identity on
_THINNING_EFFORT = 150_000


@dataclass(frozen=True)
class Solution:
    """A numbered graph, and for each parameter its members, or for an order its vertices from first to last."""

    edges: Edges
    bindings: dict[str, list[int]]


def _ranks(order: Vector, size: int) -> list[int]:
    return [order[v::size].count(ON) for v in range(size)]


class Search:
    """It can be asked again after running out of effort, and goes on from where it was."""

    def __init__(
        self,
        statement: Statement,
        goal: Term,
        size: int,
        solver: SolverName = "cadical",
        width: int = MAX_SIZE,
        given: Edges | None = None,
    ) -> None:
        self.statement, self.goal, self.size, self.given = statement, goal, size, given
        plain = goal.costly or given
        problem = SizeProblem(statement, goal, size, given) if plain else WitnessedProblem(statement, goal, size, width)
        self.problem = problem
        self.refinements: list[Instance | Lesson] = []
        self.solver = open_solver(solver, problem.circuit, light=not plain and width < size - 1)
        self.edges = [] if given else problem.edge_literals(Edges(size, frozenset(), frozenset()))[1]
        sets = [bit for term, bits in problem.world.parameters.items() if term.sort == "set" for bit in bits]
        self.droppable = [*reversed(self.edges), *sets]
        self.solver.define(self.droppable)
        self.true: set[int] = set()  # the variables of the last solution that are not gates
        self.may_be_dense = size <= _LARGEST_DENSE and not given
        self.direction = 1 if self.may_be_dense else -1  # whether to look for graphs with many edges or few
        self._loaded = 0
        self._free: list[int] = []
        self._scanned = ON
        self._guesses_under: dict[int, list[int]] = {}
        self._instances: dict[tuple[int, Vector], int] = {}

    @cached_property
    def oracle(self) -> "Oracle":
        from swigsat.engines.identities import Oracle

        return Oracle()

    def find(self, assumptions: Sequence[int] = ()) -> Solution | None:
        while self._solve(assumptions):
            if any(isinstance(guess, AtomGuess) for guess in self.problem.guesses):
                self._push_edges(assumptions)
            value = self._evaluator()
            solution = self._solution(value)
            if not self.problem.guesses:
                return solution
            exact = self._exact(value, solution.edges)
            if exact.truth(self.goal, {}) == ON:
                return solution
            before = len(self.refinements)
            self._refine(self.problem.root, value, exact, solution.edges, set())
            if len(self.refinements) == before:
                raise InternalError("the solver's solution is wrong, yet none of its guesses is")
        return None

    def shrink(self, improved: Callable[[Solution], None]) -> None:
        """After `find`: drop edges and set members until no solution has only some of those that are left."""
        present = set(self.true)
        for literal in self.droppable:
            absent = [-other for other in self.droppable if other not in present]
            if literal in present and (smaller := self.find([*absent, -literal])):
                present = set(self.true)
                improved(smaller)

    def thin(self, current: Solution, improved: Callable[[Solution], None]) -> None:
        """Look briefly for other solutions with fewer edges, which are easier to take in."""
        while True:
            too_many = self.problem.at_least(len(current.edges.directed) + len(current.edges.bidirected), self.edges)
            self.solver.define([too_many])
            try:
                with effort(_THINNING_EFFORT):
                    fewer = self.find([-too_many])
            except OutOfEffort:
                return
            if fewer is None:
                return
            steps = [fewer]
            self.shrink(steps.append)
            improved(current := steps[-1])

    def _solve(self, assumptions: Sequence[int]) -> bool:
        circuit, constraints = self.problem.circuit, self.problem.constraints
        self.solver.add(constraints[self._loaded :])
        self._loaded = len(constraints)
        if not self.solver.solve(assumptions):
            return False
        self._free += [v for v in range(self._scanned + 1, circuit.size + 1) if v not in circuit.gates]
        self._scanned = circuit.size
        self.true = self.solver.solution(self._free)
        return True

    def _push_edges(self, assumptions: Sequence[int]) -> None:
        """An identity that holds teaches most on a graph with many edges; one that fails, on a graph with few."""

        def reached(edge: int) -> bool:
            return (edge in self.true) == (self.direction > 0)

        for edge in self.edges:
            if not reached(edge):
                self._solve([*assumptions, *(self.direction * e for e in self.edges if e == edge or reached(e))])

    def _evaluator(self) -> Callable[[int], bool]:
        """The value of any literal under the last solution, also of those made since."""
        gates, true = self.problem.circuit.gates, self.true

        @cache
        def value(literal: int) -> bool:
            if literal < 0:
                return not value(-literal)
            return all(map(value, gates[literal])) if literal in gates else literal in true

        return value

    def _solution(self, value: Callable[[int], bool]) -> Solution:
        world, pairs = self.problem.world, list(combinations(range(self.size), 2))
        directed, bidirected = (
            frozenset(p for p in pairs if value(m[p[0]][p[1]])) for m in (world.directed, world.bidirected)
        )
        bindings = {}
        for name, term in self.statement.parameters.items():
            bits = constant([value(bit) for bit in world.parameters[term]])
            if term.sort == "order":
                bindings[name] = sorted(range(self.size), key=_ranks(bits, self.size).__getitem__)
            else:
                bindings[name] = [v for v in range(self.size) if bits[v] == ON]
        return Solution(Edges(self.size, directed, bidirected), bindings)

    def _exact(self, value: Callable[[int], bool], edges: Edges) -> Translation:
        def known(bits: Sequence[int]) -> Vector:
            return constant([value(bit) for bit in bits])

        def atom(shape: Shape) -> int:
            return ON if self.oracle.holds(edges, ground(shape, ON.__eq__)) else OFF

        world = self.problem.world
        parameters = {term: known(bits) for term, bits in world.parameters.items()}
        constants = World(list(map(known, world.directed)), list(map(known, world.bidirected)), parameters)
        return Translation(Circuit(), constants, atom)

    def _guesses(self, literal: int) -> list[int]:
        """The indices of the guesses that a literal rests on."""
        if literal not in self._guesses_under:
            cone: set[int] = set()
            self.problem.circuit.cone([literal], cone)
            for guess in reversed(self.problem.guesses):  # one rests only on earlier ones
                if guess.literal in cone:
                    inputs = (
                        guess.inputs if isinstance(guess, AtomGuess) else [b for v in guess.env.values() for b in v]
                    )
                    self.problem.circuit.cone(inputs, cone)
            spend(len(cone) // 20)
            self._guesses_under[literal] = [i for i, g in enumerate(self.problem.guesses) if g.literal in cone]
        return self._guesses_under[literal]

    def _refine(
        self, literal: int, value: Callable[[int], bool], exact: Translation, edges: Edges, seen: set[int]
    ) -> None:
        for index in self._guesses(literal):
            if index in seen:
                continue
            seen.add(index)
            guess = self.problem.guesses[index]
            if isinstance(guess, AtomGuess):
                atom = ground(guess.shape, value)
                if self.oracle.holds(edges, atom) != value(guess.literal):
                    self._teach(index, "".join("01"[value(v)] for v in guess.inputs), atom, edges)
            elif body := guess.witnessed if value(guess.literal) else self._instance(index, guess, value, exact):
                self._refine(body, value, exact, edges, seen)

    def _instance(self, index: int, guess: Quantifier, value: Callable[[int], bool], exact: Translation) -> int:
        """The body at a value that shows the quantifier true, or 0 if there is none."""
        env = {v: constant([value(bit) for bit in bits]) for v, bits in guess.env.items()}
        witness = next((w for w in exact.candidates(guess.term, env) if exact.instance(guess.term, env, w) == ON), None)
        if witness is None:
            return 0
        if (index, witness) not in self._instances:
            is_order = guess.term.bound[0].sort == "order"
            listed = _ranks(witness, self.size) if is_order else [v for v, bit in enumerate(witness) if bit == ON]
            with effort(math.inf):  # half an instance could not be resumed
                self._instances[index, witness] = self.problem.instantiate(instance := Instance(index, listed))
            self.refinements.append(instance)
        return self._instances[index, witness]

    def _teach(self, index: int, inputs: str, atom: Atom, edges: Edges) -> None:
        holds = self.oracle.holds(edges, atom)
        self.direction = 1 if holds and self.may_be_dense else -1
        if holds and self.may_be_dense:
            pairs = frozenset(combinations(range(self.size), 2))
            complete = Edges(self.size, pairs, pairs if self.statement.mixed else frozenset())
            edges = complete if self.oracle.holds(complete, atom) else edges
        elif not holds and not self.given:
            for kind in ("bidirected", "directed"):
                for pair in sorted(getattr(edges, kind)):
                    fewer = edges._replace(**{kind: getattr(edges, kind) - {pair}})
                    edges = edges if self.oracle.holds(fewer, atom) else fewer
        lesson = Lesson(index, inputs, sorted(edges.directed), sorted(edges.bidirected), holds)
        self.problem.learn(lesson)
        self.refinements.append(lesson)
