"""The type rules and the meaning of the operators of the claims language."""

import ast
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from swigsat.kernel.terms import TRUE, Term, complement, iff, implies, join, make, meet, minus
from swigsat.kernel.values import Counterfactuals, Graph, Model, Order, Probability, Range, Set, Size, Truth, Variables

T = TypeVar("T")

_DESCRIPTIONS: dict[type, str] = {
    Truth: "a truth value",
    Set: "a set",
    Graph: "a graph",
    Order: "an order",
    Size: "a number",
    Variables: "a set with `other` in it",
    Counterfactuals: "counterfactuals",
    Model: "`FFRCISTG` or `NPSEM_IE`",
    Probability: "a probability",
    Range: "something to loop over",
}
_SET_OPERATIONS: dict[type, Callable[[Term, Term], Term]] = {ast.BitOr: join, ast.BitAnd: meet, ast.Sub: minus}
_SYMBOLS: dict[type, str] = {
    ast.BitOr: "|", ast.BitAnd: "&", ast.Sub: "-", ast.Mult: "*", ast.Div: "/",
    ast.Eq: "==", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in",
}  # fmt: skip


class Mistake(Exception):
    """A type error, not yet given its place in the file."""


def describe(value: Any) -> str:
    if isinstance(value, tuple):
        return f"a tuple of {len(value)}"
    if isinstance(value, Set) and value.is_vertex:
        return "a vertex"
    return _DESCRIPTIONS.get(type(value), "a lambda or comprehension")


def expect(value: Any, kind: type[T], role: str, wanted: str = "") -> T:
    if not isinstance(value, kind):
        raise Mistake(f"{role} must be {wanted or _DESCRIPTIONS[kind]}, not {describe(value)}")
    return value


def truth(value: Any) -> Term:
    return value.has_member() if isinstance(value, Set) else expect(value, Truth, "this", "a truth value or a set").term


def as_type(value: Any, type_name: str | None, role: str) -> Any:
    """The value as an annotation asks for it."""
    match type_name:
        case None:
            return value
        case "Vertex" if not expect(value, Set, role, "a vertex").is_vertex:
            raise Mistake(f"{role} must be a vertex, not a set")
        case "Vertex" | "Set":
            return expect(value, Set, role)
        case "Variables":  # a fixed half is a constant, not a variable
            return Variables(value.random) if isinstance(value, Set) else expect(value, Variables, role, "a set")
        case "Counterfactuals" if isinstance(value, Set):
            return Counterfactuals(((value.random, Variables()),))
        case "Counterfactuals":
            return expect(value, Counterfactuals, role, "a set, or a union of sets and `at` terms")
        case "Model":
            return expect(value, Model, role)
        case "Probability":
            return Probability(make("times")) if value == Size(1) else expect(value, Probability, role)
        case "Order":
            return expect(value, Order, role)
        case "bool":
            return Truth(truth(value))
    return expect(value, Graph, role)


def _are(kind: type | tuple[type, ...], *values: Any) -> bool:
    return all(isinstance(value, kind) for value in values)


def _probabilities(left: Any, right: Any, symbol: str) -> list[Probability]:
    return [as_type(side, "Probability", f"each side of this `{symbol}`") for side in (left, right)]


def _misapplied(symbol: str, left: Any, right: Any) -> Mistake:
    advice = "; use `and`, `or` and `not`" if _are(Truth, left, right) else ""
    return Mistake(f"`{symbol}` does not apply to {describe(left)} and {describe(right)}{advice}")


def arithmetic(op: ast.operator, left: Any, right: Any) -> Any:
    symbol = _SYMBOLS[type(op)]
    if type(op) not in _SET_OPERATIONS:
        first, second = _probabilities(left, right, symbol)
        term = make("times" if symbol == "*" else "ratio", [first.term, second.term])
        return Probability(term, meet(first.defined, second.defined))
    operation = _SET_OPERATIONS[type(op)]
    if _are(Set, left, right):
        return left.combine(operation, right)
    if _are((Set, Variables), left, right):
        mine, theirs = as_type(left, "Variables", ""), as_type(right, "Variables", "")
        return Variables(operation(mine.first, theirs.first), operation(mine.second, theirs.second))
    if symbol == "|" and _are((Set, Counterfactuals), left, right):
        return as_type(left, "Counterfactuals", "").union(as_type(right, "Counterfactuals", ""))
    raise _misapplied(symbol, left, right)


def compare(op: ast.cmpop, left: Any, right: Any) -> Term:
    if isinstance(op, ast.NotEq | ast.NotIn):
        return complement(compare(ast.Eq() if isinstance(op, ast.NotEq) else ast.In(), left, right))
    symbol = _SYMBOLS[type(op)]
    if symbol == "==" and (isinstance(left, Probability) or isinstance(right, Probability)):
        first, second = _probabilities(left, right, symbol)
        equal = TRUE if first.term is second.term else make("equal", [first.term, second.term])
        return meet(first.defined, second.defined, equal)
    if symbol == "==" and _are(Truth, left, right):
        if left.of_sets and right.of_sets:
            raise Mistake(
                "to compare sets, join them with `|` and `&`; to compare truth values, put `not` on each side"
            )
        return iff(left.term, right.term)
    if symbol == "==" and isinstance(left, Set | Graph) and _are(type(left), right):
        return left.equals(right)
    smaller, larger = (right, left) if ">" in symbol else (left, right)
    strict = symbol in ("<", ">")
    if isinstance(smaller, Set) and isinstance(larger, Set):
        return minus(smaller.within(larger), larger.within(smaller)) if strict else smaller.within(larger)
    if isinstance(smaller, Size) and isinstance(larger, Size) and symbol != "in":
        at_least = larger.exceeds(smaller, int(strict))
        return meet(at_least, smaller.exceeds(larger, 0)) if symbol == "==" else at_least
    raise _misapplied(symbol, left, right)


def conditional(test: Term, yes: Any, no: Any) -> Any:
    def either(first: Term, second: Term) -> Term:
        return first if first is second else join(meet(test, first), minus(second, test))

    if _are(Set, yes, no):
        return replace(yes.combine(either, no), is_vertex=yes.is_vertex and no.is_vertex)
    if _are(Truth, yes, no):
        return Truth(meet(implies(test, yes.term), join(test, no.term)))
    if _are(Graph, yes, no):
        return yes.combine(either, no)
    if _are((Set, Variables), yes, no):
        yes, no = as_type(yes, "Variables", ""), as_type(no, "Variables", "")
        return Variables(either(yes.first, no.first), either(yes.second, no.second))
    if _are((Set, Counterfactuals), yes, no):
        yes, no = as_type(yes, "Counterfactuals", ""), as_type(no, "Counterfactuals", "")
        return yes.only_if(test).union(no.only_if(complement(test)))
    if isinstance(yes, Probability) or isinstance(no, Probability):
        yes, no = _probabilities(yes, no, "if")
        cases = [make("when", [test, yes.term]), make("when", [complement(test), no.term])]
        return Probability(make("times", cases), either(yes.defined, no.defined))
    if _are(tuple, yes, no) and len(yes) == len(no):
        return tuple(conditional(test, *pair) for pair in zip(yes, no, strict=True))
    raise Mistake(f"`if` cannot choose between {describe(yes)} and {describe(no)}")
