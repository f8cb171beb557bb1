"""What checking a claim on all graphs and checking it on one graph have in common."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import msgspec

from swigsat.checker.envelope import FORMAT, VERSION, save
from swigsat.checker.kinds.claim import ClaimEnvelope, redefinitions
from swigsat.claims.result import Result
from swigsat.claims.witness import with_model
from swigsat.common.budget import checked_timeout, deep_recursion, time_limit
from swigsat.common.errors import Exhausted, InputError, InternalError, Rejected
from swigsat.common.examples import Example
from swigsat.common.files import PathLike
from swigsat.engines.solvers import SolverName
from swigsat.graphs.model import CausalGraph
from swigsat.kernel.sizes import MAX_SIZE
from swigsat.kernel.statement import Statement
from swigsat.reference.confirm import Unshown, confirm

C = TypeVar("C", bound=ClaimEnvelope)
_SEED = 0


@dataclass(frozen=True)
class Options:
    max_n: int | None = None
    timeout: float | None = None
    solver: SolverName = "cadical"
    certify: PathLike | None = None
    graph: CausalGraph | None = None

    def __post_init__(self) -> None:
        if self.max_n is not None and not (isinstance(self.max_n, int) and 1 <= self.max_n <= MAX_SIZE):
            raise InputError(f"--max-n must be from 1 to the limit of {MAX_SIZE}, not {self.max_n!r}")
        checked_timeout(self.timeout)
        if self.solver not in ("cadical", "z3"):
            raise InputError(f"the solver must be 'cadical' or 'z3', not {self.solver!r}")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with how far the work had got."""

    def __init__(self, result: Result) -> None:
        super().__init__(str(result))
        self.result = result


@dataclass(frozen=True)
class Listener:
    """`status` gets a passing word on the work in hand, and `news` a finding that should not wait for the verdict."""

    status: Callable[[str], None] = lambda _: None
    news: Callable[[str], None] = lambda _: None


class Inquiry(ABC):
    def __init__(self, statement: Statement, options: Options, listener: Listener) -> None:
        self.statement, self.options, self.listener = statement, options, listener
        notes = tuple(f"note: {note}" for note in redefinitions(statement))
        self.blank = Result(
            statement.name,
            "unknown",
            notes=notes,
            doc=statement.definition.doc,
            text=statement.text,
            parameters=statement.sorts,
        )

    @abstractmethod
    def decide(self) -> Result: ...

    def so_far(self, reason: str) -> Result:
        """What could be said at once, if the work stopped here."""
        return replace(self.blank, reason=reason)

    def cut_short(self, reason: str) -> Result:
        """What can be said within a moment of the deadline, a limit or Ctrl-C."""
        return self.so_far(reason)

    def run(self) -> Result:
        with deep_recursion():
            try:
                with time_limit(self.options.timeout):
                    return self.decide()
            except Exhausted as limit:
                return self.cut_short(str(limit))
            except MemoryError:
                return self.so_far("out of memory")
            except KeyboardInterrupt:
                raise Interrupted(self.cut_short("interrupted")) from None

    def status(self, message: str) -> None:
        self.listener.status(f"{self.statement.name}: {message}")

    def refuted_by(self, example: Example) -> Result:
        """`refuted` if the reference confirms it, and `unknown` if that would take a derivation that it lacks."""
        statement, size = self.statement, len(example.graph.vertices)
        self.status("confirming the counterexample")
        example = with_model(statement, example)
        try:
            outcome, differences = confirm(statement.program, statement.name, example)
        except Unshown as gap:
            reason = f"there is a candidate counterexample with {size} vertices, but {gap}"
            return replace(self.blank, candidate=example, reason=reason)
        except Rejected as error:
            raise InternalError(
                f"the reference rejects the counterexample {example} to {statement.name}: {error}"
            ) from None
        assert outcome.failed
        return replace(
            self.blank,
            verdict="refuted",
            n=size,
            counterexample=msgspec.structs.replace(example, differences=differences),
            failed=ast.unparse(outcome.failed),
            open_path=outcome.path,
        )

    def envelope(self, kind: str, result: Result, example: Example | None) -> dict[str, Any]:
        program, name = self.statement.program, self.statement.name
        return {
            "format": FORMAT,
            "version": VERSION,
            "kind": kind,
            "claim": name,
            "verdict": result.verdict,
            "source": self.statement.text,
            "definitions": {definition.name: definition.text for definition in program.standard_used_by(name)},
            "example": example,
            "seed": _SEED,
        }

    def submitted(self, result: Result, certificate: C, check: Callable[[C], object], file_stem: str = "") -> Result:
        """The result, once the checker has accepted its certificate."""
        self.status("checking the certificate")
        try:
            check(certificate)
        except (Rejected, InputError) as error:
            raise InternalError(
                f"the checker rejects the verdict {result.verdict!r} on {result.claim}: {error}"
            ) from None
        if self.options.certify is None:
            return result
        return replace(result, certificate=save(certificate, self.options.certify, file_stem))
