"""Prove that no graph of any size satisfies a goal: try one theory after another, and keep what the proof needs."""

from collections import deque
from collections.abc import Iterator, Sequence

from swigsat.checker.kinds.claim import InductionProof, Step
from swigsat.common.budget import effort, time_limit
from swigsat.common.errors import Exhausted, InternalError, OutOfEffort, OutOfTime
from swigsat.engines.elimination import Elimination
from swigsat.engines.hints import theories
from swigsat.engines.refutation import refute
from swigsat.engines.solvers import PySat
from swigsat.kernel.induction import HERE, THERE, Induction, Lemma
from swigsat.kernel.terms import ATOMS, Term, subterms
from swigsat.kernel.theory import Axiom, Theory

_TURN = 30_000  # effort
_THEORY_EFFORT = 100_000
_OPAQUE = {
    **dict.fromkeys(ATOMS, "it cannot reason about probabilities"),
    "count": "it cannot count beyond two",
    "exists": "it found no instance of the quantifier over subsets or orders that would close the proof",
    "greatest": "it found no set with which to compare the greatest fixed point",
    "where": "it found no vertex at which a condition on all vertices would close the proof",
}


class _Case:
    """One way to violate the claim. Attempts on it that run out of effort wait for another turn."""

    def __init__(self, goal: Term) -> None:
        self.goal = goal
        self.limit_reached = ""
        self.waiting: deque[Elimination] = deque()
        self._untried = self._attempts()
        self._turns = 0
        self.spent = 0.0

    def _attempts(self) -> Iterator[Elimination]:
        """Pinning a vertex makes types finer, and the search slower, so first pin none, then only the witnesses."""
        tried: list[list[Axiom]] = []
        for theory in theories(self.goal):
            if theory.axioms in tried:
                continue
            tried.append(theory.axioms)
            yield Elimination(theory)
            named = [term for term in theory.terms.values() if term.sort == "vertex"]
            witnesses = [vertex for vertex in named if vertex.op == "pick"]
            for pinned in filter(None, [witnesses * (witnesses != named), named]):
                yield Elimination(
                    Theory(self.goal, [*theory.axioms, *(("acyclic", [v.digest]) for v in pinned)]), pinned
                )

    def _next(self) -> Elimination | None:
        """An earlier attempt is simpler and likelier to finish, so every other turn goes to the first that waits."""
        self._turns += 1
        if self.waiting and self._turns % 2:
            return self.waiting[0]
        try:
            with effort(_THEORY_EFFORT, "the sets that it would have to follow are too many"):
                if attempt := next(self._untried, None):
                    self.waiting.append(attempt)
                    return attempt
        except OutOfTime:
            raise
        except Exhausted as limit:
            self.limit_reached = str(limit)
        return self.waiting[self._turns // 2 % len(self.waiting)] if self.waiting else None

    def work(self) -> InductionProof | bool:
        """Take one turn. Without a proof, returns whether there is anything left to try."""
        if (attempt := self._next()) is None:
            return False
        try:
            with effort(_TURN) as meter:
                contradictory = attempt.run()
        except OutOfEffort:
            return True
        finally:
            self.spent += 1 - meter.left / _TURN + len(attempt.rules.known) / (2 * _TURN)
        self.waiting.remove(attempt)
        theory = attempt.rules.theory
        return justified(theory, needed_lemmas(theory, attempt.proof)) if contradictory else True


class Prover:
    def __init__(self, cases: Sequence[Term]) -> None:
        self._open = deque(map(_Case, cases))
        self._proofs: list[InductionProof] = []
        self.stuck = False

    @property
    def obstacle(self) -> str:
        """Why the turns so far gave no proof."""
        case = self._open[0]
        present = {term.op for term in subterms(case.goal)}
        effort_spent = "it reached its limit of effort" * (bool(case.waiting) and present.isdisjoint(ATOMS))
        reasons = [case.limit_reached, effort_spent, *(reason for op, reason in _OPAQUE.items() if op in present)]
        return next(filter(None, reasons), "no invariant of a vertex and its neighbours rules out a counterexample")

    def attempt(self, turns: float, seconds: float) -> list[InductionProof] | None:
        """Go on until one case has had this many turns' effort in all. A turn is a fraction of a second."""
        try:
            with time_limit(seconds):
                while self._open and self._open[0].spent < turns and not self.stuck:
                    outcome = self._open[0].work()
                    if isinstance(outcome, InductionProof):
                        self._proofs.append(outcome)
                        self._open.popleft()
                    else:
                        self.stuck = not outcome
        except OutOfTime:
            self.stuck, self._open[0].limit_reached = True, "it used up its share of the time"
        return None if self._open else self._proofs


def needed_lemmas(theory: Theory, groups: Sequence[Sequence[Lemma]]) -> list[list[Lemma]]:
    """Work back from the contradiction, and put the lemmas that it rests on in as few steps as will do."""
    rules = Induction(theory)
    circuit, lemmas = rules.circuit, [(number, lemma) for number, group in enumerate(groups) for lemma in group]
    reached = {step: circuit.new_variable() for step in rules.steps}
    as_fact, as_hypothesis = ([circuit.new_variable() for _ in lemmas] for _ in range(2))
    solver = PySat(circuit, light=True)
    solver.add([*rules.known, *((-reached[step], rules.literal(step, THERE)) for step in rules.steps)])
    for (_, lemma), fact, hypothesis in zip(lemmas, as_fact, as_hypothesis, strict=True):
        solver.add([[-fact, *clause] for clause in rules.consequences(lemma)])
        solver.add([[-hypothesis, -reached[rules.step_of(lemma)], *rules.clause(lemma, THERE)]])

    def used(group: int, denial: list[int]) -> list[int]:
        switches = {(as_fact if g < group else as_hypothesis)[i]: i for i, (g, _) in enumerate(lemmas) if g <= group}
        solver.define(denial)
        if solver.solve([*denial, *switches]):
            raise InternalError("a lemma of the induction does not follow")
        return sorted(switches[switch] for switch in solver.core() if switch in switches)

    uses: dict[int, list[int]] = {}
    pending = used(len(groups), [])
    while pending:
        index = pending.pop()
        if index not in uses:
            group, lemma = lemmas[index]
            arrival = rules.arrival(rules.step_of(lemma), reached.__getitem__)
            uses[index] = used(group, [arrival, *(-literal for literal in rules.clause(lemma, HERE))])
            pending += uses[index]
    depth = [0] * len(groups)
    for index in sorted(uses):
        group = lemmas[index][0]
        depth[group] = max([depth[group], *(depth[lemmas[i][0]] + 1 for i in uses[index] if lemmas[i][0] < group)])
    steps = ([lemmas[i][1] for i in sorted(uses) if depth[lemmas[i][0]] == d] for d in range(len(groups)))
    return [step for step in steps if step]


def justified(theory: Theory, groups: Sequence[list[Lemma]]) -> InductionProof:
    rules, steps = Induction(theory), []
    for lemmas in groups:
        steps.append(Step(lemmas, refute(rules.obligation(lemmas))))
        rules.accept(lemmas)
    return InductionProof(list(theory.axioms), steps, refute(rules.contradiction()))
