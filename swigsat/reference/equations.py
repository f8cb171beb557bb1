"""Judge equations between formulas on one graph, and pairs of models, within fixed limits of effort."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from swigsat.common.budget import effort, spend
from swigsat.common.errors import Exhausted, OutOfTime, Rejected
from swigsat.common.examples import Difference, Mechanism, MixedGraph
from swigsat.common.formulas import Identity, P, variables
from swigsat.common.points import HIDDEN_STATES
from swigsat.reference.confirm import RandomPoints
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Effect, ancestors, districts, parents
from swigsat.reference.probability import Model, first_difference, parents_in
from swigsat.reference.symbolic import derivable

EFFORT = 150_000
TOO_LARGE = "exact evaluation of its models is past the limit of effort"
_T = TypeVar("_T")


class Underived(Rejected):
    """No proof was found, which does not make the equation false."""


def within_effort(work: Callable[[], _T]) -> _T | None:
    try:
        with effort(EFFORT, TOO_LARGE):
            return work()
    except OutOfTime:
        raise
    except Exhausted:
        return None


def trimmed(graph: MixedGraph, identity: Identity) -> MixedGraph:
    """Without the vertices that cannot bear on the identity. Whether a set can be fixed depends on all of them."""
    if identity.has_kernel:
        return graph
    kept = ancestors(Graph.of(graph), identity.vertices)
    directed, bidirected = ([e for e in edges if kept.issuperset(e)] for edges in (graph.directed, graph.bidirected))
    return MixedGraph([v for v in graph.vertices if v in kept], directed, bidirected)


def is_derived(graph: MixedGraph, identity: Identity) -> bool:
    """True proves the identity for all state spaces. False shows nothing."""
    return bool(within_effort(lambda: derivable(trimmed(graph, identity), identity)))


def spend_on_tables(graph: MixedGraph) -> None:
    """Count the effort of drawing a model before doing so, since one table can be past any limit."""
    for causes in parents_in(graph).values():
        spend(8 * math.prod(2 if cause in graph.vertices else HIDDEN_STATES for cause in causes))


def agreements(graph: MixedGraph, identities: Iterable[Identity]) -> list[bool]:
    """Whether the sides are equal, at all values, in exact random models, for as many as one limit of effort allows."""
    found: list[bool] = []

    def compare() -> None:
        for identity in identities:
            spend_on_tables(part := trimmed(graph, identity))
            models = RandomPoints(part).models
            found.append(all(model.value(identity.left).equals(model.value(identity.right)) for model in models))

    within_effort(compare)
    return found


def agrees(graph: MixedGraph, identity: Identity) -> bool | None:
    """None if the models would be too large."""
    return next(iter(agreements(graph, [identity])), None)


def _observed_factors(graph: MixedGraph) -> Iterator[P]:
    """The observed distribution is the product of these."""
    G = Graph.of(graph)
    for D in districts(G, graph.vertices):
        yield P(variables(D), do=variables(parents(G, D)))


def disagreement(support: MixedGraph, effect: Effect, mechanisms: Sequence[Mapping[str, Mechanism]]) -> Difference:
    """Where two positive models of the graph differ on the effect. `Rejected` unless they agree on the data."""
    spend(sum(len(row) for model in mechanisms for mechanism in model.values() for row in mechanism.table) // 4)
    first, second = (Model(support, model) for model in mechanisms)
    if any(first.states[v] != second.states[v] for v in support.vertices):
        raise Rejected("the two models give a variable different numbers of states")
    for factor in _observed_factors(support):
        if not first.value(factor).equals(second.value(factor)):
            raise Rejected("the two models differ on the observed data")
    # A vertex without edges is independent of all others, and no treatment moves it.
    joined = {end for edge in support.directed + support.bidirected for end in edge}
    part = Effect(effect.do & joined, effect.outcome & joined, effect.given & joined)
    if difference := first_difference(str(part), first.value(part.term), second.value(part.term)):
        return difference
    raise Rejected("the two models agree on the effect")
