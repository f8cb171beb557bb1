"""What `check` returns, and how it reads as text and as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from swigsat.common.errors import InputError
from swigsat.common.examples import Example, Mechanism, MixedGraph, vertices_text
from swigsat.common.points import describe_state_spaces
from swigsat.common.verdicts import EXIT_STATUS, Verdict
from swigsat.counterfactuals.explain import dependence_lines
from swigsat.kernel.worlds import Dag
from swigsat.reference.separation import Path as OpenPath

if TYPE_CHECKING:
    from swigsat.drawing.picture import Picture

_SMALLEST = {
    "proved": "no smaller graph is one",
    "tested": "no smaller graph was one when tested at random exact points",
    "unknown": "it is not known to be the smallest",
}
_ON_ONE_GRAPH = {
    "proved": "on this one graph, it holds for all values of its other parameters",
    "tested": "on this one graph, it held for all values of its other parameters, at random exact points for {spaces}",
    "refuted": "it fails on this graph",
    "vacuous": "on this graph, no values of its other parameters meet the assumptions",
}


@dataclass(frozen=True)
class Result:
    """The verdict on one claim. It is true when the claim held: `proved`, `bounded` or `tested`."""

    claim: str
    verdict: Verdict
    n: int | None = None  # the counterexample's size, or the largest size finished; None when proved
    counterexample: Example | None = None
    smallest: Literal["proved", "tested", "unknown"] | None = None  # that no counterexample has fewer vertices
    failed: str = ""  # the `assert` that the counterexample breaks
    open_path: OpenPath | None = None  # a path that is why, if that asserts a separation
    candidate: Example | None = None  # for `unknown`: what may be a counterexample, but could not be confirmed
    reason: str = ""  # for `unknown`
    notes: tuple[str, ...] = ()
    certificate: Path | None = None
    only_on: MixedGraph | None = None  # the one graph that was tried, if one was given
    doc: str = ""
    text: str = ""  # of the claim and its helpers
    parameters: Mapping[str, str] = field(default_factory=dict)  # "vertex", "set" or "order", by name

    def __bool__(self) -> bool:
        return EXIT_STATUS[self.verdict] == 0

    def noting(self, note: str) -> "Result":
        return replace(self, notes=(*self.notes, note))

    @property
    def meaning(self) -> str:
        """The verdict in plain words."""
        size = vertices_text(self.n)
        if self.only_on:
            spaces = describe_state_spaces(len(self.only_on.vertices), smallest=len(self.only_on.vertices))
            return _ON_ONE_GRAPH.get(self.verdict, self.reason).replace("{spaces}", spaces)
        match self.verdict:
            case "proved":
                return "it holds for graphs of every size"
            case "bounded":
                return f"no counterexample has {size} or fewer"
            case "tested":
                spaces = describe_state_spaces(self.n or 0)
                return f"it held at random exact points on every graph with {size} or fewer, for {spaces}"
            case "refuted":
                return f"there is a counterexample with {size}, and {_SMALLEST[self.smallest or 'unknown']}"
            case "vacuous":
                return f"no graph with {size} or fewer meets the assumptions"
        return f"{self.reason}; " + (
            f"no counterexample was found with {size} or fewer" if self.n else "no size was finished"
        )

    @property
    def path_given(self) -> str:
        given = sorted(map(str, self.open_path.given)) if self.open_path else []
        return f" given {', '.join(given)}" if given else ""

    def picture(self) -> "Picture":
        """The counterexample, or the candidate, to `save` as SVG or TikZ."""
        from swigsat.drawing.examples import draw_example

        if not (example := self.counterexample or self.candidate):
            raise InputError(f"there is no counterexample to draw: {self.claim} is {self.verdict}")
        path, orders = self.open_path, [name for name, sort in self.parameters.items() if sort == "order"]
        return draw_example(example, path.words if path else (), set(map(str, path.given)) if path else (), orders)

    def _repr_html_(self) -> str:
        from swigsat.claims.report import section

        return section(self)

    def as_json(self) -> dict[str, Any]:
        fields = {key: value for key, value in vars(self).items() if value or key in ("n", "counterexample")}
        fields = {key: value for key, value in fields.items() if key not in ("doc", "text", "parameters")}
        fields |= {"open_path": str(self.open_path)} if self.open_path else {}
        encoded: dict[str, Any] = msgspec.to_builtins({**fields, "meaning": self.meaning}, enc_hook=str)
        return encoded

    def __str__(self) -> str:
        lines = []
        if example := self.counterexample or self.candidate:
            lines += example_lines(example, self.parameters)
        lines += [f"fails: {self.failed}"] if self.failed else []
        lines += [f"open path{self.path_given}: {self.open_path}"] if self.open_path else []
        lines += numbers(example) + populations(example) if example else []
        lines += [*self.notes, *([f"certificate: {self.certificate}"] if self.certificate else [])]
        return "\n  ".join([f"{self.claim}: {self.verdict}: {self.meaning}", *lines])

    __repr__ = __str__


def binding_texts(example: Example, parameters: Mapping[str, str]) -> list[str]:
    """A vertex that is named after its parameter needs no mention."""
    forms = {"vertex": "{}", "set": "{{{}}}", "order": "({})"}
    return [
        f"{name} = {forms[parameters[name]].format(', '.join(members))}"
        for name, members in example.bindings.items()
        if parameters[name] != "vertex" or members != [name]
    ]


def example_lines(example: Example, parameters: Mapping[str, str]) -> list[str]:
    values = binding_texts(example, parameters)
    return [f"graph: {example.graph}", *([f"with: {'; '.join(values)}"] if values else [])]


def table_rows(name: str, model: dict[str, Mechanism]) -> list[tuple[str, str]]:
    """Each probability of a variable, written out, and its value. Those of state 0 follow from the others."""
    parents, table = model[name].parents, model[name].table
    if all(row == table[0] for row in table):
        parents, table = [], table[:1]
    settings = product(*(range(len(model[parent].table[0])) for parent in parents))
    conditions = [", ".join(map("{}={}".format, parents, setting)) for setting in settings]
    return [
        (f"p({name}={state}{' | ' * bool(condition)}{condition})", row[state])
        for condition, row in zip(conditions, table, strict=True)
        for state in range(1, len(row))
    ]


def populations(example: Example) -> list[str]:
    lines = []
    for dependence in example.dependences:
        lines.append(f"not implied: {dependence.statement}")
        lines += [f"  {line}" for line in dependence_lines(Dag.of(example.graph), dependence)]
    return lines


def numbers(example: Example) -> list[str]:
    if not example.model:
        return []
    hidden = [f"{cause} is behind {u} <-> {v}" for cause, (u, v) in example.graph.hidden_causes().items()]
    lines = [f"model{' (' + '; '.join(hidden) + ')' if hidden else ''}:"]
    lines += [f"  {event} = {value}" for name in example.model for event, value in table_rows(name, example.model)]
    for difference in example.differences:
        left, _, right = difference.identity.partition(" = ")
        lines.append(f"at {', '.join(f'{name}={value}' for name, value in difference.at.items()) or 'all values'}:")
        lines += [f"  {left} = {difference.left}", f"  {right} = {difference.right}"]
    return lines
