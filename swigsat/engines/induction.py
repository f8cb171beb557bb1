"""Prove that no graph of any size satisfies a goal: try one theory after another, and keep what the proof needs."""

from collections.abc import Iterator, Sequence

from swigsat.checker.kinds.claim import InductionProof, Step
from swigsat.common.budget import effort
from swigsat.common.errors import Exhausted, InternalError, OutOfTime
from swigsat.engines.elimination import Elimination
from swigsat.engines.hints import theories
from swigsat.engines.refutation import refute
from swigsat.engines.solvers import PySat
from swigsat.kernel.induction import HERE, THERE, Induction, Lemma
from swigsat.kernel.terms import ATOMS, Term, subterms
from swigsat.kernel.theory import Axiom, Theory

EFFORT_PER_ATTEMPT = 400_000
_OPAQUE = {
    **dict.fromkeys(ATOMS, "it cannot reason about probabilities"),
    "count": "it cannot count beyond two",
    "exists": "it found no instance of the quantifier over subsets or orders that would close the proof",
    "greatest": "it found no set with which to compare the greatest fixed point",
    "where": "it found no vertex at which a condition on all vertices would close the proof",
}


class Prover:
    def __init__(self, goal: Term) -> None:
        self.goal = goal
        self.limit_reached = ""
        self._attempts = self._plan()

    @property
    def obstacle(self) -> str:
        """Why the attempts so far gave no proof."""
        present = {term.op for term in subterms(self.goal)}
        reasons = [self.limit_reached, *(reason for op, reason in _OPAQUE.items() if op in present)]
        return next(filter(None, reasons), "no invariant of a vertex and its neighbours rules out a counterexample")

    def _plan(self) -> Iterator[tuple[Theory, list[Term]]]:
        tried: list[list[Axiom]] = []
        for theory in theories(self.goal):
            if theory.axioms not in tried:
                tried.append(list(theory.axioms))
                yield theory, []
                if named := [term for term in theory.terms.values() if term.sort == "vertex"]:
                    for vertex in named:
                        theory.assume(("acyclic", [vertex.digest]))
                    yield theory, named

    def attempt(self, count: int) -> InductionProof | None:
        """Make up to this many further attempts."""
        for _ in range(count):
            try:
                with effort(EFFORT_PER_ATTEMPT, "it reached its limit of effort"):
                    theory, pinned = next(self._attempts, (None, []))
                    if theory is None:
                        return None
                    elimination = Elimination(theory, pinned)
                    done = elimination.run()
            except OutOfTime:
                raise
            except Exhausted as limit:
                self.limit_reached = str(limit)
                continue
            if done:
                return justified(theory, needed_lemmas(theory, elimination.proof))
        return None


def needed_lemmas(theory: Theory, groups: Sequence[Sequence[Lemma]]) -> list[list[Lemma]]:
    """Work back from the contradiction, and put the lemmas that it rests on in as few steps as will do."""
    rules = Induction(theory)
    circuit, lemmas = rules.circuit, [(number, lemma) for number, group in enumerate(groups) for lemma in group]
    reached = {step: circuit.new_variable() for step in rules.steps}
    as_fact, as_hypothesis = ([circuit.new_variable() for _ in lemmas] for _ in range(2))
    solver = PySat(circuit, tiny_queries=True)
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
