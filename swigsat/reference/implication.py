"""Whether a model implies an independence: arguments for all state spaces, tests for some, and counterexamples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

import msgspec
import networkx as nx

from swigsat.common.counterfactuals import MODEL_TITLES, Dependence, Independence, ModelName
from swigsat.common.errors import Rejected
from swigsat.common.examples import MixedGraph
from swigsat.common.records import Record
from swigsat.kernel.consistency import Context, World, errors_apart, impossible, in_context, one_world
from swigsat.kernel.worlds import Dag, Network, unfold
from swigsat.reference.graph import Graph
from swigsat.reference.relatives import an
from swigsat.reference.responses import Population
from swigsat.reference.separation import Path, open_path
from swigsat.reference.surgery import swig


class Derivation(Record, omit_defaults=True):
    """The rule that finishes a proof, after consistency. See kernel/consistency.py.

    impossible   its events cannot all happen        settled   the condition fixes one side
    swig         separation in one SWIG              errors    under NPSEM-IE, `with_left` parts the two sides
    """

    rule: Literal["impossible", "settled", "swig", "errors"]
    with_left: list[str] = msgspec.field(default_factory=list)


class Diagram:
    """A graph, with what many questions about it share."""

    def __init__(self, mixed: MixedGraph, graph: Graph | None = None) -> None:
        self.mixed, self.graph = mixed, graph or Graph.of(mixed)
        self.swig = lru_cache(maxsize=16)(lambda A: swig(self.graph, A) if A else self.graph)

    @cached_property
    def dag(self) -> Dag:
        return Dag.of(self.mixed)


@dataclass(frozen=True, eq=False)
class Question:
    """One statement about one graph. Everything here is derived from those two."""

    diagram: Diagram
    statement: Independence

    @cached_property
    def network(self) -> Network:
        return unfold(self.diagram.dag, self.statement)

    @cached_property
    def context(self) -> Context | None:
        return in_context(self.network)

    @cached_property
    def factual(self) -> bool:
        """Whether it is about different vertices of the graph itself, so that there is nothing to unfold."""
        items = [item for side in self.statement for item in side]
        plain = all(value is None and not term.settings for term, value in items)
        return plain and len(set(items)) == len(items)

    @cached_property
    def world(self) -> World | None:
        if self.factual:
            left, right, given = (frozenset(item.term.vertex for item in side) for side in self.statement)
            return World({}, left, right, given)
        return one_world(self.context) if self.context else None

    @cached_property
    def path(self) -> Path | None:
        """An open path between the two sides, if they lie in one SWIG."""
        if (world := self.world) is None:
            return None
        return open_path(self.diagram.swig(frozenset(world.settings)), world.left, world.right, world.given)

    def follows(self, model: ModelName, derivation: Derivation) -> bool:
        if derivation.with_left and derivation.rule != "errors":
            return False
        if derivation.rule == "swig":
            return self.world is not None and self.path is None
        if derivation.rule == "impossible" or self.context is None:
            return derivation.rule == "impossible" and (self.context is None or impossible(self.network))
        if derivation.rule == "settled":
            return not all(map(self.context.open, (self.context.network.left, self.context.network.right)))
        return model == "npsem-ie" and errors_apart(self.context, set(derivation.with_left))

    def derivation(self, model: ModelName) -> Derivation | None:
        """A proof for all state spaces, if the rules give one."""
        options = [Derivation("impossible"), Derivation("settled")] if not self.factual else []
        found = next((d for d in [*options, Derivation("swig")] if self.follows(model, d)), None)
        if found or self.world or model != "npsem-ie":
            return found
        errors = Derivation("errors", self._joined_to_left())
        return errors if self.follows(model, errors) else None

    def _joined_to_left(self) -> list[str]:
        assert self.context
        network = self.context.network
        left = self.context.open(network.left)
        links: nx.Graph[str] = nx.Graph()
        for events in [left, *([event] for event in self.context.conditions)]:
            nx.add_path(links, network.by_vertex(network.behind(events)))
        joined = nx.node_connected_component(links, network.nodes[left[0].node].vertex)
        return [v for v in network.dag.parents if v in joined]

    def state_space(self, states: int) -> dict[str, int]:
        """That many states for each vertex, or more where the statement names a higher one."""
        space = dict.fromkeys(self.diagram.dag.parents, states)
        for vertex, value in self.network.values():
            if isinstance(value.name, int):
                space[vertex] = max(space[vertex], value.name + 1)
        return space

    def failure(self, model: ModelName, space: Mapping[str, int], seed: int = 0) -> dict[str, int] | None:
        """Values of the symbols at which it fails at a random point of the model, or None if it held."""
        from swigsat.reference.generic import failure  # NumPy is slow to import

        return failure(self.network, model, space, seed)

    def confirm_path(self, vertices: Sequence[str], edges: Sequence[str]) -> None:
        """Raise `Rejected` unless the path is open in a SWIG for which that refutes the statement (Corollary 20)."""
        world = self.world
        if not world or not world.faithful:
            raise Rejected("a path refutes only a statement about different vertices of one SWIG")
        if not vertices or len(set(vertices)) != len(edges) + 1 or len(vertices) != len(edges) + 1:
            raise Rejected("the path repeats a vertex, or does not have an edge between each two")
        if vertices[0] not in world.left or vertices[-1] not in world.right:
            raise Rejected("the path does not join the two sides")
        G = self.diagram.swig(frozenset(world.settings))
        for (u, v), edge in zip(pairwise(vertices), edges, strict=True):
            ends = (v, u) if edge == "<-" else (u, v)
            if edge not in ("->", "<-", "<->") or not (G.bidirected if edge == "<->" else G.directed).has_edge(*ends):
                raise Rejected(f"the SWIG has no edge {u} {edge} {v}")
        inner = list(zip(vertices[1:-1], pairwise(edges), strict=True))
        colliders = {v for v, (before, after) in inner if before != "<-" and after != "->"}
        others = {v for v, _ in inner} - colliders
        if others & world.given or not (colliders <= world.given or colliders <= an(G, world.given)):
            raise Rejected("the path is blocked")

    def confirm_dependence(self, model: ModelName, dependence: Dependence) -> None:
        """Raise `Rejected` unless the distribution lies in the model and breaks the statement as recorded."""
        population = Population(self.diagram.dag, dependence.model)
        if failed := population.outside(model):
            raise Rejected(f"the distribution is not in the {MODEL_TITLES[model]} model: it breaks {failed}")
        breach = population.breach(self.statement, dependence.breach.symbols)
        if breach is None:
            raise Rejected("the distribution does not break the statement")
        if (breach, str(self.statement)) != (dependence.breach, dependence.statement):
            raise Rejected("the values that it records are not those of its distribution")
