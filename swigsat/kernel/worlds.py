"""Recursive substitution: a statement's counterfactuals as one network of responses.

A node is a vertex's response to one argument for each of its parents. An argument is a value, or the number of an
earlier node. Counterfactuals that are equal for every unit become the same node.

Source: Richardson and Robins, Definition 1.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import NamedTuple

from swigsat.common.counterfactuals import Counterfactual, Independence, Item, Value
from swigsat.common.errors import Exhausted
from swigsat.common.examples import MixedGraph

MAX_NODES = 200_000
Argument = Value | int


@dataclass(frozen=True)
class Dag:
    """`parents` lists the vertices in a topological order. Each ↔ edge has become a hidden cause."""

    parents: Mapping[str, Sequence[str]]
    rank: Mapping[str, int]
    hidden: Mapping[str, tuple[str, str]]

    @staticmethod
    def of(graph: MixedGraph) -> "Dag":
        hidden = graph.hidden_causes()
        parents: dict[str, list[str]] = {v: [] for v in [*hidden, *graph.vertices]}
        place = {v: position for position, v in enumerate(parents)}
        edges = [*graph.directed, *((cause, v) for cause, pair in hidden.items() for v in pair)]
        for u, v in sorted(edges, key=lambda edge: place[edge[0]]):
            parents[v].append(u)
        order = list(TopologicalSorter(parents).static_order())
        return Dag({v: parents[v] for v in order}, {v: position for position, v in enumerate(order)}, hidden)


class Node(NamedTuple):
    vertex: str
    arguments: tuple[Argument, ...]


class Event(NamedTuple):
    """An item of the statement: a node at each of its values, or that it equals an argument."""

    node: int
    value: Argument | None = None

    @property
    def nodes(self) -> tuple[int, ...]:
        return (self.node, self.value) if isinstance(self.value, int) else (self.node,)


@dataclass(frozen=True)
class Network:
    """Every node comes after its arguments."""

    dag: Dag
    nodes: Sequence[Node]
    left: Sequence[Event]
    right: Sequence[Event]
    given: Sequence[Event]

    @property
    def events(self) -> list[Event]:
        return [*self.left, *self.right, *self.given]

    def behind(self, events: Iterable[Event]) -> list[int]:
        """The events' nodes and all that they read, in order."""
        found = {number for event in events for number in event.nodes}
        pending = list(found)
        while pending:
            for argument in self.nodes[pending.pop()].arguments:
                if isinstance(argument, int) and argument not in found:
                    found.add(argument)
                    pending.append(argument)
        return sorted(found)

    def by_vertex(self, numbers: Iterable[int]) -> dict[str, list[int]]:
        """The nodes of each vertex, with the vertices in topological order."""
        grouped: dict[str, list[int]] = {}
        for number in sorted(numbers, key=lambda number: self.dag.rank[self.nodes[number].vertex]):
            grouped.setdefault(self.nodes[number].vertex, []).append(number)
        return grouped

    def passed(self, numbers: Iterable[int]) -> dict[str, list[Argument]]:
        """For each vertex, the different arguments that stand for it in these nodes."""
        found: dict[str, dict[Argument, None]] = {}
        for vertex, arguments in map(self.nodes.__getitem__, numbers):
            for parent, argument in zip(self.dag.parents[vertex], arguments, strict=True):
                found.setdefault(parent, {})[argument] = None
        return {parent: list(arguments) for parent, arguments in found.items()}

    def values(self) -> Iterator[tuple[str, Value]]:
        """Each value that a vertex is set to or compared with."""
        for vertex, arguments in self.passed(range(len(self.nodes))).items():
            yield from ((vertex, argument) for argument in arguments if isinstance(argument, Value))
        yield from ((self.nodes[node].vertex, value) for node, value in self.events if isinstance(value, Value))


class Numbering:
    """Gives equal nodes the same number."""

    def __init__(self) -> None:
        self.numbers: dict[Node, int] = {}

    def __call__(self, vertex: str, arguments: Iterable[Argument]) -> int:
        if len(self.numbers) >= MAX_NODES:
            raise Exhausted(f"the statement rests on more than the limit of {MAX_NODES:,} counterfactuals")
        return self.numbers.setdefault(Node(vertex, tuple(arguments)), len(self.numbers))


def unfold(dag: Dag, statement: Independence, symbols: Mapping[str, int] | None = None) -> Network:
    """The statement's network, with numbers in place of the `symbols`."""
    number = Numbering()
    worlds: dict[frozenset[tuple[str, Argument]], dict[str, int]] = {}

    def argument(term: Value | Counterfactual) -> Argument:
        if isinstance(term, Counterfactual):
            return node(term)
        return Value(symbols[term.name]) if symbols and isinstance(term.name, str) and term.name in symbols else term

    def node(term: Counterfactual) -> int:
        settings = {vertex: argument(value) for vertex, value in term.settings}
        natural = worlds.setdefault(frozenset(settings.items()), {})
        pending = [term.vertex]
        while pending:
            vertex = pending.pop()
            if vertex in natural:
                continue
            parents = dag.parents[vertex]
            if missing := [u for u in parents if u not in settings and u not in natural]:
                pending += [vertex, *missing]
            else:
                natural[vertex] = number(vertex, [settings[u] if u in settings else natural[u] for u in parents])
        return natural[term.vertex]

    def event(item: Item) -> Event:
        return Event(node(item.term), None if item.value is None else argument(item.value))

    left, right, given = ([event(item) for item in side] for side in statement)
    return Network(dag, list(number.numbers), left, right, given)
