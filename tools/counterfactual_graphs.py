"""Look for an independence of events under NPSEM-IE that the counterfactual graph does not show.

Richardson and Robins (Appendix D.3) report the conjecture that there is none. The graph here is rebuilt from their
description: counterfactuals that consistency makes equal, given the conditions, are merged. Each statement is
X = x _||_ Y = y given some more events, about different counterfactuals, and all the values that it names are 0 or 1.
"""

import argparse
from collections.abc import Iterator
from itertools import combinations, product

import networkx as nx

from swigsat.common.counterfactuals import Independence, Item, Value
from swigsat.common.examples import MixedGraph
from swigsat.counterfactuals.models import distinct_counterfactuals
from swigsat.reference.implication import Diagram, Question


def dags(size: int) -> Iterator[MixedGraph]:
    """One of each shape."""
    vertices, seen = list("ABCDEFG"[:size]), list[nx.DiGraph]()
    pairs = list(combinations(vertices, 2))
    for edges in (list(chosen) for count in range(len(pairs) + 1) for chosen in combinations(pairs, count)):
        if not any(nx.is_isomorphic(nx.DiGraph(edges), other) for other in seen):
            seen.append(nx.DiGraph(edges))
            yield MixedGraph(vertices, edges, [])


def statements(diagram: Diagram, most_given: int) -> Iterator[Independence]:
    terms = distinct_counterfactuals(diagram.dag, diagram.mixed.vertices, 2)
    for pair, count in product(combinations(terms, 2), range(most_given + 1)):
        for given in combinations([term for term in terms if term not in pair], count):
            for values in product((0, 1), repeat=2 + count):
                left, right, *rest = map(Item, (*pair, *given), map(Value, values))
                yield Independence((left,), (right,), tuple(rest))


def search(size: int, most_given: int, states: int) -> tuple[int, list[Question]]:
    """How many statements were tried, and those without a proof that hold at a random point with so many states."""
    tried, missed = 0, []
    for diagram in map(Diagram, dags(size)):
        for statement in statements(diagram, most_given):
            tried += 1
            question = Question(diagram, statement)
            if not question.derivation("npsem-ie"):
                spaces = map(question.state_space, range(2, states + 1))
                if all(question.failure("npsem-ie", space) is None for space in spaces):
                    missed.append(question)
    return tried, missed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", type=int, choices=range(1, 6), help="the number of vertices")
    parser.add_argument("given", type=int, help="the most events to condition on")
    parser.add_argument("--states", type=int, choices=range(2, 6), default=3, help="of each vertex (default: 3)")
    args = parser.parse_args()
    tried, missed = search(args.size, args.given, args.states)
    for question in missed:
        print(f"{question.diagram.mixed}:  {question.statement}")
    print(f"{tried:,} statements tried; {len(missed):,} held without a proof")
