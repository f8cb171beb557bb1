"""Decide one claim: interleave the search for a counterexample with attempts at a proof."""

import math
from dataclasses import replace

from swigsat.checker.kinds import claim as checker
from swigsat.checker.kinds.claim import Certificate, InductionProof
from swigsat.claims.inquiry import Inquiry, Listener, Options
from swigsat.claims.result import Result, example_lines
from swigsat.claims.sweep import Sweep
from swigsat.claims.witness import named
from swigsat.common.budget import seconds_left, time_limit
from swigsat.common.errors import Exhausted, InternalError, OutOfTime
from swigsat.engines.bounded import Solution
from swigsat.engines.induction import Prover
from swigsat.kernel.sizes import MAX_SIZE
from swigsat.kernel.statement import Statement
from swigsat.reference.confirm import outcome

DEFAULT_LARGEST = 10
DEFAULT_TURNS = 24  # of the sweep, when the user names no size; about ten seconds
OUT_OF_TURNS = "the search reached its default limit of effort; set --max-n to lift it"
# The largest size to search, further turns of the sweep, and the total of turns that induction has had by then.
_STAGES = ((2, 1, 0.3), (4, 1, 1), (5, 1, 3), (MAX_SIZE, 12, 12))
_LONG_STAGE = (MAX_SIZE, 4, 80)  # left out for a user who asks only for some sizes
_GRACE = 0.6  # seconds past the deadline in which to confirm a counterexample that is already in hand


class Investigation(Inquiry):
    def __init__(self, statement: Statement, options: Options, listener: Listener) -> None:
        super().__init__(statement, options, listener)
        self.counterexamples = Sweep(statement, statement.violation, options.solver, self.status)
        self.counterexamples.on_leap = self.announce
        self.examples = Sweep(statement, statement.assumptions, options.solver, self.status)
        self.prover = Prover(statement.cases)
        self.proof: list[InductionProof] | None = None
        self.last = options.max_n or DEFAULT_LARGEST
        self.turns = math.inf if options.max_n else DEFAULT_TURNS
        self.announced: Result | None = None

    def decide(self) -> Result:
        self.search()
        return self.certified(self.conclusion())

    def so_far(self, reason: str) -> Result:
        return self.announced or replace(self.blank, n=self.counterexamples.finished, reason=reason)

    def search(self) -> None:
        """Take turns, in growing measure. Most claims are settled by the first three stages."""
        sweep, atoms = self.counterexamples, self.statement.has_atoms
        for size, search_turns, proof_turns in (
            _STAGES[:1] if atoms else _STAGES + (_LONG_STAGE,) * (not self.options.max_n)
        ):
            sweep.advance(min(size, self.last), search_turns)
            if sweep.best:
                break
            self.status("trying induction")
            # Some of the time is kept back, so that a failed proof still leaves a bounded verdict.
            self.proof = self.prover.attempt(
                proof_turns, seconds_left() * (0.8 if sweep.finished == self.last else 0.5)
            )
            if self.proof is not None:
                return
        try:
            sweep.advance(self.last, self.turns, leap=not atoms)  # identities cost too much on large graphs
            if sweep.best:
                sweep.advance(self.last, self.turns, leap=not atoms)
        except Exhausted as limit:
            # With no size asked for, a limit only marks how far the search goes.
            if self.options.max_n or isinstance(limit, OutOfTime) or not sweep.finished:
                raise
            self.blank = self.blank.noting(f"the search stopped at {sweep.finished + 1} vertices: {limit}")

    def conclusion(self) -> Result:
        if self.counterexamples.best:
            return self.refutation(self.counterexamples.best)
        finished, proved = self.counterexamples.finished, self.proof is not None
        self.examples.advance(self.last if proved else finished, self.turns if proved else math.inf)
        if not (proved or finished) or not (self.examples.best or self.examples.finished):
            raise Exhausted(OUT_OF_TURNS)
        if not self.examples.best:
            note = "the claim says nothing about these graphs; check its assumptions, or raise --max-n"
            return replace(self.blank, verdict="vacuous", n=self.examples.finished).noting(note)
        if proved:
            return replace(self.blank, verdict="proved")
        result = replace(self.blank, verdict="tested" if self.statement.has_atoms else "bounded", n=finished)
        return result.noting(f"induction gave no proof for all sizes: {self.prover.obstacle}")

    def refutation(self, solution: Solution) -> Result:
        sweep = self.counterexamples
        result = self.refuted_by(named(self.statement, solution))
        if not result.counterexample:
            return replace(result, n=sweep.finished)
        if not sweep.irreducible:
            result = result.noting("the counterexample may have edges or set members that it does not need")
        if sweep.finished < solution.edges.size - 1:
            return replace(result, smallest="unknown")
        return replace(result, smallest="tested" if self.statement.has_atoms else "proved")

    def announce(self, solution: Solution) -> None:
        found = self.refutation(solution)
        if found.counterexample:
            self.announced = found
            heading = f"{found.claim}: a counterexample with {found.n} vertices; now looking for a smaller one"
            self.listener.news("\n  ".join([heading, *example_lines(found.counterexample, found.parameters)]))

    def cut_short(self, reason: str) -> Result:
        sweep = self.counterexamples
        if sweep.best:
            try:
                with time_limit(_GRACE):
                    result = self.refutation(sweep.best)
                    return result.noting(f"no certificate was written: {reason}") if self.options.certify else result
            except (Exhausted, KeyboardInterrupt):
                return replace(self.blank, n=sweep.finished, candidate=named(self.statement, sweep.best), reason=reason)
        return self.so_far(reason)

    def certified(self, result: Result) -> Result:
        """`proved` always goes through the checker. The other verdicts do when a certificate is asked for."""
        example = named(self.statement, self.examples.best) if self.examples.best else None
        if result.verdict == "unknown":
            return result
        if not (self.options.certify or result.verdict == "proved"):
            judged = outcome(self.statement.program, result.claim, example) if example else None
            if judged and (judged.violated or not judged.assumed):
                raise InternalError(f"the reference disagrees about the example {example} of {result.claim}")
            return result
        sweep = self.examples if result.verdict == "vacuous" else self.counterexamples
        proof = self.proof if result.verdict == "proved" else None
        certificate = Certificate(
            **self.envelope("claim", result, result.counterexample or example),
            n=result.n,
            smallest=result.smallest,
            sizes=sweep.proofs() if proof is None else [],
            induction=proof or [],
        )
        return self.submitted(result, certificate, checker.check)
