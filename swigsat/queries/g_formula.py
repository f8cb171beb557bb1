"""`gformula`: an ordering and covariates under which Robins' g-formula gives an effect."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from swigsat.checker.orderings import Problem
from swigsat.common.files import PathLike
from swigsat.common.formulas import Formula, P, Ratio, as_json, as_latex, as_text, product, summed, variables
from swigsat.graphs.load import GraphLike
from swigsat.queries.decision import Decision, decide, judged, posed
from swigsat.queries.effect import Effect, Names, report, within


@dataclass(frozen=True)
class GFormula(Decision):
    """`formula` and `weighted` both equal `target`, and are None unless `found`.

    `weighted` is the inverse-probability-weighted form: the observed distribution over each treatment's
    probability given its past. `identified` says whether any formula at all gives the effect.
    """

    target: Formula
    formula: Formula | None
    weighted: Formula | None

    def equations(self, written: Callable[[Formula], str] = as_text) -> list[str]:
        return [f"{written(self.target)} = {written(form)}" for form in (self.formula, self.weighted) if form]

    def text(self, latex: bool = False) -> str:
        if self.found:
            plain, weighted = self.equations(as_latex if latex else as_text)
            lines = [f"g-formula: {plain}", f"weighted: {weighted}"]
        elif not self.identified:
            lines = ["the effect is not identified in any other way either"]
        else:
            lines = ["the effect is identified in another way: `swigsat identify` gives a formula"]
            lines += ["leave out --order to search the other orderings"] if self.order else []
        return report(self.heading("the g-formula's criterion"), *self.reasons(), *lines, *self.closing())

    __str__ = __repr__ = text

    def as_json(self) -> dict[str, object]:
        fields = super().as_json()
        for prefix, form in (("", self.formula), ("weighted_", self.weighted)):
            for key, written in (("formula", as_json), ("text", as_text), ("latex", as_latex)):
                fields[prefix + key] = form and written(form)
        return fields


def _with_formulas(problem: Problem, decision: Decision) -> GFormula:
    formula = weighted = None
    if decision.found and decision.sequence:
        formula = problem.g_formula(decision.sequence)
        propensity = product(P(variables([step.treatment]), variables(step.given)) for step in decision.steps)
        weighted = summed(variables(decision.covariates or ()), Ratio(P(variables(decision.sequence)), propensity))
    target = P(variables(problem.Y), do=variables(problem.A))
    return GFormula(**vars(decision), target=target, formula=formula, weighted=weighted)


def gformula(
    graph: GraphLike,
    do: Names | None = None,
    outcome: Names | None = None,
    *,
    order: Names | None = None,
    time_order: Names | None = None,
    certify: PathLike | None = None,
    timeout: float | None = None,
) -> GFormula:
    """Search every topological ordering for one that meets `g_criterion` with the fewest covariates.

    With `time_order`, the vertices that it names must keep that order. With `order`, check that one ordering: the
    vertices in it other than treatments and outcomes are the covariates. `certify` is a folder for the certificate.
    """
    effect = Effect.read(graph, do, outcome)
    with within(timeout):
        problem = posed(effect, order, time_order)
        return _with_formulas(problem, decide(effect, problem, certify))


def gformulas(
    graph: GraphLike, do: Names | None = None, outcome: Names | None = None, *, time_order: Names | None = None
) -> Iterator[GFormula]:
    """Every ordering and covariates that meet `g_criterion`, fewest covariates first, each found when asked for.

    Orderings that give every treatment the same past count once.
    """
    from swigsat.queries.search import every_ordering

    effect = Effect.read(graph, do, outcome)
    problem = posed(effect, None, time_order)
    return (
        _with_formulas(problem, judged(effect, problem, sequence, fewest or None, None))
        for sequence, fewest in every_ordering(problem)
    )
