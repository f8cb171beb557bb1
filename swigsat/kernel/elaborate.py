"""Type-check the statements and expressions of a definition, and turn them into terms.

Calls are inlined, so a definition without annotations is checked against the arguments that it gets.
"""

import ast
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from swigsat.common.budget import spend
from swigsat.common.counterfactuals import MODEL_CONSTANTS
from swigsat.common.errors import nearest
from swigsat.kernel.operators import Mistake, arithmetic, as_type, compare, conditional, describe, expect, truth
from swigsat.kernel.program import Program, library
from swigsat.kernel.syntax import COMPREHENSIONS, Definition, annotation, statements
from swigsat.kernel.terms import FALSE, TRUE, Sort, Term, complement, join, meet, variable
from swigsat.kernel.values import Graph, Model, Set, Size, Truth

MAX_CALL_DEPTH = 60
T = TypeVar("T")


@dataclass(frozen=True)
class Scope:
    """The local names at one point of a top-level definition."""

    owner: Definition
    names: ChainMap[str, Any]

    def inner(self, names: Mapping[str, Any]) -> "Scope":
        return Scope(self.owner, self.names.new_child(dict(names)))


@dataclass(frozen=True, eq=False)
class Closure:
    """A lambda, a nested def or a comprehension, with the scope that it was written in."""

    node: Any
    scope: Scope


