"""Parse a claims file, refuse whatever is outside the subset, and resolve its names. Nothing is executed."""

import ast
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from swigsat.common.counterfactuals import MODEL_CONSTANTS
from swigsat.common.errors import InputError, nearest

MAX_SOURCE_BYTES = 1_000_000
MAX_NESTING = 100
BUILTINS = ("any", "all", "len", "set")
GRAPH_TYPES = ("Dag", "Admg")
TYPES = {
    "Graph": "Any graph, with or without fixed halves. For the parameters of a helper, not of a claim.",
    "Dag": "A directed acyclic graph.",
    "Admg": "An acyclic directed mixed graph. Each ↔ edge stands for a hidden common cause.",
    "Variables": "A set of variables, some perhaps at their second value. For the parameters of a helper.",
    "Set": "A set of the graph's vertices.",
    "Vertex": "A vertex of the graph, which is also the set of that one vertex.",
    "Order": "A topological order of the graph.",
    "Probability": "An expression in `P`, `Sum`, `Product`, `*` and `/`. For the parameters of a helper.",
    "Counterfactuals": "A union of sets and `at` terms. For the parameters of a helper.",
    "Model": "`FFRCISTG` or `NPSEM_IE`. For the parameters of a helper.",
    "bool": "A truth value. For the parameters of a helper.",
}
COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp)

_OPERATORS = (ast.BitOr, ast.BitAnd, ast.Sub, ast.Mult, ast.Div, ast.Not)
_ADVICE: dict[type, str] = {
    ast.If: "an if statement is not in the claims language; write `x if condition else y`",
    ast.For: "a for loop is not in the claims language; use a comprehension, `any` or `all`",
    ast.While: "a while loop is not in the claims language; use `least` or `greatest`",
    ast.AugAssign: "write the assignment in full, as in `S = S | T`",
    ast.Attribute: "attributes and methods are not in the claims language",
    ast.Lambda: "a lambda can only be an argument of `least`, `greatest` or `graph`",
    ast.Dict: "a dict is not in the claims language; the empty set is `set()`",
    ast.List: "a list is not in the claims language; a set is written `{a, b}`",
    ast.Import: "the only import allowed is `from swigsat.logic import *`",
    ast.ImportFrom: "the only import allowed is `from swigsat.logic import *`",
    ast.Expr: "this line has no effect; did you mean `assert ...` or `assume(...)`?",
    ast.Assert: "`assert` belongs directly in a @claim",
    ast.Return: "a @claim states its conclusion with `assert`, not `return`",
}
_USUAL_WORDS = {
    "parents": "`pa`", "children": "`ch`", "ancestors": "`an`", "descendants": "`de`", "siblings": "`sib`",
    "spouses": "`sib`", "district": "`dis`", "d_separated": "`dsep`", "separated": "`dsep`", "msep": "`dsep`",
    "implies": "`not p or q`", "iff": "`p == q`", "exists": "`any`", "forall": "`all`", "do": "`P(G, Y, do=A)`",
}  # fmt: skip


@dataclass(frozen=True)
class Source:
    """Text in the claims language, and where it came from."""

    text: str
    name: str
    origins: Sequence[tuple[str, int, int]] = ()  # file, line and lost indent, for text gathered from several places

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def error_at(self, line: int, column: int, message: str) -> InputError:
        name, line, indent = self.origins[line - 1] if 0 < line <= len(self.origins) else (self.name, line, 0)
        return InputError(f"{name}:{line}:{column + indent}: {message}")

    def error(self, node: ast.expr | ast.stmt | ast.arg | ast.keyword | ast.alias, message: str) -> InputError:
        before = self.lines[node.lineno - 1].encode()[: node.col_offset]  # the parser counts bytes
        return self.error_at(node.lineno, len(before.decode(errors="ignore")) + 1, message)

    def parse(self) -> ast.Module:
        if len(self.text) > MAX_SOURCE_BYTES:
            raise InputError(f"{self.name}: longer than the limit of {MAX_SOURCE_BYTES:,} characters")
        for character, name in (("\0", "null character"), ("\r", "carriage return")):
            if character in self.text:
                raise self.error_at(self.text.count("\n", 0, self.text.index(character)) + 1, 1, f"a stray {name}")
        try:
            with warnings.catch_warnings(action="ignore"):  # LaTeX in a docstring has "invalid" escapes
                return ast.parse(self.text)
        except SyntaxError as error:
            raise self.error_at(error.lineno or 1, error.offset or 1, error.msg) from None
        except (RecursionError, MemoryError):
            raise InputError(f"{self.name}: an expression is nested more than {MAX_NESTING} deep") from None


