"""Atoms: statements about probabilities, which a circuit cannot evaluate.

A circuit knows only an atom's *shape*: its formulas, with a vector of literals in place of each set. Values for
those literals make it a statement about numbered vertices, which a probability model can judge.

    equal   two formulas               p      outcome, given, do and fix, each at its first and second value
    sum     two sets and a formula     when   a truth value and a formula, which is 1 if the value is false
    times   formulas                   ratio  two formulas
    each    a binder: the product over all vertices
    independent   three sides, and a model as its label
    side    for each `at` term: its vertices, and those set to their first and to their second value
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from swigsat.common.counterfactuals import Implication
from swigsat.common.formulas import ONE, Identity, P, Ratio, Variables, product, summed, variables

FORMULA_OPS = ("p", "sum", "when", "times", "ratio", "each", "side")
Atom = Identity | Implication


class Shape(NamedTuple):
    op: str
    label: Any
    parts: tuple["Shape | tuple[int, ...]", ...]

    def literals(self) -> Iterator[int]:
        for part in self.parts:
            yield from part.literals() if isinstance(part, Shape) else part


def ground(shape: Shape, value: Callable[[int], bool]) -> Any:
    """The atom, or the formula, at these values of its literals. Vertex i is named str(i)."""
    parts: list[Any] = [
        ground(part, value) if isinstance(part, Shape) else [str(i) for i, literal in enumerate(part) if value(literal)]
        for part in shape.parts
    ]

    def both_values(start: int) -> Variables:
        return variables(parts[start]) | variables(parts[start + 1], copy=1)

    match shape.op:
        case "equal":
            return Identity(*parts)
        case "independent":
            return Implication.of(shape.label, *parts)
        case "side":
            return [(v, *parts[start + 1 : start + 3]) for start in range(0, len(parts), 3) for v in parts[start]]
        case "p":
            return P(*map(both_values, range(0, len(parts), 2)))
        case "sum":
            return summed(both_values(0), parts[2])
        case "when":
            return parts[1] if parts[0] else ONE
        case "ratio":
            return Ratio(*parts)
    return product(parts)
