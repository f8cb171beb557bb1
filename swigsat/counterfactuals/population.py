"""Whether a population factorizes and obeys modularity for a graph that may lack some of its individual effects.

The population's own graph is the paper's Ḡ, and the given graph is its subgraph G.

Source: Richardson and Robins, Definitions 10, 15 and 35, and Condition 39.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from swigsat.common.budget import spend
from swigsat.common.counterfactuals import Counterfactual, Independence, Item, Value, listed, quoted
from swigsat.kernel.worlds import Dag, unfold
from swigsat.reference.responses import Population, Row


class OneWorld:
    """The distribution of all the vertices' natural values when some are set."""

    def __init__(self, population: Population, settings: Mapping[str, int]) -> None:
        self.vertices, self.settings = list(population.dag.parents), settings
        self.label = tuple((v, Value(state)) for v, state in settings.items())
        items = tuple(Item(Counterfactual(v, self.label)) for v in self.vertices)
        self.joint = population.joint(unfold(population.dag, Independence(items, ())))
        self.margin = cache(self._margin)

    def _margin(self, vertices: tuple[str, ...]) -> Counter[Row]:
        places = [self.vertices.index(v) for v in vertices]
        margin: Counter[Row] = Counter()
        spend(len(self.joint))
        for row, weight in sorted(self.joint.items()):
            margin[tuple(row[place] for place in places)] += weight
        return margin

    def weight(self, event: Mapping[str, int]) -> int:
        return self.margin(tuple(event))[tuple(event.values())]

    def chance(self, vertex: str, state: int, given: Mapping[str, int]) -> Fraction:
        return Fraction(self.weight({vertex: state, **given}), self.weight(given))

    def contexts(self, parents: Sequence[str]) -> list[dict[str, int]]:
        """The values that occur together among those of the parents that are not set."""
        random = tuple(u for u in parents if u not in self.settings)
        return [dict(zip(random, row, strict=True)) for row in self.margin(random)]

    def passed(self, parents: Sequence[str], context: Mapping[str, int]) -> dict[str, int]:
        return {u: self.settings[u] if u in self.settings else context[u] for u in parents}

    def written(self, event: Mapping[str, int], given: Mapping[str, int] | None = None) -> str:
        def items(values: Mapping[str, int]) -> str:
            return listed(Item(Counterfactual(v, self.label), Value(state)) for v, state in values.items())

        return f"P({items(event)} | {items(given)})" if given else f"P({items(event)})"


def individual_effects(population: Population, graph: Dag) -> list[tuple[str, str]]:
    """The edges that the graph lacks, along which some unit has an effect."""
    found = []
    for v, parents in population.dag.parents.items():
        (factor,) = population.factors
        settings = [dict(term.settings) for term in population.responses_of(v)]
        for u in (u for u in parents if u not in graph.parents[v]):
            baselines = [settings.index({**setting, u: Value(0)}) for setting in settings]
            if any(row != [row[baseline] for baseline in baselines] for row in factor.responses[v]):
                found.append((u, v))
    return found


def factorization_failure(world: OneWorld, graph: Dag) -> str | None:
    """Values that occur are enough to look at: if the product is right for them, it has no mass left for others."""
    for row in sorted(world.joint):
        values = dict(zip(world.vertices, row, strict=True))
        spend(len(values))
        contexts = {v: {u: values[u] for u in graph.parents[v] if u not in world.settings} for v in values}
        product = math.prod(world.chance(v, values[v], contexts[v]) for v in values)
        if product != (chance := Fraction(world.joint[row], world.joint.total())):
            return f"{world.written(values)} = {chance}, but the product of its factors is {product}"
    return None


def modularity_failure(world: OneWorld, actual: OneWorld, graph: Dag, states: Mapping[str, int]) -> str | None:
    for v, parents in graph.parents.items():
        for context in world.contexts(parents):
            observed = world.passed(parents, context)
            for state in reversed(range(states[v])) if actual.weight(observed) else ():
                there, here = world.chance(v, state, context), actual.chance(v, state, observed)
                if there != here:
                    left, right = world.written({v: state}, context), actual.written({v: state}, observed)
                    return f"{left} = {there}, but {right} = {here}"
    return None


def positivity_failure(world: OneWorld, actual: OneWorld, graph: Dag, full: Dag, clause: int) -> str | None:
    """Condition 39(I) is for vertices that lose a random parent. (II) is for those that lose only fixed ones."""
    for v, parents in full.parents.items():
        lost = set(parents) - set(graph.parents[v])
        if lost and clause == (1 if lost - world.settings.keys() else 2):
            for context in world.contexts(parents):
                needed = clause == 1 or actual.weight(world.passed(graph.parents[v], context))
                if needed and not actual.weight(observed := world.passed(parents, context)):
                    return f"{actual.written(observed)} = 0, for the parents of {quoted(v)}"
    return None
