"""Decide one claim: interleave the search for a counterexample with attempts at a proof."""

import ast
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import msgspec

from swigsat.checker.envelope import FORMAT, VERSION, save
from swigsat.checker.kinds import claim as checker
from swigsat.checker.kinds.claim import Certificate, InductionProof
from swigsat.claims.result import Result, example_lines
from swigsat.claims.sweep import Sweep
from swigsat.claims.witness import named, with_model
from swigsat.common.budget import deep_recursion, seconds_left, time_limit
from swigsat.common.errors import Exhausted, InputError, InternalError, OutOfTime, Rejected
from swigsat.common.examples import Example
from swigsat.common.files import PathLike
from swigsat.engines.bounded import Solution
from swigsat.engines.induction import Prover
from swigsat.engines.solvers import SolverName
from swigsat.kernel.sizes import MAX_SIZE
from swigsat.kernel.statement import Statement
from swigsat.reference.confirm import Unshown, confirm, outcome

DEFAULT_LARGEST = 10
_DEFAULT_TURNS = 24  # of the sweep, when the user names no size; about ten seconds
# The largest size to search, further turns of the sweep, and the total of turns that induction has had by then.
_STAGES = ((2, 1, 0.3), (4, 1, 1), (5, 1, 3), (MAX_SIZE, 12, 12), (MAX_SIZE, 4, 80))
_GRACE = 0.6  # seconds past the deadline in which to confirm a counterexample that is already in hand
_SEED = 0


@dataclass(frozen=True)
class Options:
    max_n: int | None = None
    timeout: float | None = None
    solver: SolverName = "cadical"
    certify: PathLike | None = None

    def __post_init__(self) -> None:
        if self.max_n is not None and not 1 <= self.max_n <= MAX_SIZE:
            raise InputError(f"max-n must be from 1 to the limit of {MAX_SIZE}, not {self.max_n}")
        if self.timeout is not None and not self.timeout > 0:
            raise InputError(f"the timeout must be a positive number of seconds, not {self.timeout}")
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


