"""Check a user's own table of counterfactuals against a graph, exactly."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from swigsat.common.budget import effort
from swigsat.common.counterfactuals import MODEL_TITLES, ModelName, listed, quoted
from swigsat.common.errors import Exhausted, InputError
from swigsat.common.files import PathLike
from swigsat.counterfactuals import population as checks
from swigsat.counterfactuals.explain import breach_text
from swigsat.counterfactuals.population import OneWorld
from swigsat.counterfactuals.table_file import read_table
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.kernel.independence import read_statement
from swigsat.kernel.worlds import Dag, unfold
from swigsat.reference.responses import Population

MAX_WORLDS = 5000
MAX_EFFORT = 10_000_000
_TITLES = {
    "exclusions": "has no individual effect that the graph lacks",
    "ffrcistg": "is in FFRCISTG for its own graph",
    "npsem_ie": "is in NPSEM-IE for its own graph",
    "factorization": "factorizes for the graph",
    "modularity": "obeys modularity for the graph",
    "positivity_1": "meets positivity condition (I)",
    "positivity_2": "meets positivity condition (II)",
}


@dataclass(frozen=True)
class TableReport:
    """`failures` has, for each property and statement, None if it holds, and otherwise where it first fails.

    The table's own graph is the given one with the `further` edges, which its columns' labels call for.
    """

    further: tuple[tuple[str, str], ...]
    worlds: int  # how many settings of vertices were looked at, the actual world included
    failures: Mapping[str, str | None]
    statements: Mapping[str, str | None]
    warnings: tuple[str, ...]

    def holds(self, name: str) -> bool:
        return self.failures[name] is None

    @property
    def models(self) -> list[ModelName]:
        """The models of the given graph that the table lies in."""
        return [name for name in MODEL_TITLES if self.holds("exclusions") and self.holds(name.replace("-", "_"))]

    def as_json(self) -> dict[str, Any]:
        return {
            "models": self.models,
            "further": self.further,
            "worlds": self.worlds,
            **{name: self.holds(name) for name in self.failures},
            "statements": {text: failure is None for text, failure in self.statements.items()},
            "failures": {name: text for name, text in (*self.failures.items(), *self.statements.items()) if text},
        }

    def __str__(self) -> str:
        inside = " and ".join(MODEL_TITLES[name] for name in self.models) or "neither model"
        further = listed(f"{u} -> {v}" for u, v in self.further)
        lines = [f"for this graph the table lies in {inside}"]
        lines.append(f"its own graph also has {further}" if further else "its own graph is the given one")
        # Without further edges, the exclusions and the positivity conditions say nothing.
        shown = [name for name in _TITLES if further or not name.startswith(("exclusions", "positivity"))]
        for title, failure in [*((_TITLES[name], self.failures[name]) for name in shown), *self.statements.items()]:
            lines.append(f"{title}: {f'no: {failure}' if failure else 'yes'}")
        return "\n  ".join([*lines, f"worlds checked: {self.worlds:,}"])

    __repr__ = __str__


def _settings(population: Population, treatments: Sequence[str] | None) -> Iterator[dict[str, int]]:
    """Each setting of the treatments; by default, of each set of vertices that have children."""
    states, parents = population.states, population.dag.parents
    causes = list(dict.fromkeys(u for group in parents.values() for u in group)) if treatments is None else treatments
    if math.prod(states[v] + (treatments is None) for v in causes) > MAX_WORLDS:
        raise Exhausted(f"there are more than the limit of {MAX_WORLDS:,} worlds to check; name fewer with --do")
    for size in range(1, len(causes) + 1) if treatments is None else [len(causes)]:
        for chosen in combinations(causes, size):
            yield from (dict(zip(chosen, row, strict=True)) for row in product(*(range(states[v]) for v in chosen)))


def _statement_failure(population: Population, text: str) -> str | None:
    statement = read_statement(text, population.dag.parents)
    ranges: dict[str, int] = {}
    for vertex, value in unfold(population.dag, statement).values():
        states = population.states[vertex]
        if isinstance(value.name, str):
            ranges[value.name] = min(states, ranges.get(value.name, states))
        elif value.name >= states:
            raise InputError(f"in {text!r}: the table gives {quoted(vertex)} the states 0 to {states - 1}, not {value}")
    settings = (dict(zip(ranges, row, strict=True)) for row in product(*map(range, ranges.values())))
    return next((breach_text(found) for at in settings if (found := population.breach(statement, at))), None)


def _failures(population: Population, graph: Dag, settings: Sequence[dict[str, int]]) -> dict[str, str | None]:
    effects = listed(f"{u} -> {v}" for u, v in checks.individual_effects(population, graph))
    failures = {"exclusions": f"some unit has the effect {effects}" if effects else None}
    for model in MODEL_TITLES:
        broken = population.outside(model)
        failures[model.replace("-", "_")] = f"it breaks {broken}" if broken else None
    actual = OneWorld(population, {})
    for setting in [{}, *settings]:
        world = OneWorld(population, setting)
        found = {
            "factorization": checks.factorization_failure(world, graph),
            "modularity": checks.modularity_failure(world, actual, graph, population.states),
            **{f"positivity_{n}": checks.positivity_failure(world, actual, graph, population.dag, n) for n in (1, 2)},
        }
        failures |= {name: failures.get(name) or failure for name, failure in found.items()}
    return failures


def check_table(
    graph: GraphLike, path: PathLike, *statements: str, do: str | Iterable[str] | None = None
) -> TableReport:
    """Which of the graph's models a CSV table lies in, and whether it factorizes and obeys modularity.

    Those two are checked in the actual world and at each setting of `do`: by default, of every set of vertices.
    Each of the `statements` is judged in this one population.
    """
    loaded = load_graph(graph)
    dag, treatments = Dag.of(loaded.mixed), None if do is None else loaded.named(do)
    with effort(MAX_EFFORT, f"the table takes more than the limit of {MAX_EFFORT:,} steps to check"):
        population, warnings = read_table(path, dag)
        judged = {text: _statement_failure(population, text) for text in statements}
        settings = [setting for setting in _settings(population, treatments) if setting]
        failures = _failures(population, dag, settings)
    further = tuple((u, v) for v, parents in population.dag.parents.items() for u in parents if u not in dag.parents[v])
    return TableReport(further, 1 + len(settings), failures, judged, tuple(warnings))
