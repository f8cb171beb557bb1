"""Evaluate a claim on one graph, straight from its syntax tree.

It uses the reference's function for each standard name, and neither the encodings nor the normal form. The claim
must have been type-checked.
"""

import ast
import operator
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

import networkx as nx

from swigsat.common.budget import check_time
from swigsat.common.counterfactuals import MODEL_CONSTANTS, Implication, ModelName
from swigsat.common.formulas import ONE, Formula, Identity, P, Ratio
from swigsat.kernel.atoms import Atom
from swigsat.kernel.program import Program, library
from swigsat.kernel.syntax import GRAPH_TYPES, annotation, assumed, statements
from swigsat.reference import primitives
from swigsat.reference.fixing import reachable
from swigsat.reference.graph import Graph, Node, Nodes
from swigsat.reference.primitives import Loop, as_variables
from swigsat.reference.separation import Path, open_path
from swigsat.reference.surgery import swig

Names = ChainMap[str, Any]
Judge = Callable[[Atom], bool]

_OPERATIONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.BitOr: operator.or_, ast.BitAnd: operator.and_, ast.Sub: operator.sub,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.In: operator.le, ast.NotIn: lambda left, right: not left <= right,
}  # fmt: skip


@dataclass(frozen=True)
class Outcome:
    """For a plain def, `assumed` is its result, and `failed` its last line."""

    assumed: bool
    failed: ast.stmt | None = None  # the first `assert` that is false
    path: Path | None = None  # why the last separation in it that failed did so

    @property
    def violated(self) -> bool:
        return self.assumed and self.failed is not None


def _formula(value: Any) -> Formula | None:
    return ONE if value == 1 else value


def _coerced(value: Any, type_node: ast.expr | None) -> Any:
    type_name = getattr(type_node, "id", None)
    return bool(value) if type_name == "bool" else _formula(value) if type_name == "Probability" else value


