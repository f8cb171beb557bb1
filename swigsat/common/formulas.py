"""Probability formulas over named variables, as plain data."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from swigsat.common.errors import InternalError
from swigsat.common.latex import math_name


class Variable(NamedTuple):
    """A vertex at one of its values: copy 0 is a, copy 1 is a′, and so on."""

    vertex: str
    copy: int = 0

    def __str__(self) -> str:
        return self.vertex + "'" * self.copy


Variables = frozenset[Variable]


def variables(vertices: Iterable[str], copy: int = 0) -> Variables:
    return frozenset(Variable(vertex, copy) for vertex in vertices)


@dataclass(frozen=True)
class P:
    """p(outcome | given) in the world that sets `do`, after fixing `fix` there."""

    outcome: Variables
    given: Variables = frozenset()
    do: Variables = frozenset()
    fix: Variables = frozenset()


@dataclass(frozen=True)
class Sum:
    over: Variables
    of: "Formula"


@dataclass(frozen=True)
class Product:
    factors: tuple["Formula", ...]


@dataclass(frozen=True)
class Ratio:
    """Zero wherever the denominator is zero, which takes an event that gives one vertex two values."""

    numerator: "Formula"
    denominator: "Formula"


Formula = P | Sum | Product | Ratio
ONE = Product(())


@dataclass(frozen=True)
class Identity:
    """That two formulas are equal at all values, in every positive model of a graph."""

    left: Formula
    right: Formula

    @property
    def vertices(self) -> set[str]:
        return mentioned(self.left) | mentioned(self.right)

    @property
    def has_kernel(self) -> bool:
        return any(term.fix for side in (self.left, self.right) for term in terms(side))

    def __str__(self) -> str:
        return f"{as_text(self.left)} = {as_text(self.right)}"


def product(factors: Iterable[Formula]) -> Formula:
    """The product, flattened and without factors of one."""
    flat: list[Formula] = []
    for factor in factors:
        if isinstance(factor, Product):
            flat += factor.factors
        elif not isinstance(factor, P) or factor.outcome:
            flat.append(factor)
    return flat[0] if len(flat) == 1 else Product(tuple(flat))


def summed(over: Variables, of: Formula) -> Formula:
    return Sum(over, of) if over else of


def parts(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case Sum(_, of):
            return (of,)
        case Product(factors):
            return factors
        case Ratio(top, bottom):
            return top, bottom
    return ()


def terms(formula: Formula) -> Iterator[P]:
    if isinstance(formula, P):
        yield formula
    for part in parts(formula):
        yield from terms(part)


def mentioned(formula: Formula) -> set[str]:
    """The vertices that occur in it, bound or free."""
    if isinstance(formula, P):
        return {v.vertex for v in formula.outcome | formula.given | formula.do | formula.fix}
    bound = {v.vertex for v in formula.over} if isinstance(formula, Sum) else set()
    return bound.union(*map(mentioned, parts(formula)))


def settings(formula: P) -> dict[str, Variable]:
    """The value that each vertex passes to its children. `do` comes before `fix`, and a before a′."""
    return {v.vertex: v for group in (formula.fix, formula.do) for v in sorted(group, reverse=True)}


class _Style(NamedTuple):
    name: Callable[[str], str]
    given: str
    world: str
    sum: str
    brackets: str
    space: str
    fraction: str | None  # None to write a slash


def quoted(name: str) -> str:
    """In double quotes, if it could be read as more than a name."""
    return name if re.fullmatch(r"[\w.]+", name) else json.dumps(name, ensure_ascii=False)


_TEXT = _Style(quoted, " | ", "p[{}]", "Σ_{{{}}} {}", "[{}]", " ", None)
_LATEX = _Style(
    math_name, r" \mid ", r"p^{{\text{{{}}}}}", r"\sum_{{{}}} {}", r"\left[{}\right]", r"\, ", r"\frac{{{}}}{{{}}}"
)


def _written(formula: Formula, style: _Style) -> str:
    def listed(group: Variables) -> str:
        return ", ".join(style.name(v.vertex) + "'" * v.copy for v in sorted(group))

    def bracketed(part: Formula, *needs: type) -> str:
        wrap = isinstance(part, needs) and part != ONE and not (style.fraction and isinstance(part, Ratio))
        return (style.brackets if wrap else "{}").format(_written(part, style))

    match formula:
        case P(outcome, given, do, fix):
            inner = "${}$" if style is _LATEX else "{}"
            world = "; ".join(f"{word} {inner.format(listed(S))}" for word, S in (("do", do), ("fix", fix)) if S)
            event = listed(outcome) + (style.given + listed(given) if given else "")
            return f"{style.world.format(world) if world else 'p'}({event})" if outcome else "1"
        case Sum(over, of):
            return style.sum.format(listed(over), bracketed(of, Ratio))
        case Product(factors):
            written = [bracketed(factor, Sum, Ratio) for factor in factors[:-1]]
            return style.space.join([*written, *(bracketed(last, Ratio) for last in factors[-1:])]) or "1"
        case Ratio(top, bottom) if style.fraction:
            return style.fraction.format(_written(top, style), _written(bottom, style))
    return " / ".join(bracketed(part, Sum, Product, Ratio) for part in (formula.numerator, formula.denominator))


def as_text(formula: Formula) -> str:
    return _written(formula, _TEXT)


def as_latex(formula: Formula) -> str:
    return _written(formula, _LATEX)


def as_json(formula: Formula) -> dict[str, object]:
    """A formula in observed probabilities. A name means the value of the innermost sum over it, else the free one."""

    def encoded(part: Formula, copies: Mapping[str, int]) -> dict[str, object]:
        def names(group: Variables) -> list[str]:
            if any(copies.get(v.vertex, 0) != v.copy for v in group):
                raise InternalError(f"{as_text(formula)} needs two values of one variable at once")
            return sorted(v.vertex for v in group)

        match part:
            case Sum(over, of):
                return {"sum": sorted(v.vertex for v in over), "of": encoded(of, {**copies, **dict(over)})}
            case Product(factors):
                return {"product": [encoded(factor, copies) for factor in factors]}
            case Ratio(top, bottom):
                return {"ratio": [encoded(top, copies), encoded(bottom, copies)]}
        if part.do or part.fix:
            raise InternalError(f"{as_text(formula)} is not in observed probabilities")
        return {"p": names(part.outcome), "given": names(part.given)}

    return encoded(formula, {})
