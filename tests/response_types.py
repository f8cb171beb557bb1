"""Brute force over every response type, sharing no logic with swigsat, and random statements to compare it on."""

import math
from collections import Counter
from itertools import combinations, product

from swigsat.common.counterfactuals import Counterfactual, Independence, Item, Value
from swigsat.common.examples import MixedGraph


def random_graph(rng, size, density=0.6, hidden=0.0, most_parents=3):
    vertices = list("ABCDEFGHIJ"[:size])
    directed = []
    for position, v in enumerate(vertices):
        parents = [u for u in vertices[:position] if rng.random() < density]
        directed += [(u, v) for u in sorted(rng.sample(parents, min(len(parents), most_parents)))]
    return MixedGraph(vertices, directed, [pair for pair in combinations(vertices, 2) if rng.random() < hidden])


def random_statement(rng, vertices):
    def value(vertex, depth):
        kind = rng.random()
        if kind < 0.12 and depth < 2:
            return Counterfactual(vertex, settings(depth + 1))
        return Value(rng.choice(["s", "t"]) if kind < 0.3 else rng.randrange(2))

    def settings(depth):
        return tuple((v, value(v, depth)) for v in rng.sample(vertices, rng.choice([0, 1, 1, 2])))

    worlds = [(), *(settings(0) for _ in range(rng.choice([1, 1, 2])))]

    def items(counts, valued):
        chosen = [rng.choice(vertices) for _ in range(rng.choice(counts))]
        return tuple(
            Item(Counterfactual(v, rng.choice(worlds)), value(v, 1) if rng.random() < valued else None) for v in chosen
        )

    return Independence(items([1, 1, 1, 2], 0.15), items([1, 1, 1, 2], 0.15), items([0, 1, 2, 2, 3], 0.4))


def holds_in(units, statement, states):
    """`units` pairs a weight with a function from a vertex and its parents' values to a response."""

    def symbols_in(part):
        if isinstance(part, Value):
            return {part.name} if isinstance(part.name, str) else set()
        return set().union(*map(symbols_in, part)) if isinstance(part, tuple) else set()

    names = sorted(symbols_in(statement))
    for numbers in product(range(states), repeat=len(names)):
        symbols = dict(zip(names, numbers, strict=True))

        def value(unit, term, symbols=symbols):
            if isinstance(term, Value):
                return symbols.get(term.name, term.name)
            settings = dict(term.settings)
            return unit(term.vertex, lambda u: value(unit, settings.get(u, Counterfactual(u, term.settings))))

        def outcome(unit, side):
            found = [(value(unit, term), wanted) for term, wanted in side]
            return None if any(w and value(unit, w) != x for x, w in found) else tuple(x for x, w in found if not w)

        joint, lefts, rights, totals = Counter(), Counter(), Counter(), Counter()
        for weight, unit in units:
            left, right, given = (outcome(unit, side) for side in statement)
            if given is not None:
                joint[left, right, given] += weight
                lefts[left, given] += weight
                rights[right, given] += weight
                totals[given] += weight
        for (left, given), (right, same) in product(lefts, rights):
            wanted = given == same and None not in (left, right)
            if wanted and joint[left, right, given] * totals[given] != lefts[left, given] * rights[right, given]:
                return False
    return True


def responses(parents, states):
    return [(v, setting) for v in parents for setting in product(range(states), repeat=len(parents[v]))]


def unit_function(parents, table):
    return lambda v, value_of: table[v, tuple(map(value_of, parents[v]))]


def fits_one_world(parents, chosen):
    pairs = {pair for v, setting in chosen for pair in zip(parents[v], setting, strict=True)}
    return len(pairs) == len(dict(pairs))


def generic_units(rng, parents, model, states):
    """Signed weights for all response types, from random moments that obey the model and nothing else."""
    cells, drawn = responses(parents, states), {}

    def free(named):
        return drawn.setdefault(tuple(named), rng.randrange(1, 10**6)) if named else 1

    weights = {}
    for kind in product(range(states), repeat=len(cells)):
        named = [(cell, state) for cell, state in zip(cells, kind, strict=True) if state]
        factorizes = model == "npsem-ie" or fits_one_world(parents, [cell for cell, _ in named])
        groups = [[entry for entry in named if entry[0][0] == v] for v in parents] if factorizes else [named]
        weights[kind] = math.prod(map(free, groups))
    for axis in range(len(cells)):  # so far 0 stood for any state
        for kind in weights:
            if kind[axis]:
                weights[(*kind[:axis], 0, *kind[axis + 1 :])] -= weights[kind]
    return [(weight, unit_function(parents, dict(zip(cells, kind, strict=True)))) for kind, weight in weights.items()]