@dataclass(frozen=True, eq=False)
class Definition:
    """A top-level `def`."""

    node: ast.FunctionDef
    source: Source
    topic: str | None = None  # the file in encodings/ that holds it; None for a user's own

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def is_claim(self) -> bool:
        return bool(self.node.decorator_list)

    @property
    def is_primitive(self) -> bool:
        return self.topic == "primitives"

    @property
    def doc(self) -> str:
        return ast.get_docstring(self.node) or ""

    @property
    def text(self) -> str:
        first = min([self.node.lineno, *(decorator.lineno for decorator in self.node.decorator_list)])
        return "\n".join(self.source.lines[first - 1 : self.node.end_lineno]) + "\n"

    def names_used(self) -> list[str]:
        return [node.id for node in ast.walk(self.node) if isinstance(node, ast.Name)]


def statements(function: ast.FunctionDef | ast.Module) -> Iterator[ast.stmt]:
    """The statements, without docstrings."""
    for statement in function.body:
        match statement:
            case ast.Expr(ast.Constant(str())):
                pass
            case _:
                yield statement


def assumed(statement: ast.stmt) -> ast.expr | None:
    """The condition of an `assume` line."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("assume"), [condition], [])):
            return condition
    return None


def annotation(parameter: ast.arg) -> str | None:
    return parameter.annotation.id if isinstance(parameter.annotation, ast.Name) else None


def parse(source: Source, standard: Collection[str]) -> dict[str, Definition]:
    """The definitions of a claims file. `standard` holds the names that need no definition."""
    definitions: dict[str, Definition] = {}
    for statement in statements(source.parse()):
        match statement:
            case ast.ImportFrom("swigsat.logic", names, 0) if not any(alias.asname for alias in names):
                pass
            case ast.FunctionDef(name) if name in definitions:
                first = definitions[name].node.lineno
                raise source.error(statement, f"{name!r} is already defined on line {first}")
            case ast.FunctionDef(name):
                definitions[name] = Definition(statement, source)
            case ast.Import() | ast.ImportFrom():
                raise source.error(statement, _ADVICE[type(statement)])
            case _:
                raise source.error(statement, "the top level of a claims file holds only `def`s")
    scope = _Scope(source, frozenset([*standard, *BUILTINS, *MODEL_CONSTANTS, *definitions]))
    for definition in definitions.values():
        scope.function(definition.node, top_level=True)
    return definitions


@dataclass
class _Scope:
    """Walks a function with the names that are visible at each point."""

    source: Source
    global_names: frozenset[str]
    local_names: set[str] = field(default_factory=set)
    depth: int = 0

    def inner(self, names: Iterable[str] = ()) -> "_Scope":
        return _Scope(self.source, self.global_names, {*self.local_names, *names}, self.depth)

    def refusal(self, node: ast.expr | ast.stmt) -> InputError:
        written = (ast.get_source_segment(self.source.text, node) or "this").split("\n")[0][:40]
        return self.source.error(node, _ADVICE.get(type(node), f"`{written}` is not in the claims language"))

    def bind(self, name: str, node: ast.expr | ast.stmt | ast.arg) -> str:
        if name in ("assume", "claim", *MODEL_CONSTANTS):
            raise self.source.error(node, f"the name {name!r} is reserved")
        return name

    def parameters(self, owner: ast.FunctionDef | ast.Lambda) -> list[str]:
        arguments = owner.args
        if arguments.posonlyargs or arguments.vararg or arguments.kwonlyargs or arguments.kwarg or arguments.defaults:
            raise self.source.error(owner, "parameters must be plain names, with no defaults, `*` or `/`")
        names: list[str] = []
        for parameter in arguments.args:
            if parameter.arg in names:
                raise self.source.error(parameter, f"there are two parameters named {parameter.arg!r}")
            self.type_name(parameter.annotation)
            names.append(self.bind(parameter.arg, parameter))
        return names

    def type_name(self, node: ast.expr | None) -> None:
        if node and not isinstance(node, ast.Name):
            raise self.source.error(node, "a type is one of Dag, Admg, Vertex, Set and Order")
        if isinstance(node, ast.Name) and node.id not in TYPES:
            raise self.source.error(node, f"unknown type {node.id!r}{nearest(node.id, TYPES)}")

    def function(self, node: ast.FunctionDef, top_level: bool) -> None:
        self.bind(node.name, node)
        for position, decorator in enumerate(node.decorator_list):
            if position or not (top_level and isinstance(decorator, ast.Name) and decorator.id == "claim"):
                raise self.source.error(decorator, "the only decorator is @claim, once, on a top-level def")
        self.type_name(node.returns)
        is_claim, scope, body = bool(node.decorator_list), self.inner(self.parameters(node)), list(statements(node))
        for statement in body:
            scope.statement(statement, is_claim, is_last=statement is body[-1])
        if is_claim and not any(isinstance(statement, ast.Assert) for statement in body):
            raise self.source.error(node, f"the claim {node.name!r} has no `assert`")
        if not is_claim and not (body and isinstance(body[-1], ast.Return)):
            raise self.source.error(node, f"{node.name!r} must end with `return`")

    def statement(self, node: ast.stmt, in_claim: bool, is_last: bool) -> None:
        match node:
            case ast.Assign(targets, value):
                self.expression(value)
                self.local_names.update(name for target in targets for name in self.targets(target))
            case ast.FunctionDef(name):
                self.local_names.add(name)
                self.function(node, top_level=False)
            case ast.Return(value) if not in_claim:
                if value is None or not is_last:
                    raise self.source.error(node, "`return` needs a value and must come last")
                self.expression(value)
            case ast.Assert(test, None | ast.Constant(str())) if in_claim:
                self.expression(test)
            case ast.Assert(_, ast.expr() as message) if in_claim:
                raise self.source.error(message, "join the conditions of an `assert` with `and`, not a comma")
            case ast.Expr(ast.Call(ast.Name("assume"))):
                if not in_claim or not (condition := assumed(node)):
                    raise self.source.error(node, "`assume` takes one condition and belongs directly in a @claim")
                self.expression(condition)
            case ast.Expr(ast.Call(ast.Name(name))) if name not in self.global_names | self.local_names:
                raise self.source.error(node, f"unknown name {name!r}{nearest(name, ['assume', 'assert'])}")
            case _:
                raise self.refusal(node)

    def targets(self, node: ast.expr) -> list[str]:
        if isinstance(node, ast.Tuple):
            return [name for element in node.elts for name in self.targets(element)]
        if not isinstance(node, ast.Name):
            raise self.refusal(node)
        return [self.bind(node.id, node)]

    def expression(self, node: ast.expr) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.source.error(node, f"this expression is nested more than {MAX_NESTING} deep")
        for child in self.children(node):
            self.expression(child)
        self.depth -= 1

    def children(self, node: ast.expr) -> Sequence[ast.expr]:
        """Check the node itself, and return the parts that remain to be checked in this scope."""
        match node:
            case ast.Name(name):
                if name not in self.local_names and name not in self.global_names:
                    suggestion = nearest(name, self.global_names | self.local_names)
                    suggestion = f"; write {_USUAL_WORDS[name]}" if name in _USUAL_WORDS else suggestion
                    raise self.source.error(node, f"unknown name {name!r}{suggestion}")
                return []
            case ast.Constant(int()):
                return []
            case ast.BinOp(left, op, right) if isinstance(op, _OPERATORS):
                return [left, right]
            case ast.UnaryOp(ast.Not(), operand):
                return [operand]
            case ast.Compare(left, ops, rest) if not any(isinstance(op, ast.Is | ast.IsNot) for op in ops):
                return [left, *rest]
            case ast.BoolOp(_, parts) | ast.Set(parts) | ast.Tuple(parts):
                return parts
            case ast.IfExp(test, body, orelse):
                return [test, body, orelse]
            case ast.Call(ast.Name(name) as callee, args, keywords) if all(keyword.arg for keyword in keywords):
                given = [*args, *(keyword.value for keyword in keywords)]
                lambdas = [a for a in given if isinstance(a, ast.Lambda) and name in ("least", "greatest", "graph")]
                for function in lambdas:
                    self.inner(self.parameters(function)).expression(function.body)
                return [callee, *(argument for argument in given if argument not in lambdas)]
            case ast.Call(ast.Attribute() as callee):
                raise self.refusal(callee)
        if not isinstance(node, COMPREHENSIONS) or any(loop.is_async for loop in node.generators):
            raise self.refusal(node)
        scope = self.inner()
        for loop in node.generators:
            scope.expression(loop.iter)
            if not isinstance(loop.target, ast.Name):
                raise self.source.error(loop.target, "a comprehension binds one name at a time")
            scope.local_names.update(self.targets(loop.target))
            for condition in loop.ifs:
                scope.expression(condition)
        scope.expression(node.elt)
        return []


def reachable_from(start: Iterable[str], definitions: Mapping[str, Definition]) -> list[Definition]:
    """The definitions that these names refer to, directly or not, in the order of `definitions`."""
    found: set[str] = set()
    pending = list(start)
    while pending:
        name = pending.pop()
        if name in definitions and name not in found:
            found.add(name)
            pending += definitions[name].names_used()
    return [definition for name, definition in definitions.items() if name in found]
