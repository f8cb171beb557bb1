"""Node splitting, with minimal labels, and the factorization, modularity and g-formulas that follow.

Source: Richardson and Robins, Single World Intervention Graphs (SWIGs), sections 3.3 to 3.6.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import networkx as nx

from swigsat.common.errors import InputError
from swigsat.common.files import PathLike
from swigsat.drawing.labels import visible
from swigsat.drawing.picture import Label, Picture
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.graphs.model import CausalGraph, quoted, split_names
from swigsat.reference import surgery
from swigsat.reference.graph import Fixed
from swigsat.reference.relatives import de
from swigsat.swigs import views
from swigsat.swigs.notation import Equation, Term, as_text, equation, fixed_names

MAX_TREATMENTS = 500
MAX_SYMBOLS = 300_000  # in the factorization


@dataclass(frozen=True, repr=False)
class Swig:
    """The SWIG of `graph` that splits the treatments `fixed`.

    `labels` gives, for each vertex, the treatments whose fixed halves are its ancestors after splitting.
    `values` holds those treatments that were given a value. In an equation, a vertex has one value throughout, with
    or without its label, except where it is set, as in `A=a`.
    """

    graph: CausalGraph
    fixed: tuple[str, ...]
    labels: Mapping[str, tuple[str, ...]]
    values: Mapping[str, str]

    @cached_property
    def _parents(self) -> dict[str, list[str]]:
        """In a topological order, with a hidden cause for each ↔ edge."""
        dag = self.graph.to_networkx()
        causes_first = sorted(dag, key=lambda v: v in self.labels)
        place = {v: i for i, v in enumerate(causes_first)}
        order = {v: i for i, v in enumerate(nx.lexicographical_topological_sort(dag, key=place.__getitem__))}
        return {v: sorted(dag.pred[v], key=order.__getitem__) for v in order}

    @cached_property
    def hidden(self) -> tuple[str, ...]:
        """The latent vertices, and the causes that ↔ edges stand for."""
        latent = set(self.graph.latent)
        return tuple(v for v in self._parents if v in latent or v not in self.labels)

    @cached_property
    def _fixed_labels(self) -> dict[str, Label]:
        names = fixed_names(self.fixed, self._parents)
        return {a: replace(name, value=self.values.get(a, "")) for a, name in names.items()}

    @cached_property
    def _random_labels(self) -> dict[str, Label]:
        return {v: Label(v, tuple(self._fixed_labels[a] for a in self.labels.get(v, ()))) for v in self._parents}

    def _counterfactual(self, v: str) -> Term:
        random = self._random_labels
        return Term([random[v]], [random[u] for u in self._parents[v] if u not in self._fixed_labels])

    def _factual(self, v: str) -> Term:
        parents, fixed = self._parents[v], self._fixed_labels
        return Term(
            [Label(v)], [Label(u) for u in parents if u not in fixed], {u: fixed[u] for u in parents if u in fixed}
        )

    def _joint(self, vertices: Iterable[str]) -> Term:
        return Term([self._random_labels[v] for v in vertices])

    @cached_property
    def factorization(self) -> Equation:
        """Each random node depends on its random parents alone (Definition 10)."""
        return equation(self._joint(self._parents), [self._counterfactual(v) for v in self._parents])

    @cached_property
    def modularity(self) -> tuple[Equation, ...]:
        """Each factor as a factual probability (Definition 15). That of a vertex with no label is one already."""
        return tuple(equation(self._counterfactual(v), [self._factual(v)]) for v in self._parents if self.labels.get(v))

    @cached_property
    def extended_g_formula(self) -> Equation:
        """The law of all the random nodes, the treatments' natural values among them (Proposition 17)."""
        return equation(self._joint(self._parents), [self._factual(v) for v in self._parents])

    @cached_property
    def g_formula(self) -> Equation | None:
        """The law of the observed vertices that are not treatments (Corollary 18), if there are any."""
        untreated, hidden = [v for v in self._parents if v not in self._fixed_labels], set(self.hidden)
        if hidden.issuperset(untreated):
            return None
        left = self._joint(v for v in untreated if v not in hidden)
        return equation(left, [self._factual(v) for v in untreated], [v for v in untreated if v in hidden])

    def _sections(self) -> dict[str, tuple[Equation, ...]]:
        sections = {
            "factorization": (self.factorization,),
            "modularity": self.modularity,
            "extended g-formula": (self.extended_g_formula,),
            "g-formula": (self.g_formula,) if self.g_formula else (),
        }
        return {title: equations for title, equations in sections.items() if equations}

    def _notes(self) -> list[str]:
        notes = [
            f"{cause} is the hidden cause of {quoted(u)} <-> {quoted(v)}."
            for cause, (u, v) in self.graph.mixed.hidden_causes().items()
        ]
        if self.hidden:
            names = ", ".join(map(quoted, self.hidden))
            notes.append(f"Hidden: {names}. Data cannot give a term with these; `identify` seeks a formula without.")
        if self.graph.selected:
            notes.append("The formulas are for the whole population, not for the selected part of it.")
        return notes

    def __str__(self) -> str:
        random = {v: as_text(self._random_labels[v]) for v in self._parents if v in self.labels}
        fixed = {a: as_text(label) for a, label in self._fixed_labels.items()}
        lines = [f"SWIG G({', '.join(fixed.values())})", "nodes:"]
        lines += [f"  {name} | {fixed[v]}" if v in fixed else f"  {name}" for v, name in random.items()]
        lines += ["edges:"] if self.graph.edges else []
        lines += [f"  {fixed.get(u, random[u])} -> {random[v]}" for u, v in self.graph.directed]
        lines += [f"  {random[u]} <-> {random[v]}" for u, v in self.graph.bidirected]
        for title, equations in self._sections().items():
            lines += [f"{title}:", *(f"  {each}" for each in equations)]
        return "\n".join(lines + self._notes())

    __repr__ = __str__

    def latex(self) -> str:
        """The equations, each displayed on its own."""
        lines = []
        for title, equations in self._sections().items():
            lines += [f"% {title}", *(rf"\[ {each.latex} \]" for each in equations)]
        return "\n".join(lines + [f"% {note}" for note in map(visible, self._notes())])

    def as_json(self) -> dict[str, object]:
        """The vertices and edges keep the graph's names: an arrow out of a treatment leaves its fixed half."""
        return {
            **self.graph.as_json(),
            "fixed": self.fixed,
            "labels": self.labels,
            "random_names": {v: as_text(self._random_labels[v], str) for v in self.labels},
            "fixed_names": {a: as_text(label, str) for a, label in self._fixed_labels.items()},
            "hidden": self.hidden,
            "factorization": self.factorization._asdict(),
            "modularity": [each._asdict() for each in self.modularity],
            "extended_g_formula": self.extended_g_formula._asdict(),
            "g_formula": self.g_formula and self.g_formula._asdict(),
        }

    def picture(self) -> Picture:
        return views.picture(self.graph, self._random_labels, self._fixed_labels)

    def as_graph(self) -> CausalGraph:
        """With vertices such as `Y(a)` and `a`. The fixed ones are marked adjusted, as they block every path."""
        return views.as_graph(self.graph, self._random_labels, self._fixed_labels)

    def save(self, path: PathLike) -> Path:
        """Drawn (`.svg`, `.tikz`, `.tex`), or as dagitty (`.txt`, `.dagitty`), DOT (`.dot`) or GML (`.gml`)."""
        from swigsat.graphs.writers import save

        graph = self.as_graph()
        return save(path, graph, self.picture, fixed=graph.vertices[len(self.labels) :])

    def _repr_svg_(self) -> str | None:
        return self.picture()._repr_svg_()


