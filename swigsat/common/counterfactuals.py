"""Statements of independence between counterfactuals, and the models that break them, as plain data."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated, Literal, NamedTuple

import msgspec

from swigsat.common.records import FractionText, Record

ModelName = Literal["ffrcistg", "npsem-ie"]
MODEL_TITLES: dict[ModelName, str] = {"ffrcistg": "FFRCISTG", "npsem-ie": "NPSEM-IE"}
MODEL_CONSTANTS: dict[str, ModelName] = {"FFRCISTG": "ffrcistg", "NPSEM_IE": "npsem-ie"}  # as claims write them
PRIMES = "'′*"
State = Annotated[int, msgspec.Meta(ge=0)]


def quoted(name: str) -> str:
    """A vertex's name as a statement must write it."""
    return name if re.fullmatch(r"[^\W\d][\w.]*", name) else '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'


class Value(NamedTuple):
    """A state's number, or a symbol, which stands for each state in turn."""

    name: int | str

    def __str__(self) -> str:
        return str(self.name)


class Counterfactual(NamedTuple):
    """The value that a vertex would take if others were set. A setting of the vertex itself changes nothing."""

    vertex: str
    settings: tuple[tuple[str, "Value | Counterfactual"], ...] = ()

    def __str__(self) -> str:
        def is_short(v: str, value: object) -> bool:
            return isinstance(value, Value) and str(value).rstrip(PRIMES) == quoted(v)

        parts = [str(value) if is_short(v, value) else f"{quoted(v)}={value}" for v, value in self.settings]
        return quoted(self.vertex) + (f"({', '.join(parts)})" if parts else "")


class Item(NamedTuple):
    """A counterfactual at each of its values, or the event that it equals `value`."""

    term: Counterfactual
    value: Value | Counterfactual | None = None

    def __str__(self) -> str:
        return str(self.term) if self.value is None else f"{self.term}={self.value}"


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


class Independence(NamedTuple):
    """P(left, right, given) P(given) = P(left, given) P(right, given), at all values of the items and symbols."""

    left: tuple[Item, ...]
    right: tuple[Item, ...]
    given: tuple[Item, ...] = ()

    def parts(self) -> list[Value | Counterfactual]:
        """Every counterfactual and value in it, nested ones included."""
        found = [part for side in self for item in side for part in item if part is not None]
        for part in found:
            found += [value for _, value in part.settings] if isinstance(part, Counterfactual) else []
        return found

    def __str__(self) -> str:
        sides = " _||_ ".join(listed(side) or "{}" for side in (self.left, self.right))
        return f"{sides} | {listed(self.given)}" if self.given else sides


class Implication(NamedTuple):
    """That a model implies an independence: what `independent` says in a claim."""

    model: ModelName
    statement: Independence

    @staticmethod
    def of(model: ModelName, *sides: Iterable[tuple[str, Collection[str], Collection[str]]]) -> "Implication":
        """Each side lists vertices, with those that are set to their first value and to their second."""

        def item(vertex: str, first: Collection[str], second: Collection[str]) -> Item:
            values = ((v, Value(quoted(v) + "'" * (v not in first))) for v in sorted({*first, *second}))
            return Item(Counterfactual(vertex, tuple(values)))

        left, right, given = (tuple(sorted({item(*entry) for entry in side}, key=str)) for side in sides)
        return Implication(model, Independence(left, right, given))

    def __str__(self) -> str:
        return f"{self.statement} under {MODEL_TITLES[self.model]}"


class Unit(Record):
    """A kind of individual: for each vertex, its response to each setting of its parents, the last one fastest."""

    p: FractionText
    responses: dict[str, list[State]]


class ResponseModel(Record, omit_defaults=True):
    """A joint distribution of all counterfactuals, hidden causes included.

    It has either `units`, or `factors`: independent lists of units, each for some of the vertices. A vertex that
    is in no factor always responds with 0.
    """

    parents: dict[str, list[str]]
    states: dict[str, int]
    units: list[Unit] = msgspec.field(default_factory=list)
    factors: list[list[Unit]] = msgspec.field(default_factory=list)


class Breach(Record):
    """Values at which an independence fails: given the event `given`, `both` is not `left` times `right`."""

    symbols: dict[str, State]
    events: tuple[str, str, str]  # left, right and given
    both: FractionText
    left: FractionText
    right: FractionText


class Dependence(Record):
    """A model that breaks one statement."""

    statement: str
    model: ResponseModel
    breach: Breach
