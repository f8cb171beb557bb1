"""One interface to the SAT and SMT solvers, over a circuit that may go on growing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import pysolvers
from pysat.solvers import Cadical195, Minisat22

from swigsat.common.budget import check_time, spend
from swigsat.common.errors import InternalError
from swigsat.engines.export import smtlib_assertions
from swigsat.kernel.circuit import Circuit, Clause

SolverName = Literal["cadical", "z3"]
_LOAD_BATCH = 20_000


class Solver(ABC):
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self._loaded: set[int] = set()

    def add(self, clauses: Sequence[Clause]) -> None:
        self.define(literal for clause in clauses for literal in clause)
        self._load([], clauses)

    def define(self, literals: Iterable[int]) -> None:
        """Make literals usable as assumptions and readable from a solution."""
        if variables := self.circuit.cone(literals, self._loaded):
            self._load(variables, self.circuit.definitions(variables))

    @abstractmethod
    def _load(self, variables: Sequence[int], clauses: Sequence[Clause]) -> None: ...

    @abstractmethod
    def solve(self, assumptions: Sequence[int] = ()) -> bool: ...

    @abstractmethod
    def solution(self, variables: Iterable[int]) -> set[int]:
        """Those of the variables that are true. Call it straight after `solve`."""


def load(backend: Any, clauses: Sequence[Clause]) -> None:
    for start in range(0, len(clauses), _LOAD_BATCH):
        check_time()
        backend.append_formula(clauses[start : start + _LOAD_BATCH])


def run(backend: Any, assumptions: Sequence[int] = (), size: int = 0) -> bool:
    """Solve in slices, since CaDiCaL cannot be interrupted. A conflict costs more in a circuit of a larger size."""
    conflicts = max(100, min(2000, 15_000_000 // (size + 1)))
    while True:
        spend(5 + size // 500)
        backend.conf_budget(conflicts)
        try:
            answer: bool | None = backend.solve_limited(assumptions)
        except pysolvers.error as error:
            if "keyboard interrupt" in str(error).lower():
                raise KeyboardInterrupt from None
            raise InternalError(f"the SAT solver failed: {error}") from error
        if answer is not None:
            return answer
        spend(8000)


class PySat(Solver):
    """CaDiCaL; or if `light`, MiniSat, which is quicker on thousands of tiny queries and on easy solutions."""

    def __init__(self, circuit: Circuit, light: bool = False) -> None:
        super().__init__(circuit)
        self.backend = Minisat22() if light else Cadical195()

    def _load(self, variables: Sequence[int], clauses: Sequence[Clause]) -> None:
        load(self.backend, clauses)

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        return run(self.backend, assumptions, len(self._loaded))

    def solution(self, variables: Iterable[int]) -> set[int]:
        model = self.backend.get_model()
        return {v for v in variables if v <= len(model) and model[v - 1] > 0}

    def core(self) -> set[int]:
        """Assumptions that are enough for the last answer of no."""
        return set(self.backend.get_core() or ())


class Z3(Solver):
    _SLICE = 2000  # conflicts

    def __init__(self, circuit: Circuit) -> None:
        import z3

        super().__init__(circuit)
        self._z3 = z3
        self._context = z3.Context()
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._solver.set(max_conflicts=self._SLICE, ctrl_c=False)
        self._constants: dict[int, Any] = {}

    def _load(self, variables: Sequence[int], clauses: Sequence[Clause]) -> None:
        self._solver.from_string(smtlib_assertions(variables, []))  # text loads far faster than terms
        for start in range(0, len(clauses), _LOAD_BATCH):
            check_time()
            self._solver.from_string(smtlib_assertions([], clauses[start : start + _LOAD_BATCH]))

    def _constant(self, literal: int) -> Any:
        if literal not in self._constants:
            z3 = self._z3
            self._constants[literal] = (
                z3.Bool(f"x{literal}", self._context) if literal > 0 else z3.Not(self._constant(-literal))
            )
        return self._constants[literal]

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        assumed = [self._constant(literal) for literal in assumptions]
        while True:
            spend(50)
            answer = self._solver.check(*assumed)
            if answer != self._z3.unknown:
                return bool(answer == self._z3.sat)
            if "conflicts" not in self._solver.reason_unknown():
                raise InternalError(f"Z3 gave no answer: {self._solver.reason_unknown()}")
            spend(8000)

    def solution(self, variables: Iterable[int]) -> set[int]:
        model = self._solver.model()
        return {v for v in variables if self._z3.is_true(model.eval(self._constant(v)))}


def open_solver(name: SolverName, circuit: Circuit, light: bool = False) -> Solver:
    return Z3(circuit) if name == "z3" else PySat(circuit, light)