def _settings(graph: CausalGraph, do: str | Iterable[str] | Mapping[str, object]) -> dict[str, str]:
    """Each treatment with its value, or with empty text."""
    if isinstance(do, Mapping):
        pairs = [(str(name), "" if value is None else str(value)) for name, value in do.items()]
    else:
        pairs = []
        for item in split_names(do, graph.reference.vertices):
            name, sign, value = item.rpartition("=")
            pairs.append((name.strip(), value.strip()) if sign and item not in graph.vertices else (item, ""))
    settings: dict[str, str] = {}
    for name, value in pairs:
        if not re.fullmatch(r"[0-9]{0,20}", value):
            raise InputError(f"the value of {name!r} must be a number from 0, not {value!r}")
        if settings.setdefault(name, value) != value:
            raise InputError(f"{name!r} is given two values; a SWIG shows one world")
    return settings


def swig(graph: GraphLike, do: str | Iterable[str] | Mapping[str, object] | None = None) -> Swig:
    """Split the treatments `do`, which default to the graph's exposures. `{"A": 1}` or `"A=1"` gives one a value."""
    graph = load_graph(graph)
    settings = None if do is None else _settings(graph, do)
    treatments = graph.marked("exposure", settings and graph.known(settings))
    if len(treatments) > MAX_TREATMENTS:
        raise InputError(f"more than the limit of {MAX_TREATMENTS} treatments")
    split = surgery.swig(graph.reference, set(treatments))
    labels: dict[str, list[str]] = {v: [] for v in graph.vertices}
    symbols = 0
    for a in treatments:
        for v in de(split, {Fixed(a)}):
            if isinstance(v, str):
                labels[v].append(a)
                symbols += 1 + len(split.directed[v])
        if symbols > MAX_SYMBOLS:
            raise InputError(f"the labels in the factorization would pass the limit of {MAX_SYMBOLS:,} symbols")
    values = {a: value for a, value in (settings or {}).items() if value}
    return Swig(graph, treatments, {v: tuple(label) for v, label in labels.items()}, values)
