"""Read equations between formulas as people write them, and as `as_text` does."""

import json
import re
from collections.abc import Callable
from typing import NoReturn, TypeVar

from swigsat.common.budget import check_time
from swigsat.common.errors import InputError, nearest
from swigsat.common.formulas import ONE, Formula, Identity, P, Ratio, Sum, Variable, Variables, product
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import ancestors, listed, parents

MAX_DEPTH = 50
MAX_LENGTH = 2_000_000
_TOKEN = re.compile(r'#.*|"(?:[^"\\]|\\.)*"|[∑\\]?[\w.]+|\S')
_SUM = re.compile(r"(?:Σ|∑|\\?sum|Sum)_(.*)")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_T = TypeVar("_T")


class _Reader:
    def __init__(self, G: Graph, line: str, place: str) -> None:
        self.G, self.place, self.at, self.depth = G, place, 0, 0
        self.tokens = [(m[0], m.start()) for m in _TOKEN.finditer(line) if m[0][0] != "#"] + [("", len(line))]

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)][0]

    def take(self, *wanted: str) -> bool:
        found = self.peek() in wanted
        self.at += found
        return found

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        raise InputError(f"{self.place}, column {self.tokens[self.at if at is None else at][1] + 1}: {message}")

    def expected(self, what: str) -> NoReturn:
        self.fail(f"expected {what}, but {f'found {self.peek()!r}' if self.peek() else 'the line ends'}")

    def expect(self, wanted: str) -> None:
        if not self.take(wanted):
            self.expected(repr(wanted))

    def several(self, read: Callable[[], _T]) -> list[_T]:
        found = [read()]
        while self.take(","):
            found.append(read())
        return found

    def primed_name(self) -> Variable:
        name = self.peek()
        if not re.match(r'\w|\.|".', name):
            self.expected("a vertex")
        try:
            name = json.loads(name) if name[0] == '"' else name
        except ValueError:
            self.fail(f"{name} has a bad escape")
        fits = [name] if name in self.G.vertices else [v for v in self.G.vertices if v.lower() == name]
        if len(fits) != 1:
            self.fail(f"the graph has no observed vertex {name!r}{nearest(name, self.G.vertices)}")
        self.at, copy = self.at + 1, 0
        while self.take("'", "′"):
            copy += 1
        return Variable(fits[0], copy)

    def variable(self) -> Variable:
        """A, a, A' or A=a'."""
        start, variable = self.at, self.primed_name()
        if not self.take("="):
            return variable
        if self.peek().isdigit() and self.peek() not in self.G.vertices:
            self.fail("an equation is checked at all values, so write a value as a or a', not as a number")
        value = self.primed_name()
        if variable.copy or value.vertex != variable.vertex:
            self.fail(f"a value of {variable.vertex} is written with its own name, in either case", start)
        return value

    def setting(self) -> Variables:
        self.expect("(")
        found = self.several(self.variable)
        self.expect(")")
        return frozenset(found)

    def event(self, do: set[Variable], labels: list[tuple[Variable, Variables]]) -> Variables:
        def item() -> Variable | None:
            if self.peek() == "do" and self.peek(1) == "(":
                self.at += 1
                do.update(self.setting())
                return None
            variable, label = self.variable(), self.setting() if self.peek() == "(" else frozenset()
            if label and self.peek() == "=":  # M(a)=m'
                self.at += 1
                if (value := self.primed_name()).vertex != variable.vertex:
                    self.fail(f"a value of {variable.vertex} is written with its own name", self.at - 1)
                variable = value
            labels.append((variable, label))
            return variable

        return frozenset(filter(None, self.several(item)))

    def term(self) -> P:
        start, world = self.at - 1, {"do": set[Variable](), "fix": set[Variable]()}
        labels: list[tuple[Variable, Variables]] = []
        if self.take("["):
            while not self.take("]"):
                word = self.peek()
                if not self.take(*world):
                    self.expected("'do', 'fix' or ']'")
                world[word].update(self.several(self.variable))
                self.take(";")
        self.expect("(")
        outcome = self.event(world["do"], labels)
        given = self.event(world["do"], labels) if self.take("|") else frozenset()
        self.expect(")")
        do = frozenset(world["do"].union(*(label for _, label in labels)))
        for word, group in (("set", do), ("fixed", world["fix"])):
            if len({v.vertex for v in group}) < len(group):
                self.fail(f"a vertex is {word} to two values in one term", start)
        if not outcome:
            self.fail("the term has no outcome", start)
        for variable, label in labels if do != world["do"] else []:
            above = ancestors(self.G, {variable.vertex}, self.G.vertices - {v.vertex for v in do})
            if lacking := {v.vertex for v in do - label - world["do"]} & parents(self.G, above):
                self.fail(f"the term mixes worlds: it sets {listed(lacking)}, but not for {variable}", start)
        return P(outcome, given, do, frozenset(world["fix"]))

    def factor(self) -> Formula:
        check_time()
        token = self.peek()
        if self.take("p", "P", "Pr"):
            return self.term()
        if self.take("1"):
            return ONE
        summing = _SUM.fullmatch(token)
        if token not in _CLOSING and not summing:
            self.expected("a probability, a sum or a bracket")
        if summing and summing[1]:  # sum_m is one word, as is a vertex called sum_score
            self.tokens[self.at] = summing[1], self.tokens[self.at][1]
        else:
            self.at += 1
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.fail(f"sums and brackets are nested past the limit of {MAX_DEPTH}")
        if token in _CLOSING:
            result = self.formula()
            self.expect(_CLOSING[token])
        else:
            braced = self.take("{")
            over = self.several(self.primed_name) if braced else [self.primed_name()]
            if braced:
                self.expect("}")
            result = Sum(frozenset(over), self.factors())
            if self.peek() == "/":
                self.fail("use brackets to show whether the division is inside the sum")
        self.depth -= 1
        return result

    def factors(self) -> Formula:
        found = [self.factor()]
        while self.take("*", "×", "·") or self.peek() not in ("", "=", "/", *_CLOSING.values()):
            found.append(self.factor())
        return product(found)

    def formula(self) -> Formula:
        top = self.factors()
        if not self.take("/"):
            return top
        ratio = Ratio(top, self.factor())
        if self.peek() not in ("", "=", *_CLOSING.values()):
            self.fail("use brackets to show where the denominator ends")
        return ratio


def read_equations(G: Graph, text: str, source: str) -> list[Identity]:
    """One for each `=`. A line that starts with `=` goes on from the line before, and `#` starts a comment."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"{source}: longer than the limit of {MAX_LENGTH:,} characters")
    equations: list[Identity] = []
    left, alone = None, ""
    for number, line in enumerate(text.split("\n"), 1):
        reader = _Reader(G, line, f"{source}, line {number}")
        if reader.peek() and (reader.peek() != "=" or left is None):
            if alone:
                break
            left, alone = reader.formula(), reader.place
        while left is not None and reader.take("="):
            equations.append(Identity(left, reader.formula()))
            left, alone = equations[-1].right, ""
        if reader.peek():
            reader.expected("'='")
    if alone or not equations:
        raise InputError(f"{alone or source}: expected an equation, such as p(Y | do(A)) = p(Y | A)")
    return equations
