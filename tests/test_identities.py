"""Claims about probabilities, and the three ways in which an identity is judged."""

import random
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

import pytest
from small_graphs import random_graph

import swigsat
from swigsat.common.formulas import Identity, P, Product, Ratio, Sum, Variable
from swigsat.engines.identities import Oracle
from swigsat.kernel.sizes import numbered
from swigsat.reference.confirm import RandomPoints
from swigsat.reference.symbolic import derivable

PROOFS = Path(__file__).parent.parent / "proofs"
HEAD = "@claim\ndef c(G: Admg, a: Vertex, y: Vertex, Z: Set):\n    assume(disjoint(a, y, Z))\n"
ADJUSTED = "Sum(Z, P(G, y, given=a | Z) * P(G, Z))"


def check(*lines, max_n=3):
    return swigsat.check_text(HEAD + "".join(f"    {line}\n" for line in lines), max_n=max_n)[0]


def by_hand(model, event, do):
    """The probability of an event, by listing every setting of every variable."""
    names, total = list(model), 0
    for setting in product(*(range(len(model[name].table[0])) for name in names)):
        values = dict(zip(names, setting, strict=True))
        if values | event == values:
            factors = []
            for name, mechanism in model.items():
                rows = list(product(*(range(len(model[parent].table[0])) for parent in mechanism.parents)))
                row = rows.index(tuple((values | do)[parent] for parent in mechanism.parents))
                factors.append(Fraction(mechanism.table[row][values[name]]))
            total += prod(factors)
    return total


def test_the_numbers_of_a_counterexample_can_be_checked_by_hand():
    example = check("assume(a in an(G, y))", "assert P(G, y, do=a) == P(G, y, given=a)").counterexample
    (difference,) = example.differences
    a, y = {"a": difference.at["a"]}, {"y": difference.at["y"]}
    assert Fraction(difference.left) == by_hand(example.model, y, a)
    assert Fraction(difference.right) == by_hand(example.model, y | a, {}) / by_hand(example.model, a, {})
    assert difference.left != difference.right
    assert {Fraction(p).denominator for m in example.model.values() for row in m.table for p in row} <= {2, 4}


def test_an_assumed_identity_is_derived_before_it_refutes():
    result = check(f"assume(P(G, y, do=a) == {ADJUSTED})", "assert backdoor(G, a, y, Z)")
    assert (result.verdict, result.n, result.counterexample.model) == ("refuted", 3, None)


def test_an_identity_can_be_assumed_and_another_broken():
    result = check("assume(P(G, y, given=a) == P(G, y))", "assert P(G, y, given=a | Z) == P(G, y, given=Z)")
    assert (result.verdict, result.n, len(result.counterexample.differences)) == ("refuted", 3, 1)


def test_an_assumed_identity_without_a_derivation_leaves_a_candidate():
    result = check("assume(Sum(other(a), P(G, a | other(a))) == P(G, a))", "assert dsep(G, a, y, Z)")
    assert (result.verdict, result.counterexample, result.n) == ("unknown", None, 1)
    assert len(result.candidate.graph.vertices) == 2


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        ([f"assert (P(G, y, do=a) == {ADJUSTED}) == adjustment(G, a, y, Z)"], "tested"),
        (["assume(dsep(swig(G, a), y, a, set()))", "assert P(G, y, given=other(a), do=a) == P(G, y, do=a)"], "tested"),
        (["assert P(G, y, given=other(a), do=a) == P(G, y, given=a)"], "refuted"),
        (["assert Sum(a | y, P(G, a | y)) == P(G, set()) == 1"], "tested"),
        (["assert Sum(a, P(G, set())) == Sum(y, P(G, set()))"], "refuted"),
        (["assume(fixable(G, a))", "assert P(G, y, fix=a) == P(G, y, do=a)"], "tested"),
        (["assert P(G, y, fix=a) == P(G, y, fix=a)"], "refuted"),
        (["assert (P(G, y) if Z else P(G, y, given=Z)) == P(G, y)"], "tested"),
        (["assert P(G, y, given=pa(G, y) | a) == P(G, y, given=pa(G, y))"], "refuted"),
    ],
)
def test_verdicts(lines, verdict):
    assert check(*lines).verdict == verdict


def random_formula(rng, vertices, depth):
    def some(density):
        return frozenset(Variable(v, int(rng.random() < 0.1)) for v in vertices if rng.random() < density)

    if not depth:
        return P(frozenset([Variable(vertices[-1])]) if rng.random() < 0.6 else some(0.3), some(0.3), some(0.2))
    parts = [random_formula(rng, vertices, depth - 1) for _ in range(2)]
    return rng.choice([Sum(some(0.3), Product(tuple(parts))), Ratio(*parts), parts[0]])


@pytest.mark.parametrize("seed", range(3))
def test_the_engine_the_reference_and_the_derivations_agree(seed):
    rng, oracle, derived = random.Random(seed), Oracle(), 0
    for _ in range(60):
        graph = random_graph(rng, rng.randint(2, 4), 0.35, 0.2)
        models = RandomPoints(graph, seed).models
        for _ in range(8):
            depth = rng.choice([0, 0, 1])
            identity = Identity(*(random_formula(rng, graph.vertices, d) for d in (0, depth)))
            holds = not any(model.difference(identity) for model in models)
            assert oracle.holds(numbered(graph), identity) == holds, (graph, str(identity))
            if derivable(graph, identity):
                assert holds, (graph, str(identity))
                derived += identity.left != identity.right
    assert derived > 20