class Investigation:
    def __init__(self, statement: Statement, options: Options, listener: Listener) -> None:
        self.statement, self.options, self.listener = statement, options, listener
        self.counterexamples = Sweep(statement, statement.violation, options.solver, self.status)
        self.counterexamples.on_leap = self.announce
        self.examples = Sweep(statement, statement.assumptions, options.solver, self.status)
        self.prover = Prover(statement.cases)
        self.proof: list[InductionProof] | None = None
        self.last = options.max_n or DEFAULT_LARGEST
        self.turns = math.inf if options.max_n else _DEFAULT_TURNS
        notes = [
            f"note: it uses your own {name!r}, not the standard one"
            for name in statement.program.redefined_by(statement.name)
        ]
        self.blank = Result(
            statement.name, "unknown", notes=tuple(notes), doc=statement.definition.doc, parameters=statement.sorts
        )

    def status(self, message: str) -> None:
        self.listener.status(f"{self.statement.name}: {message}")

    def run(self) -> Result:
        with deep_recursion():
            try:
                with time_limit(self.options.timeout):
                    self.search()
                    return self.certified(self.conclusion())
            except Exhausted as limit:
                return self.cut_short(str(limit))
            except KeyboardInterrupt:
                raise Interrupted(self.cut_short("interrupted")) from None

    def search(self) -> None:
        """Take turns, in growing measure. Most claims are settled by the first three stages."""
        sweep, atoms = self.counterexamples, self.statement.has_atoms
        for size, search_turns, proof_turns in _STAGES[: 1 if atoms else None]:
            sweep.advance(min(size, self.last), search_turns)
            if sweep.best:
                break
            self.status("trying induction")
            # Some of the time is kept back, so that a failed proof still leaves a bounded verdict.
            self.proof = self.prover.attempt(proof_turns, seconds_left() * (0.8 if sweep.finished == self.last else 0.5))
            if self.proof is not None:
                return
        try:
            sweep.advance(self.last, self.turns, leap=not atoms)  # identities cost too much on large graphs
        except Exhausted as limit:
            # With no size asked for, a limit only marks how far the search goes.
            if self.options.max_n or isinstance(limit, OutOfTime) or not sweep.finished:
                raise

    def conclusion(self) -> Result:
        if self.counterexamples.best:
            return self.refutation(self.counterexamples.best)
        finished, proved = self.counterexamples.finished, self.proof is not None
        self.examples.advance(self.last if proved else finished, self.turns if proved else math.inf)
        if not (proved or finished) or not (self.examples.best or self.examples.finished):
            raise Exhausted("the search reached its default limit of effort; set --max-n to lift it")
        if not self.examples.best:
            note = "the claim says nothing about these graphs; check its assumptions, or raise --max-n"
            return replace(self.blank, verdict="vacuous", n=self.examples.finished, notes=(*self.blank.notes, note))
        if proved:
            return replace(self.blank, verdict="proved")
        notes = (*self.blank.notes, f"induction gave no proof for all sizes: {self.prover.obstacle}")
        return replace(self.blank, verdict="tested" if self.statement.has_atoms else "bounded", n=finished, notes=notes)

    def refutation(self, solution: Solution) -> Result:
        statement, sweep, size = self.statement, self.counterexamples, solution.edges.size
        self.status("confirming the counterexample")
        example = with_model(statement, named(statement, solution))
        try:
            result, differences = confirm(statement.program, statement.name, example)
        except Unshown as gap:
            reason = f"there is a candidate counterexample with {size} vertices, but {gap}"
            return replace(self.blank, n=sweep.finished, candidate=example, reason=reason)
        except Rejected as error:
            raise InternalError(
                f"the reference rejects the counterexample {example} to {statement.name}: {error}"
            ) from None
        assert result.failed
        unreduced = (
            () if sweep.irreducible else ("the counterexample may have edges or set members that it does not need",)
        )
        return replace(
            self.blank,
            verdict="refuted",
            n=size,
            counterexample=msgspec.structs.replace(example, differences=differences),
            smallest="unknown" if sweep.finished < size - 1 else "tested" if statement.has_atoms else "proved",
            failed=ast.unparse(result.failed),
            open_path=str(result.path or ""),
            notes=(*self.blank.notes, *unreduced),
        )

    def announce(self, solution: Solution) -> None:
        found = self.refutation(solution)
        if found.counterexample:
            heading = f"{found.claim}: a counterexample with {found.n} vertices; now looking for a smaller one"
            self.listener.news("\n  ".join([heading, *example_lines(found.counterexample, found.parameters)]))

    def cut_short(self, reason: str) -> Result:
        """What can still be said after the deadline, a limit or Ctrl-C."""
        sweep = self.counterexamples
        if sweep.best:
            try:
                with time_limit(_GRACE):
                    result = self.refutation(sweep.best)
                    missing = (f"no certificate was written: {reason}",) if self.options.certify else ()
                    return replace(result, notes=(*result.notes, *missing))
            except (Exhausted, KeyboardInterrupt):
                return replace(self.blank, n=sweep.finished, candidate=named(self.statement, sweep.best), reason=reason)
        return replace(self.blank, n=sweep.finished, reason=reason)

    def certified(self, result: Result) -> Result:
        """`proved` always goes through the checker. The other verdicts do when a certificate is asked for."""
        example = named(self.statement, self.examples.best) if self.examples.best else None
        if result.verdict == "unknown":
            return result
        if not (self.options.certify or result.verdict == "proved"):
            if example and not (judged := outcome(self.statement.program, result.claim, example)).assumed:
                raise InternalError(f"the reference finds {judged} for the example {example} of {result.claim}")
            return result
        certificate = self.certificate(result, result.counterexample or example)
        self.status("checking the certificate")
        try:
            checker.check(certificate)
        except (Rejected, InputError) as error:
            raise InternalError(
                f"the checker rejects the verdict {result.verdict!r} on {result.claim}: {error}"
            ) from None
        return replace(result, certificate=save(certificate, self.options.certify)) if self.options.certify else result

    def certificate(self, result: Result, example: Example | None) -> Certificate:
        program, name, proved = self.statement.program, self.statement.name, result.verdict == "proved"
        sweep = self.examples if result.verdict == "vacuous" else self.counterexamples
        return Certificate(
            format=FORMAT,
            version=VERSION,
            kind="claim",
            claim=name,
            verdict=result.verdict,
            n=result.n,
            smallest=result.smallest,
            source="\n\n".join(definition.text for definition in program.own_used_by(name)),
            definitions={definition.name: definition.text for definition in program.standard_used_by(name)},
            example=example,
            seed=_SEED,
            sizes=[] if proved else sweep.proofs(),
            induction=(self.proof or []) if proved else [],
        )
