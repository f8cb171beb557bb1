"""Seeded questions about effects, and exact models to judge their answers by."""

import random
from itertools import combinations

from small_graphs import random_graph

from swigsat.graphs.model import CausalGraph
from swigsat.reference.probability import Model, drawn_mechanisms, random_rows


def subsets(items):
    items = sorted(items)
    return [frozenset(part) for size in range(len(items) + 1) for part in combinations(items, size)]


def random_effect(seed, size, treatments=3, outcomes=2, bidirected=0.15):
    """A graph with its treatments, outcomes and latent vertices marked. Its vertices are listed in no useful order."""
    rng = random.Random(seed)
    graph = random_graph(rng, size, rng.choice([0.25, 0.4, 0.55]), rng.choice([0.3, 1, 1.5]) * bidirected)
    *others, last = graph.vertices
    rng.shuffle(others)
    A = [others.pop() for _ in range(rng.randint(1, treatments))]
    Y = [last, *(others.pop() for _ in range(rng.randrange(outcomes)) if others)]
    latent = [v for v in others if rng.random() < 0.15]
    vertices = rng.sample(graph.vertices, size)
    return CausalGraph(*map(tuple, (vertices, graph.directed, graph.bidirected, latent, A, Y)))


def exact_model(graph, seed=0):
    rng = random.Random(seed)
    states = dict.fromkeys(graph.vertices, 2) | {rng.choice(graph.vertices): 3}
    return Model(graph.mixed, drawn_mechanisms(graph.mixed, states, 2, random_rows(rng, 1 << 16)))