class Interpreter:
    def __init__(self, program: Program, graph: Graph, judge: Judge) -> None:
        self.program, self.graph, self.judge = program, graph, judge
        self.path: Path | None = None
        self.special: dict[str, Callable[..., Any]] = {
            "any": any,
            "all": all,
            "len": len,
            "set": lambda members=(): frozenset[Node]().union(*members),
            "least": lambda equation: self.fixed_point(equation, frozenset()),
            "greatest": lambda equation: self.fixed_point(equation, graph.vertices),
            "orders": lambda G: Loop(partial(self.orders, G)),
            "dsep": self.separated,
            "P": self.probability,
            "independent": self.independent,
            "Sum": lambda S, e: primitives.Sum(S, _formula(e)),
            "Product": lambda factors: primitives.Product(map(_formula, factors)),
        }

    def evaluate(self, name: str, bindings: Mapping[str, Sequence[str]]) -> Outcome:
        node = self.program.own(name).node
        names: Names = ChainMap()
        for parameter in node.args.args:
            kind, key = annotation(parameter), parameter.arg
            names[key] = self.graph if kind in GRAPH_TYPES else (tuple if kind == "Order" else frozenset)(bindings[key])
        failed, path = None, None
        for statement in statements(node):
            self.path = None
            if isinstance(statement, ast.Return) and statement.value:
                return Outcome(bool(self.value(statement.value, names)), statement)
            if condition := assumed(statement):
                if not self.value(condition, names):
                    return Outcome(False)
            elif not isinstance(statement, ast.Assert):
                self.execute(statement, names)
            elif not failed and not self.value(statement.test, names):
                failed, path = statement, self.path
        return Outcome(True, failed, path)

    def execute(self, statement: ast.stmt, names: Names) -> None:
        def assign(target: ast.expr, value: Any) -> None:
            if isinstance(target, ast.Name):
                names[target.id] = value
            elif isinstance(target, ast.Tuple):
                for part, element in zip(target.elts, value, strict=True):
                    assign(part, element)

        if isinstance(statement, ast.FunctionDef):
            names[statement.name] = partial(self.call, statement, names)
        elif isinstance(statement, ast.Assign):
            value = self.value(statement.value, names)
            for target in statement.targets:
                assign(target, value)

    def call(self, function: ast.FunctionDef | ast.Lambda, outer: Names, /, *args: Any, **keywords: Any) -> Any:
        parameters = function.args.args
        given = dict(zip((parameter.arg for parameter in parameters), args, strict=False)) | keywords
        names = outer.new_child({p.arg: _coerced(given[p.arg], p.annotation) for p in parameters})
        if isinstance(function, ast.Lambda):
            return self.value(function.body, names)
        *body, last = statements(function)
        for statement in body:
            self.execute(statement, names)
        assert isinstance(last, ast.Return) and last.value
        return _coerced(self.value(last.value, names), function.returns)

    def function(self, name: str, names: Names) -> Any:
        if name in names:
            return names[name]
        if name in self.program.definitions:
            return partial(self.call, self.program.definitions[name].node, ChainMap())
        return self.special.get(name) or getattr(import_module(f"{__package__}.{library()[name].topic}"), name)

    def value(self, node: ast.expr, names: Names) -> Any:
        match node:
            case ast.Name(name):
                return MODEL_CONSTANTS.get(name) or names[name]
            case ast.Call(ast.Name(name), args, keywords):
                check_time()
                by_name = {str(keyword.arg): self.value(keyword.value, names) for keyword in keywords}
                return self.function(name, names)(*(self.value(argument, names) for argument in args), **by_name)
            case ast.BinOp(left, op, right):
                first, second = self.value(left, names), self.value(right, names)
                if type(op) in _OPERATIONS:
                    return _OPERATIONS[type(op)](first, second)
                first, second = _formula(first), _formula(second)
                if isinstance(op, ast.Mult):
                    return primitives.Product([first, second])
                return first and second and Ratio(first, second)
            case ast.BoolOp(op, parts):
                return (all if isinstance(op, ast.And) else any)(self.value(part, names) for part in parts)
            case ast.UnaryOp(_, operand):
                return not self.value(operand, names)
            case ast.Compare(left, ops, rest):
                values = [self.value(operand, names) for operand in (left, *rest)]
                return all(map(self.compare, ops, values, values[1:]))
            case ast.IfExp(test, body, orelse):
                return self.value(body if self.value(test, names) else orelse, names)
            case ast.Constant(constant):
                return constant
            case ast.Tuple(elements):
                return tuple(self.value(element, names) for element in elements)
            case ast.Set(elements):
                return self.special["set"](self.value(element, names) for element in elements)
            case ast.Lambda():
                return partial(self.call, node, names)
        assert isinstance(node, ast.GeneratorExp | ast.ListComp | ast.SetComp)
        values_ = (self.value(node.elt, inner) for inner in self.loop(node.generators, names))
        return self.special["set"](values_) if isinstance(node, ast.SetComp) else values_

    def loop(self, loops: Sequence[ast.comprehension], names: Names) -> Iterator[Names]:
        if not loops:
            yield names
            return
        source, target = self.value(loops[0].iter, names), loops[0].target
        assert isinstance(target, ast.Name)
        for item in source.values() if isinstance(source, Loop) else (frozenset([v]) for v in sorted(source, key=str)):
            check_time()
            inner = names.new_child({target.id: item})
            if all(self.value(condition, inner) for condition in loops[0].ifs):
                yield from self.loop(loops[1:], inner)

    def compare(self, op: ast.cmpop, left: Any, right: Any) -> bool:
        if type(op) in _OPERATIONS:
            return bool(_OPERATIONS[type(op)](left, right))
        if left is None or right is None:
            equal = False
        elif isinstance(left, Formula) or isinstance(right, Formula):
            equal = self.judge(Identity(*(ONE if side == 1 else side for side in (left, right))))
        else:
            equal = left == right
        return equal == isinstance(op, ast.Eq)

    def fixed_point(self, equation: "partial[Any]", start: Nodes) -> Any:
        """Iterate the random halves from `start`. In each round, first gather the fixed halves from nothing."""
        arity = len(equation.args[0].args.args)
        random = [start] * arity
        while True:
            current = random
            while True:
                check_time()
                result = equation(*current)
                following = list(result) if arity > 1 else [result]
                gathered = [old | (new - self.graph.vertices) for old, new in zip(random, following, strict=True)]
                if gathered == current:
                    break
                current = gathered
            if following == current:
                return result
            random = [new & self.graph.vertices for new in following]

    def orders(self, G: Graph) -> Iterator[tuple[str, ...]]:
        ranked: nx.DiGraph[Any] = nx.DiGraph()
        ranked.add_nodes_from(sorted(self.graph.vertices))
        ranked.add_edges_from(sorted((u, v) for u, v in G.directed.edges if u in ranked and v in ranked))
        return map(tuple, nx.all_topological_sorts(ranked) if nx.is_directed_acyclic_graph(ranked) else [])

    def separated(self, G: Graph, X: Nodes, Y: Nodes, Z: Nodes) -> bool:
        path = open_path(G, X, Y, Z)
        self.path = path or self.path
        return path is None

    def independent(self, G: Graph, model: ModelName, X: Any, Y: Any, Z: Any = ()) -> bool:
        return self.judge(Implication.of(model, *map(primitives.as_counterfactuals, (X, Y, Z))))

    def probability(self, G: Graph, Y: Any, given: Any = (), do: Any = (), fix: Any = ()) -> P | None:
        term = P(*map(as_variables, (Y, given, do, fix)))
        A, M = ({variable.vertex for variable in group} for group in (term.do, term.fix))
        return term if not M or reachable(swig(G, A), G.vertices - M) else None
