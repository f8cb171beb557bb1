"""`regime`: whether the dynamic extended g-formula gives the outcome under a dynamic regime."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from swigsat.checker.orderings import Problem, Rule
from swigsat.common.errors import InputError, InternalError
from swigsat.common.files import PathLike
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.graphs.model import split_names
from swigsat.queries.decision import Decision, decide, posed
from swigsat.queries.dynamic_swig import DynamicSwig
from swigsat.queries.effect import Effect, Names, report, within
from swigsat.queries.regime_formula import RegimeFormula, effect_written, regime_formulas
from swigsat.queries.steps import Step, node_name
from swigsat.reference.regimes import perturbed_steps
from swigsat.reference.relatives import an


@dataclass(frozen=True)
class Regime(Decision):
    """`steps` are those of Theorem 31, in the static SWIG. `perturbed` are those of Lemma 33(ii), which agree.

    `joint` is the paper's Z(g): left out of the formula's sum, these keep their joint distribution under the regime.
    """

    dynamic_swig: DynamicSwig
    outcomes: tuple[str, ...]
    reads_natural_values: bool
    perturbed: tuple[Step, ...]
    joint: tuple[str, ...] | None
    formula: RegimeFormula | None
    weighted: RegimeFormula | None

    def text(self, latex: bool = False) -> str:
        lines = [*(f"{a}+ reads {rule}" for a, rule in self.dynamic_swig.rules.items()), *self.reasons()]
        if self.perturbed:
            lines.append(
                "equally, in the dynamic SWIG with each treatment's natural value unread in turn (Lemma 33):"
                if self.reads_natural_values
                else "equally, in the dynamic SWIG, as no rule reads a natural value (Corollary 34):"
            )
            lines += [f"  {step}" for step in self.perturbed]
        if self.formula and self.weighted and self.joint:
            target = effect_written(self.outcomes, latex)
            lines += [f"g-formula: {target} = {self.formula.written(latex)}"]
            lines += [f"weighted: {target} = {self.weighted.written(latex)}"]
            lines += ["q is the regime's rule; in p, a name with + is the observed treatment at the assigned value"]
            if others := [v for v in self.joint if v not in self.outcomes]:
                lines += [f"leave {', '.join(others)} out of the sum for the joint distribution with the outcome"]
        else:
            lines += ["the condition is sufficient only, so this does not show that no formula exists"]
        return report(self.heading("the condition of Theorem 31"), *lines, *self.closing())

    __str__ = __repr__ = text

    def _repr_svg_(self) -> str | None:
        return self.dynamic_swig.picture()._repr_svg_()

    def as_json(self) -> dict[str, object]:
        fields = super().as_json()
        del fields["identified"]
        fields["rules"] = {a: rule.inputs for a, rule in self.dynamic_swig.rules.items()}
        fields["reads_natural_values"], fields["joint"] = self.reads_natural_values, self.joint
        fields["dynamic_swig"] = self.dynamic_swig.as_json()
        fields["perturbed"] = list(map(asdict, self.perturbed))
        for prefix, form in (("", self.formula), ("weighted_", self.weighted)):
            fields[prefix + "formula"] = form and form.as_json()
            fields[prefix + "text"], fields[prefix + "latex"] = (
                form and form.written(latex) for latex in (False, True)
            )
        return fields


def _read_rules(effect: Effect, rules: Mapping[str, Names]) -> dict[str, Rule]:
    vertices, assigned = effect.graph.reference.vertices, {f"{a}+": a for a in effect.treatments}
    if clash := vertices.intersection(assigned):
        raise InputError(f"the vertex {min(clash)} has the name of a treatment's assigned value; rename it")
    inputs = {str(a): split_names(names, vertices.union(assigned)) for a, names in rules.items()}
    for a in effect.graph.known(inputs):
        if a not in effect.treatments:
            raise InputError(f"{a} has a rule, but is not a treatment")
        for name in inputs[a]:
            if name not in vertices and name not in assigned and name.removesuffix("+") in vertices:
                raise InputError(f"the rule for {a} reads {name}, but {name[:-1]} is not a treatment")

    def rule(names: list[str]) -> Rule:
        natural = effect.graph.known(name for name in names if name not in assigned)
        return Rule(list(natural), [b for name, b in assigned.items() if name in names])

    return {a: rule(inputs.get(a, [])) for a in effect.treatments}


def _perturbed(problem: Problem, decision: Decision) -> tuple[Step, ...]:
    if not decision.sequence:
        return ()
    L = frozenset(decision.covariates or ())
    steps = tuple(map(Step.of, perturbed_steps(problem.dynamic, decision.sequence, problem.A, L, problem.Y)))
    if [step.holds for step in steps] != [step.holds for step in decision.steps]:
        raise InternalError(f"the two forms of the criterion disagree on whether {problem.question}")
    return steps


def regime(
    graph: GraphLike,
    do: Names | None = None,
    outcome: Names | None = None,
    *,
    rules: Mapping[str, Names],
    order: Names | None = None,
    time_order: Names | None = None,
    certify: PathLike | None = None,
    timeout: float | None = None,
) -> Regime:
    """Search for an ordering that meets `regime_criterion` with the fewest covariates, or check `order`.

    `rules` gives what each treatment's rule reads, as in `{"A2": ["L", "A1+", "A2"]}`. A treatment's own name is
    its natural value, and the name with `+` its assigned value. A treatment without a rule reads nothing. The
    treatments default to the graph's marks, and failing those to the ones with rules. See `gformula` for the rest.
    """
    loaded = load_graph(graph)
    effect = Effect.read(loaded, (loaded.exposure or list(rules) or None) if do is None else do, outcome)
    with within(timeout):
        problem = posed(effect, order, time_order, _read_rules(effect, rules))
        decision = decide(effect, problem, certify)
        perturbed = _perturbed(problem, decision)
    sequence, relevant = decision.sequence, an(problem.dynamic, problem.Y)
    formula, weighted = regime_formulas(problem, sequence) if decision.found and sequence else (None, None)
    return Regime(
        **vars(decision),
        dynamic_swig=DynamicSwig.of(loaded, problem),
        outcomes=effect.outcomes,
        reads_natural_values=not problem.inputs.isdisjoint(problem.A),
        perturbed=perturbed,
        joint=sequence and tuple(node_name(v) for v in sequence if v in relevant),
        formula=formula,
        weighted=weighted,
    )