@dataclass
class Elaborator:
    program: Program
    graph: Graph
    primitives: Mapping[str, Callable[..., Any]]
    variables_in_use: int = 0
    calls: list[ast.FunctionDef] = field(default_factory=list)
    results: dict[tuple[Any, ...], Any] = field(default_factory=dict)

    @contextmanager
    def binding(self, *sorts: Sort) -> Iterator[tuple[Term, ...]]:
        """Variables that no value in scope mentions."""
        first = self.variables_in_use + 1
        self.variables_in_use += len(sorts)
        yield tuple(variable(first + offset, sort) for offset, sort in enumerate(sorts))
        self.variables_in_use -= len(sorts)

    def located(self, node: ast.expr | ast.stmt, scope: Scope, compute: Callable[[], T]) -> T:
        """Report a mistake at this node. One inside a standard definition goes to the user's call of it."""
        try:
            return compute()
        except Mistake as mistake:
            if scope.owner.topic is not None:
                raise
            raise scope.owner.source.error(node, str(mistake)) from None

    def execute(self, statement: ast.stmt, scope: Scope) -> None:
        """Carry out an assignment or a nested def."""
        if isinstance(statement, ast.FunctionDef):
            scope.names[statement.name] = Closure(statement, scope)
        elif isinstance(statement, ast.Assign):
            value = self.value(statement.value, scope)
            for target in statement.targets:
                self.assign(target, value, scope)

    def assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope.names[target.id] = value
        elif isinstance(target, ast.Tuple) and isinstance(value, tuple) and len(value) == len(target.elts):
            for part, element in zip(target.elts, value, strict=True):
                self.assign(part, element, scope)
        else:
            raise scope.owner.source.error(target, f"{describe(value)} cannot be unpacked into these names")

    def truth(self, node: ast.expr, scope: Scope) -> Term:
        return self.located(node, scope, lambda: truth(self.value(node, scope)))

    def value(self, node: ast.expr, scope: Scope) -> Any:
        spend()
        return self.located(node, scope, lambda: self._value(node, scope))

    def _value(self, node: ast.expr, scope: Scope) -> Any:
        match node:
            case ast.Constant(bool() as constant):
                return Truth(TRUE if constant else FALSE)
            case ast.Constant(int() as constant):
                return Size(constant)
            case ast.Name(name) if name in MODEL_CONSTANTS:
                return Model(MODEL_CONSTANTS[name])
            case ast.Name(name):
                if name not in scope.names or isinstance(scope.names[name], Closure):
                    raise Mistake(f"{name!r} is a function here; call it, as in {name}(...)")
                return scope.names[name]
            case ast.Tuple(elements):
                return tuple(self.value(element, scope) for element in elements)
            case ast.Set(elements):
                members = [self.typed(element, scope, "Vertex", "a member of {...}") for element in elements]
                random, fixed = (join(*layer) for layer in zip(*(m.layers for m in members), strict=True))
                return Set(random, fixed, is_vertex=len(members) == 1)
            case ast.SetComp():
                return self.primitives["set"](self, Closure(node, scope))
            case ast.UnaryOp(_, operand):
                return Truth(complement(self.truth(operand, scope)))
            case ast.BoolOp(op, parts):
                values = [self.value(part, scope) for part in parts]
                terms = [self.located(part, scope, partial(truth, v)) for part, v in zip(parts, values, strict=True)]
                of_sets = all(isinstance(value, Set) or value.of_sets for value in values)
                return Truth((meet if isinstance(op, ast.And) else join)(*terms), of_sets)
            case ast.BinOp(left, op, right):
                return arithmetic(op, self.value(left, scope), self.value(right, scope))
            case ast.Compare(left, ops, rest):
                values = [self.value(operand, scope) for operand in (left, *rest)]
                return Truth(meet(*map(compare, ops, values, values[1:])))
            case ast.IfExp(test, body, orelse):
                return conditional(self.truth(test, scope), self.value(body, scope), self.value(orelse, scope))
            case ast.Call(ast.Name(name)):
                return self.call(name, node, scope)
        raise Mistake("a comprehension in ( ) or [ ] can only be the argument of `any`, `all`, `set` or `Product`")

    def typed(self, node: ast.expr, scope: Scope, type_name: str | None, role: str) -> Any:
        return self.located(node, scope, lambda: as_type(self.value(node, scope), type_name, role))

    def call(self, name: str, node: ast.Call, scope: Scope) -> Any:
        if name in MODEL_CONSTANTS:
            raise Mistake(f"{name} is a model, not a function; pass it to `independent`")
        if name in scope.names:
            closure = scope.names[name]
            if not isinstance(closure, Closure):
                raise Mistake(f"{name!r} is {describe(closure)} here, not a function")
            return self.run(closure.node, closure.scope, self.arguments(closure.node, node, scope))
        definition = self.program.resolve(name, scope.owner)
        if definition is None:
            if node.keywords or len(node.args) > 1 or not (node.args or name == "set"):
                raise Mistake(f"{name} takes one argument")
            return self.primitives[name](self, *(self.deferred(argument, scope) for argument in node.args))
        if definition.is_claim:
            raise Mistake(f"{name!r} is a claim; only a plain def can be called")
        return self.apply(definition, self.arguments(definition.node, node, scope, definition.is_primitive))

    def standard(self, name: str, *arguments: Any) -> Any:
        return self.apply(library()[name], arguments)

    def apply(self, definition: Definition, arguments: Sequence[Any]) -> Any:
        key = (definition, *arguments)
        if key not in self.results:
            if definition.is_primitive:
                self.results[key] = self.primitives[definition.name](self, *arguments)
            else:
                self.results[key] = self.run(definition.node, Scope(definition, ChainMap()), arguments)
        return self.results[key]

    def deferred(self, node: ast.expr, scope: Scope) -> Any:
        """An argument of a primitive, which decides for itself when to evaluate a lambda or a comprehension."""
        if isinstance(node, (ast.Lambda, *COMPREHENSIONS)) and not isinstance(node, ast.SetComp):
            return Closure(node, scope)
        return self.value(node, scope)

    def arguments(self, function: ast.FunctionDef, call: ast.Call, scope: Scope, primitive: bool = False) -> list[Any]:
        def argument(parameter: ast.arg, node: ast.expr) -> Any:
            if primitive and parameter.annotation is None:
                return self.deferred(node, scope)
            return self.typed(node, scope, annotation(parameter), f"{parameter.arg} in {signature}")

        parameters, defaults = function.args.args, function.args.defaults
        names = [parameter.arg for parameter in parameters]
        signature = f"{function.name}({', '.join(names) or '...' * bool(function.args.vararg)})"
        if function.args.vararg and not call.keywords:
            return [argument(function.args.vararg, node) for node in call.args]
        if len(call.args) > len(names):
            raise Mistake(f"{signature} takes {len(names)} arguments, not {len(call.args)}")
        given = dict(zip(names, call.args, strict=False))
        for keyword in call.keywords:
            name = str(keyword.arg)
            if name in given or name not in names:
                problem = "gets two values for" if name in given else "has no parameter"
                suggestion = "" if name in given else nearest(name, names)
                raise scope.owner.source.error(keyword, f"{signature} {problem} {name!r}{suggestion}")
            given[name] = keyword.value
        # Types first: if the graph was left out, that is what the message should name.
        values = {p.arg: argument(p, given[p.arg]) for p in parameters if p.arg in given}
        if missing := [name for name in names[: len(names) - len(defaults)] if name not in given]:
            raise Mistake(f"{signature} lacks an argument for {', '.join(missing)}")
        # Only primitives have defaults, and each is the empty set.
        return [values[p.arg] if p.arg in given else as_type(Set(), annotation(p), "") for p in parameters]

    def run(self, function: ast.FunctionDef, outer: Scope, arguments: Sequence[Any]) -> Any:
        if function in self.calls:
            raise Mistake(f"{function.name!r} calls itself; use `least` or `greatest` in place of recursion")
        if len(self.calls) >= MAX_CALL_DEPTH:
            raise Mistake(f"calls are nested more than {MAX_CALL_DEPTH} deep")
        self.calls.append(function)
        scope = outer.inner({p.arg: value for p, value in zip(function.args.args, arguments, strict=True)})
        *body, last = statements(function)
        for statement in body:
            self.execute(statement, scope)
        assert isinstance(last, ast.Return) and last.value
        returns = function.returns.id if isinstance(function.returns, ast.Name) else None
        result = self.typed(last.value, scope, returns, f"the result of {function.name}")
        self.calls.pop()
        return result

    def call_lambda(self, function: Any, *arguments: Set, role: str) -> Any:
        closure = expect(function, Closure, role, "a lambda")
        if not isinstance(closure.node, ast.Lambda) or len(closure.node.args.args) != len(arguments):
            raise Mistake(f"{role} must be a lambda of {len(arguments)} arguments")
        names = [parameter.arg for parameter in closure.node.args.args]
        return self.value(closure.node.body, closure.scope.inner(dict(zip(names, arguments, strict=True))))
