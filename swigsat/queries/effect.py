"""The effect that a question is about, and lists of vertices as users write them and read them."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from swigsat.common.budget import checked_timeout, time_limit
from swigsat.common.errors import InputError
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.graphs.model import CausalGraph, split_names

Names = str | Iterable[str]
DEFAULT_LIMIT = 100


@dataclass(frozen=True)
class Effect:
    graph: CausalGraph
    treatments: tuple[str, ...]
    outcomes: tuple[str, ...]

    @staticmethod
    def read(source: GraphLike, do: Names | None, outcome: Names | None) -> "Effect":
        graph = load_graph(source)
        effect = Effect(graph, graph.marked("exposure", do), graph.marked("outcome", outcome))
        for v in (*effect.treatments, *effect.outcomes):
            if v in effect.treatments and v in effect.outcomes:
                raise InputError(f"{v} is both a treatment and an outcome")
            if v in graph.latent:
                role = "a treatment" if v in effect.treatments else "an outcome"
                raise InputError(f"{v} is marked latent, but {role} must be measured")
        return effect

    def listed(self, names: Names, what: str) -> list[str]:
        """The vertices named, in order."""
        found = split_names(names, self.graph.reference.vertices)
        if len(self.graph.known(found)) < len(found):
            raise InputError(f"{what} names {next(v for v in found if found.count(v) > 1)} twice")
        return found

    def ordering(self, names: Names) -> list[str]:
        """An ordering to check. Outcomes that it does not name come last."""
        listed = self.listed(names, "the ordering")
        return listed + [y for y in self.outcomes if y not in listed]

    def ignored_marks(self) -> tuple[str, ...]:
        """Notes for the questions that take no account of the marks `adjusted` and `selected`."""
        note = f"marked adjusted, which binds only `adjust`: {', '.join(self.graph.adjusted)}"
        return ((note,) if self.graph.adjusted else ()) + self.graph.selection_notes

    def __str__(self) -> str:
        return f"the effect of {', '.join(self.treatments)} on {', '.join(self.outcomes)}"


def braced(names: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, names)) + "}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def checked_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    return limit


def within(timeout: float | None) -> AbstractContextManager[None]:
    return time_limit(checked_timeout(timeout))


def report(heading: str, *lines: str) -> str:
    return "\n  ".join([heading, *filter(None, lines)])
