"""The effect that a question is about, and lists of vertices as users write them and read them."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from swigsat.common.budget import time_limit
from swigsat.common.errors import InputError
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.graphs.model import CausalGraph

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
        adjusted, selected = (", ".join(names) for names in (self.graph.adjusted, self.graph.selected))
        notes = (
            adjusted and f"marked adjusted, which binds only `adjust`: {adjusted}",
            selected and f"marked selected, which is ignored, so this is about data from everyone: {selected}",
        )
        return tuple(filter(None, notes))

    def __str__(self) -> str:
        return f"the effect of {', '.join(self.treatments)} on {', '.join(self.outcomes)}"


def split_names(names: Names, known: Collection[str]) -> list[str]:
    """Commas separate names, except in an item that is itself a known name."""
    items = [names] if isinstance(names, str) else map(str, names)
    return [name for item in items for name in ([item] if item in known else map(str.strip, item.split(","))) if name]


def braced(names: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, names)) + "}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def checked_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    return limit


def within(timeout: float | None) -> AbstractContextManager[None]:
    if timeout is not None and not timeout > 0:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
    return time_limit(timeout)


def report(heading: str, *lines: str) -> str:
    return "\n  ".join([heading, *filter(None, lines)])
