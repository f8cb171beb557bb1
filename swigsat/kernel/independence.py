"""Read a statement such as `Y(X0=0, X1=x) _||_ X1 | Z, X0=0`.

statement   items ⊥ items [ | items ]          items      item, item, …   perhaps in { }
item        term [ = value ]                   term       vertex [ ( setting, setting, … ) ]
setting     vertex = value, a symbol, a term   value      a number, a symbol, or a term of the same vertex
"""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple, TypeVar

from swigsat.common.counterfactuals import PRIMES, Counterfactual, Independence, Item, Value, quoted
from swigsat.common.errors import InputError, nearest

MAX_LENGTH = 100_000
MAX_NESTING = 20
T = TypeVar("T")

_TOKEN = re.compile(
    rf"""\s*(?:(?P<sign>_\|\|_|⊥⊥?|⫫)|(?P<word>(?:(?!_\|\|_)[\w.])+[{PRIMES}]*)|"(?P<quoted>(?:[^"\\]|\\.)*)"|(?P<mark>\S))""",
    re.DOTALL,
)


class _Token(NamedTuple):
    kind: str  # "word", "quoted", "sign", "end", or the punctuation mark itself
    text: str
    start: int


class _Reader:
    def __init__(self, text: str, vertices: Collection[str]) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"a statement is longer than the limit of {MAX_LENGTH:,} characters")
        self.text, self.vertices = text, vertices
        self.tokens = [_Token("end", "", len(text))]
        for match in reversed(list(_TOKEN.finditer(text.rstrip()))):
            kind = str(match.lastgroup)
            found = re.sub(r'\\(["\\])', r"\1", match[kind]) if kind == "quoted" else match[kind]
            self.tokens.append(_Token(found if kind == "mark" else kind, found, match.start(kind)))

    @property
    def ahead(self) -> _Token:
        return self.tokens[-1]

    def error(self, token: _Token, message: str) -> InputError:
        shown = self.text if len(self.text) <= 120 else f"…{self.text[max(0, token.start - 40) :][:80]}…"
        return InputError(f"in {shown!r}, column {token.start + 1}: {message}")

    def skip(self, kind: str) -> bool:
        return self.ahead.kind == kind and bool(self.tokens.pop())

    def take(self, wanted: str, *kinds: str) -> _Token:
        token = self.ahead
        if token.kind not in kinds:
            found = "the end" if token.kind == "end" else repr(token.text)
            raise self.error(token, f"expected {wanted}, not {found}")
        return self.tokens.pop()

    def several(self, read: Callable[[], T]) -> tuple[T, ...]:
        found = [read()]
        while self.skip(","):
            found.append(read())
        return tuple(found)

    def name(self, wanted: str) -> _Token:
        return self.take(wanted, "word", "quoted")

    def vertex(self, token: _Token) -> str:
        if token.text not in self.vertices:
            hint = nearest(token.text, self.vertices)
            if any(v.startswith(token.text) and quoted(v) != v for v in self.vertices):
                hint += " Odd names go in double quotes." if hint else "; odd names go in double quotes"
            raise self.error(token, f"the graph has no vertex {token.text!r}{hint}")
        return token.text

    def items(self) -> tuple[Item, ...]:
        if not self.skip("{"):
            return self.several(self.item)
        found = () if self.ahead.kind == "}" else self.several(self.item)
        self.take("`,` or `}`", "}")
        return found

    def item(self) -> Item:
        term = self.term(self.name("a vertex"), 0)
        return Item(term, self.value(term.vertex, 0, natural=bool(term.settings)) if self.skip("=") else None)

    def term(self, token: _Token, depth: int) -> Counterfactual:
        vertex = self.vertex(token)
        if not self.skip("("):
            return Counterfactual(vertex)
        if depth >= MAX_NESTING:
            raise self.error(token, f"counterfactuals are nested past the limit of {MAX_NESTING}")
        settings = () if self.ahead.kind == ")" else self.several(lambda: self.setting(depth + 1))
        self.take("`,` or `)`", ")")
        if len(dict(settings)) < len(settings):
            raise self.error(token, f"this counterfactual of {vertex} sets one vertex twice")
        return Counterfactual(vertex, settings)

    def setting(self, depth: int) -> tuple[str, Value | Counterfactual]:
        token = self.name("a setting such as A=0")
        if self.skip("="):
            return self.vertex(token), self.value(token.text, depth, natural=True)
        if self.ahead.kind == "(":
            return token.text, self.term(token, depth)
        fits = sorted(v for v in self.vertices if _fits(token.text, v))
        if len(fits) != 1 or not _is_symbol(token) or (token.text == fits[0] and not token.text.islower()):
            several = f"{token.text!r} fits each of {', '.join(fits)}; " if len(fits) > 1 else ""
            example = f"{quoted(fits[0])}=0 or {quoted(fits[0])}=x" if fits else "A=0 or A=a"
            raise self.error(token, f"{several}write the vertex that is set and its value, as in {example}")
        return fits[0], Value(token.text)

    def value(self, vertex: str, depth: int, natural: bool) -> Value | Counterfactual:
        """`natural` is whether the vertex's bare name could sensibly mean its natural value here."""
        token = self.name("a number from 0, a symbol or a counterfactual")
        if token.kind == "word" and self.ahead.kind != "(":
            if re.fullmatch(r"[0-9]{1,9}", token.text):
                return Value(int(token.text))
            if not _is_symbol(token):
                raise self.error(token, f"a value is a whole number from 0 with at most 9 digits, not {token.text}")
            if token.text == vertex and vertex.islower() and natural:
                readings = f"write {vertex}() for the natural value, or another name for a symbol"
                raise self.error(token, f"{vertex!r} could be the vertex or a symbol; {readings}")
            if token.text not in self.vertices or (token.text.islower() and _fits(token.text, vertex)):
                return Value(token.text)
        if token.text != vertex:
            raise self.error(token, f"{vertex} can equal a number, a symbol or a counterfactual of {vertex} only")
        return self.term(token, depth)


def _fits(symbol: str, vertex: str) -> bool:
    return symbol.rstrip(PRIMES).lower() == vertex.lower()


def _is_symbol(token: _Token) -> bool:
    return token.kind == "word" and (token.text[0].isalpha() or token.text[0] == "_")


def read_statement(text: str, vertices: Collection[str]) -> Independence:
    reader = _Reader(text, vertices)
    left = reader.items()
    reader.take("`,` or `_||_`", "sign")
    right = reader.items()
    given = reader.items() if reader.skip("|") and reader.ahead.kind != "end" else ()
    reader.take("`,` or the end" if given else "`,`, `|` or the end", "end")
    return Independence(left, right, given)


def read_counterfactual(text: str, vertices: Collection[str]) -> Counterfactual:
    reader = _Reader(text, vertices)
    term = reader.term(reader.name("a vertex"), 0)
    reader.take("the end", "end")
    return term
