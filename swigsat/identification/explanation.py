"""A derivation of an effect's formula in the generalized po-calculus. It sets no vertex but the treatments.

The general route is the proof of Theorem 2 in Ghassami and Shpitser, Partially Intervenable Causal Models: factorize
the SWIG's distribution, and take the treatments out of each kernel, starting with the one that is fixed last.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from swigsat.common.errors import InternalError
from swigsat.common.formulas import Formula, Identity, P, Ratio, as_latex, as_text, product, summed, variables
from swigsat.identification.algebra import Algebra
from swigsat.identification.effects import Adjustment
from swigsat.identification.kernels import kernel_along, narrowing
from swigsat.reference.calculus import application
from swigsat.reference.fixing import fixing_sequence
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Effect, Names, ancestors, descendants, listed, parents


@dataclass(frozen=True)
class Step:
    equation: Identity
    reason: str
    rule: int | None = None

    def as_json(self) -> dict[str, object]:
        latex = f"{as_latex(self.equation.left)} = {as_latex(self.equation.right)}"
        return {"equation": str(self.equation), "latex": latex, "rule": self.rule, "reason": self.reason}


def derivation_lines(steps: tuple[Step, ...]) -> Iterator[str]:
    """In the notation that `derive` reads."""
    last = None
    for step in steps:
        if step.equation.left != last:
            yield as_text(step.equation.left)
        yield f"  = {as_text(step.equation.right)}  # {step.reason}"
        last = step.equation.right


def _by_rule(G: Graph, left: P, right: P) -> Iterator[Step]:
    if left != right:
        use = application(G, left, right)
        if use is None or use.path:
            raise InternalError(f"no rule allows the step {Identity(left, right)}")
        yield Step(Identity(left, right), str(use), use.rule)


def _by(reason: str, left: Formula, right: Formula) -> Iterator[Step]:
    if left != right:
        yield Step(Identity(left, right), reason)


def _observing(term: P) -> P:
    return P(term.outcome, term.given | term.do, fix=term.fix)


def _by_adjustment(G: Graph, effect: Effect, by: Adjustment, formula: Formula) -> Iterator[Step]:
    start, Z = replace(effect.term, do=variables(by.treatments)), variables(by.covariates)
    outcome, weights = replace(start, given=start.given | Z), P(Z, start.given, start.do)
    stages = [(outcome, weights), (outcome, P(Z, start.given)), (_observing(outcome), P(Z, start.given))]
    wholes = [summed(Z, product(stage)) for stage in stages]
    yield from _by_rule(G, effect.term, start)
    yield from _by(f"total probability, over {listed(by.covariates)}", start, wholes[0])
    for stage, part in ((0, 1), (1, 0)) if Z else ((1, 0),):
        for step in _by_rule(G, stages[stage][part], stages[stage + 1][part]):
            yield replace(step, equation=Identity(wholes[stage], wholes[stage + 1]))
    yield from _by("the chain rule and Rule 1, in the observed distribution", wholes[-1], formula)


def _without_fixing(G: Graph, effect: Effect, D: Names) -> list[P]:
    """The kernel of D as a plain conditional, then its steps to an observed term; empty if no rule allows them."""
    random = G.vertices - effect.do
    given = parents(G, D) & random
    if given & descendants(G, D, random):
        return []
    start = P(variables(D), variables(given), variables(effect.do))
    fewer = replace(start, do=variables(effect.do & parents(G, ancestors(G, D, random))))
    use = application(G, fewer, _observing(fewer))
    return [] if use and use.path else [start, fewer, _observing(fewer)]


def _with_fixing(G: Graph, start: P, D: Names, treatments: Names) -> Iterator[Step]:
    kernel = replace(start, do=variables(treatments & parents(G, D)))
    yield from _by_rule(G, start, kernel)
    sequence = fixing_sequence(G, G.vertices - D)
    for b in sorted(treatments & parents(G, D), key=sequence.index, reverse=True):
        M = frozenset(sequence[: sequence.index(b)])
        below, own = descendants(G, {b}, G.vertices - M) - {b}, variables([b])
        rest, fewer = variables(G.vertices - M - below), kernel.do - own
        later = P(variables(below), rest - own, kernel.do, variables(M))
        earlier = P(rest, do=kernel.do, fix=variables(M))
        yield from _by_rule(G, later, replace(later, given=rest, do=fewer))
        yield from _by_rule(G, earlier, replace(earlier, do=fewer))
        reason = f"multiply the last two, and fix {listed(sequence[len(M) :])} in both worlds alike"
        yield from _by(reason, kernel, replace(kernel, do=fewer))
        kernel = replace(kernel, do=fewer)


def _by_districts(G: Graph, effect: Effect, formula: Formula) -> Iterator[Step]:
    algebra, every = Algebra(G, effect.outcome | effect.given), effect.factors(G)
    factors, steps = [], list[Step]()
    for D in every:
        value = algebra.formula(kernel_along(algebra, narrowing(G, D)), effect.do | D)
        if chain := _without_fixing(G, effect, D):
            factors.append(chain[0])
            steps += [*_by_rule(G, *chain[:2]), *_by_rule(G, *chain[1:])]
            steps += _by("the chain rule and Rule 1, in the observed distribution", chain[-1], value)
        else:
            factors.append(P(variables(D), do=variables(effect.do), fix=variables(G.vertices - D)))
            steps += _with_fixing(G, factors[-1], D, effect.do)
            order = ", ".join(listed([v]) for v in fixing_sequence(G, G.vertices - D))
            steps += _by(f"fix {order} in turn", replace(factors[-1], do=frozenset()), value)
    unseen = frozenset[str]().union(*every) - effect.outcome - effect.given
    joint = summed(variables(unseen), product(factors))
    whole = Ratio(joint, summed(variables(effect.outcome), joint)) if effect.given else joint
    reason = "one factor for each district of the ancestors in the SWIG (Corollary 1)"
    yield from _by(reason + ", less those that cancel" * bool(effect.given), effect.term, whole)
    yield from steps
    yield from _by("substitute, and simplify", effect.term, formula)


def explained(G: Graph, effect: Effect, formula: Formula, adjustment: Adjustment | None) -> tuple[Step, ...]:
    return tuple(_by_adjustment(G, effect, adjustment, formula) if adjustment else _by_districts(G, effect, formula))
