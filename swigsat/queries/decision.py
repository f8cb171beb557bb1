"""What `gformula` and `regime` share: search for an ordering or check one, and have the checker accept the answer."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import networkx as nx

from swigsat.checker.envelope import FORMAT, VERSION, save
from swigsat.checker.kinds.ordering import Certificate, check, obligation
from swigsat.checker.orderings import Obstacle, Problem, Question, Rule
from swigsat.common.errors import InputError, InternalError, Rejected
from swigsat.common.files import PathLike
from swigsat.common.formulas import as_text
from swigsat.queries.effect import Effect, Names, counted
from swigsat.queries.steps import Step


@dataclass(frozen=True)
class Blockage:
    """`path` stays open whenever the treatment's past holds all of `holding` and none of `lacking`."""

    treatment: str
    holding: tuple[str, ...]
    lacking: tuple[str, ...]
    path: str

    @staticmethod
    def of(problem: Problem, obstacle: Obstacle) -> "Blockage":
        a, holding, lacking = obstacle.treatment, obstacle.holding, obstacle.lacking
        never_before = nx.descendants(problem.precedence, a)  # every past lacks these, so they need no mention
        path = problem.unblockable(a, set(holding), set(lacking))
        return Blockage(a, tuple(holding), tuple(v for v in lacking if v not in never_before), str(path))

    def __str__(self) -> str:
        parts = [f"{verb} {', '.join(S)}" for verb, S in (("holds", self.holding), ("lacks", self.lacking)) if S]
        condition = f"if its past {' and '.join(parts)}" if parts else "whatever comes before it"
        return f"{self.treatment} is confounded {condition}: {self.path}"


@dataclass(frozen=True)
class Decision:
    """`sequence` orders the treatments, covariates and outcomes, and `order` extends it to every vertex.

    If no ordering exists, both are None and `obstacles` says why. `fewest` is None unless a search found one.
    """

    effect: str
    found: bool
    verdict: Literal["proved", "refuted"]
    order: tuple[str, ...] | None
    sequence: tuple[str, ...] | None
    covariates: tuple[str, ...] | None
    fewest: bool | None
    time_order: tuple[str, ...]
    steps: tuple[Step, ...]
    obstacles: tuple[Blockage, ...]
    identified: bool | None
    notes: tuple[str, ...]
    certificate: Path | None

    def heading(self, condition: str) -> str:
        keeping = f" that keeps to {', '.join(self.time_order)}" if self.time_order else ""
        if self.sequence is None:
            return f"no ordering{keeping} meets {condition} for {self.effect}, with any covariates"
        outcome = "meets" if self.found else "fails"
        return f"the ordering {', '.join(self.sequence)} {outcome} {condition} for {self.effect}"

    def reasons(self) -> list[str]:
        if self.covariates is None:
            return ["every ordering runs into one of these:", *(f"  {obstacle}" for obstacle in self.obstacles)]
        size = {True: " (the fewest possible)", False: " (not shown to be the fewest)", None: ""}[self.fewest]
        listed = f"{counted(len(self.covariates), 'covariate')}{size}: {', '.join(self.covariates)}"
        return [listed if self.covariates else "no covariates", "in the SWIG:", *(f"  {step}" for step in self.steps)]

    def closing(self) -> list[str]:
        return [*self.notes, *([f"certificate: {self.certificate}"] if self.certificate else [])]

    def as_json(self) -> dict[str, object]:
        shared = {name: getattr(self, name) for name in Decision.__dataclass_fields__}
        return {**asdict(Decision(**shared)), "certificate": self.certificate and str(self.certificate)}


def posed(
    effect: Effect, order: Names | None, time_order: Names | None, rules: dict[str, Rule] | None = None
) -> Problem:
    if order is not None and time_order is not None:
        raise InputError("give an ordering to check, or a time order for the search to keep to, but not both")
    graph = effect.graph
    kept = [] if time_order is None else effect.listed(time_order, "the time order")
    sequence = None if order is None else effect.ordering(order)
    latent, treatments, outcomes = map(list, (graph.latent, effect.treatments, effect.outcomes))
    return Problem(Question(graph.mixed, latent, treatments, outcomes, rules, tuple(kept), sequence))


def decide(effect: Effect, problem: Problem, certify: PathLike | None) -> Decision:
    if problem.question.sequence is not None:
        return judged(effect, problem, problem.question.sequence, None, certify)
    from swigsat.queries.search import best_ordering  # the solvers load slowly

    sequence, fewest = best_ordering(problem) or (None, None)
    return judged(effect, problem, sequence, fewest, certify)


def judged(
    effect: Effect, problem: Problem, sequence: list[str] | None, fewest: bool | None, certify: PathLike | None
) -> Decision:
    """The decision for an ordering, or for there being none, once the checker has accepted it."""
    question, static = problem.question, problem.question.rules is None
    order, obstacles, lrat = None, [], []
    if sequence is None:
        from swigsat.engines.refutation import refute
        from swigsat.queries.obstacles import find_obstacles

        obstacles = find_obstacles(problem)
        lrat = refute(obligation(problem, obstacles))
    else:
        order = problem.whole_order(sequence)
    steps = tuple(map(Step.of, problem.steps(sequence or [])))
    found = sequence is not None and all(step.holds for step in steps)
    verdict: Literal["proved", "refuted"] = "proved" if found else "refuted"
    certificate = Certificate(
        format=FORMAT,
        version=VERSION,
        kind="ordering",
        claim=str(question),
        verdict=verdict,
        question=question,
        sequence=sequence,
        formula=as_text(problem.g_formula(sequence)) if sequence and found and static else None,
        identified=(found or problem.is_identified()) if static else None,
        obstacles=obstacles,
        lrat=lrat,
    )
    try:
        check(certificate)
    except Rejected as error:
        raise InternalError(f"the checker rejects the answer to whether {question}: {error}") from error
    return Decision(
        effect=str(effect),
        found=found,
        verdict=verdict,
        order=order,
        sequence=tuple(sequence) if sequence else None,
        covariates=tuple(v for v in sequence if v not in problem.A | problem.Y) if sequence else None,
        fewest=fewest,
        time_order=question.time_order,
        steps=steps,
        obstacles=tuple(Blockage.of(problem, obstacle) for obstacle in obstacles),
        identified=certificate.identified,
        notes=effect.ignored_marks(),
        certificate=None if certify is None else save(certificate, certify),
    )
