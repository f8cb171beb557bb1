"""`randomized`: which of Robins' three randomized models a graph gives under an ordering."""

from dataclasses import asdict, dataclass

from swigsat.graphs.load import GraphLike
from swigsat.queries.decision import posed
from swigsat.queries.effect import Effect, Names, report
from swigsat.queries.steps import Step
from swigsat.reference.g_methods import steps

_IDENTIFIES = {
    "FRCISTG": "every variable, later treatments' natural values included",
    "RCISTG": "the covariates and the outcomes",
    "RCISTG:Y": "the outcomes",
}


@dataclass(frozen=True)
class Randomization:
    """`models` are those that hold, strongest first, and each implies the next. `steps` has each one's separations."""

    effect: str
    sequence: tuple[str, ...]
    models: tuple[str, ...]
    steps: dict[str, tuple[Step, ...]]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        lines = []
        for model, about in _IDENTIFIES.items():
            holds = model in self.models
            lines.append(f"{model}: yes, so a g-formula gives the effect on {about}" if holds else f"{model}: no")
            lines += [f"  {step}" for step in self.steps[model] if step.holds == holds]
        strongest = f"an {self.models[0]}" if self.models else "none of the randomized models"
        return report(
            f"the ordering {', '.join(self.sequence)} gives {strongest} for {self.effect}", *lines, *self.notes
        )

    def as_json(self) -> dict[str, object]:
        return asdict(self)

    __repr__ = __str__


def randomized(
    graph: GraphLike, do: Names | None = None, outcome: Names | None = None, *, order: Names
) -> Randomization:
    """Which of FRCISTG, RCISTG and RCISTG:Y the graph gives for the vertices in `order`; the rest are unmeasured."""
    effect = Effect.read(graph, do, outcome)
    problem = posed(effect, order, None)
    sequence = tuple(problem.question.sequence or ())
    whole, measured = problem.whole_order(sequence), frozenset(sequence)
    found = {
        model: tuple(map(Step.of, steps(problem.static, whole, problem.A, measured, targets)))
        for model, targets in zip(_IDENTIFIES, (measured, measured - problem.A, problem.Y), strict=True)
    }
    models = tuple(model for model in found if all(step.holds for step in found[model]))
    return Randomization(str(effect), sequence, models, found, effect.ignored_marks())
