"""Probabilities by listing every state, and formulas by their JSON. It shares nothing with the reference's tables."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from swigsat.graphs.model import CausalGraph


def causal(graph, **marks):
    return CausalGraph(tuple(graph.vertices), tuple(graph.directed), tuple(graph.bidirected), **marks)


class Law:
    """The joint distribution of a model, given as JSON, when `do` is set."""

    def __init__(self, model, do=None):
        self.states = {name: len(mechanism["table"][0]) for name, mechanism in model.items()}
        self.worlds, left = [(dict(do or {}), Fraction(1))], [name for name in model if name not in (do or {})]
        while left:
            name = next(name for name in left if not set(model[name]["parents"]) & set(left))
            left.remove(name)
            parents, table = model[name]["parents"], model[name]["table"]
            rows = dict(zip(self.settings(parents), ([Fraction(p) for p in row] for row in table), strict=True))
            self.worlds = [
                ({**world, name: state}, weight * p)
                for world, weight in self.worlds
                for state, p in enumerate(rows[tuple(world[parent] for parent in parents)])
            ]
        self.margin = cache(self._margin)

    def settings(self, names):
        return product(*(range(self.states[name]) for name in names))

    def _margin(self, *names):
        total = Counter()
        for world, weight in self.worlds:
            total[tuple(world[name] for name in names)] += weight
        return total

    def value(self, formula, at):
        """A name is the value of the innermost sum over it, and otherwise the one in `at`."""
        match formula:
            case {"sum": over, "of": inner}:
                return sum(self.value(inner, at | dict(zip(over, s, strict=True))) for s in self.settings(over))
            case {"product": factors}:
                return math.prod(self.value(factor, at) for factor in factors)
            case {"ratio": [top, bottom]}:
                return self.value(top, at) / self.value(bottom, at)
        top, bottom = (
            self.margin(*names)[tuple(at[name] for name in names)]
            for names in (formula["p"] + formula["given"], formula["given"])
        )
        return top / bottom
