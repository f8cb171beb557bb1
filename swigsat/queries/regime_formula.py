"""The dynamic extended g-formula, in which a treatment has two values and the regime supplies factors of its own.

`A` is a treatment's natural value and `A+` the assigned one. Inside p, `A+` is the observed treatment at the
assigned value. q is the regime's own distribution of an assigned value, given what its rule reads.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from swigsat.checker.orderings import Problem
from swigsat.common.latex import math_name
from swigsat.queries.steps import node_name
from swigsat.reference.graph import Fixed, Node


def _names(nodes: Iterable[Node], latex: bool) -> str:
    def typeset(node: Node) -> str:
        return math_name(node.vertex) + "^{+}" if isinstance(node, Fixed) else math_name(node)

    return ", ".join(map(typeset if latex else node_name, nodes))


class Factor(NamedTuple):
    density: Literal["p", "q"]
    of: tuple[Node, ...]
    given: tuple[Node, ...] = ()

    def written(self, latex: bool) -> str:
        bar = (r" \mid " if latex else " | ") * bool(self.given)
        return f"{self.density}({_names(self.of, latex)}{bar}{_names(self.given, latex)})"

    def as_json(self) -> dict[str, object]:
        return {self.density: list(map(node_name, self.of)), "given": list(map(node_name, self.given))}


@dataclass(frozen=True)
class RegimeFormula:
    """The sum, over some values, of the product of `factors` divided by that of `divisors`."""

    over: tuple[Node, ...]
    factors: tuple[Factor, ...]
    divisors: tuple[Factor, ...] = ()

    def written(self, latex: bool = False) -> str:
        space, total, ratio = (r"\, ", r"\sum", r"\frac{{{}}}{{{}}}") if latex else (" ", "Σ", "[{} / [{}]]")
        top, bottom = (space.join(f.written(latex) for f in part) for part in (self.factors, self.divisors))
        return f"{total}_{{{_names(self.over, latex)}}} {ratio.format(top, bottom) if bottom else top}"

    __str__ = written

    def as_json(self) -> dict[str, object]:
        top, bottom = ({"product": [factor.as_json() for factor in part]} for part in (self.factors, self.divisors))
        return {"sum": list(map(node_name, self.over)), "of": {"ratio": [top, bottom]} if self.divisors else top}


def effect_written(outcomes: Iterable[str], latex: bool) -> str:
    return f"p({', '.join(f'{_names([y], latex)}(g)' for y in outcomes)})"


def regime_formulas(problem: Problem, sequence: Sequence[str]) -> tuple[RegimeFormula, RegimeFormula]:
    """Equation (67), and its weighted form in Corollary 32. A natural value that no rule reads sums out of both."""
    history: tuple[Node, ...] = ()
    over: list[Node] = []
    factors: list[Factor] = []
    regime: list[Factor] = []
    propensities: list[Factor] = []
    for v in sequence:
        stage = [Factor("p", (v,), history)] if v not in problem.A or v in problem.inputs else []
        over += [v] if stage and v not in problem.Y else []
        if rule := problem.rules.get(v):
            stage.append(Factor("q", (Fixed(v),), (*rule.natural, *map(Fixed, rule.assigned))))
            over.append(Fixed(v))
            regime += stage
            propensities.append(Factor("p", (Fixed(v),), history))
        factors += stage
        history += (Fixed(v) if rule else v,)
    weighted = RegimeFormula(tuple(over), (Factor("p", history), *regime), tuple(propensities))
    return RegimeFormula(tuple(over), tuple(factors)), weighted
