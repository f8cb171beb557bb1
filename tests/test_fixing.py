"""`fix` and `nested`, and the kernels behind them."""

import random
from itertools import combinations, permutations

import pytest
from brute_force import causal
from small_graphs import isomorphism_classes, random_graph

from swigsat.common.errors import InputError
from swigsat.common.formulas import P, Variable, variables
from swigsat.identification.fixing import fix
from swigsat.identification.nested import nested
from swigsat.reference import surgery
from swigsat.reference.confirm import RandomPoints
from swigsat.reference.fixing import fixable, intrinsic, reachable
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Walks, ancestors, district, parents
from swigsat.reference.primitives import pa
from swigsat.reference.relatives import dis
from swigsat.reference.separation import dsep

NAPKIN = "W->M; M->A; A->Y; W<->A; W<->Y"


def subsets(S):
    return [frozenset(part) for size in range(1, len(S) + 1) for part in combinations(sorted(S), size)]


def divided(G, kernel, order):
    for v in order:
        if not fixable(G, {v}):
            return None
        margin = kernel.without(variables(G.vertices - dis(G, {v}) - pa(G, dis(G, {v}))))
        kernel, G = kernel / (margin / margin.without([Variable(v)])), surgery.fix(G, {v})
    return kernel


def test_every_valid_order_gives_one_kernel():
    rng, with_a_choice = random.Random(0), 0
    for _ in range(40):
        graph = random_graph(rng, 5, 0.5, 0.3)
        G, [model], M = Graph.of(graph), RandomPoints(graph).models, rng.sample(graph.vertices, 3)
        joint = model.value(P(variables(G.vertices)))
        kernels = list(filter(None, (divided(G, joint, order) for order in permutations(M))))
        assert bool(kernels) == reachable(G, G.vertices - set(M))
        assert all(k.equals(model.value(P(variables(G.vertices - set(M)), do=variables(M)))) for k in kernels)
        with_a_choice += len(kernels) > 1
    assert with_a_choice > 10


def test_blankets_are_what_separation_says():
    rng = random.Random(0)
    for _ in range(300):
        G = Graph.of(random_graph(rng, 8, 0.3, 0.15))
        x, *others = rng.sample(sorted(G.vertices), 8)
        among, split = set(others[: rng.randrange(7)]), set(rng.sample(others, 1))
        wanted = {v for v in among if not dsep(surgery.swig(G, split), {x}, {v}, among - {v})}
        assert Walks(G, G.vertices).blanket({x}, among, split) == wanted


def test_fixing_the_napkin(cli):
    done = fix(NAPKIN, ["W", "M"])
    assert (done.sequence, done.reachable, done.intrinsic) == (("M", "W"), True, False)
    assert str(done.kernel) == "p[fix M, W](A, Y) = Σ_{W'} p(A, Y | M, W') p(W')"
    assert fix(NAPKIN, ["W", "M", "A"]).arbitrary == {"M"}
    [stuck] = cli("fix", NAPKIN, "W", "--json").lines
    assert (stuck["reachable"], stuck["obstacle"]) == (False, "W shares a district with its descendant A")


def test_projecting_a_swig():
    shown = fix("dag { H [latent]; H -> A -> M -> Y; H -> Y; M -> Z }", do="A", hide="M").as_json()
    assert shown["fixed"] == {"A": ["Y", "Z"]} and shown["districts"] == [["A", "Y", "Z"]] and not shown["directed"]
    with pytest.raises(InputError, match="only A can be set"):
        fix(NAPKIN, do="M", intervenable="A")
    with pytest.raises(InputError, match="hidden and fixed"):
        fix(NAPKIN, "M", hide="M")


def test_kernels_of_random_swigs_match_division():
    rng, kernels = random.Random(1), 0
    for _ in range(60):
        graph = causal(random_graph(rng, 6, 0.4, 0.2))
        hidden, *rest = rng.sample(graph.vertices, 4)
        done = fix(graph, rest[: rng.randint(1, 3)], do=rng.sample(graph.vertices, rng.randrange(2)), hide=hidden)
        assert not done.notes  # so the kernel was compared with real fixing
        assert done.reachable == (done.kernel is not None)
        kernels += done.reachable
    assert kernels > 20


def test_the_verma_graph(cli):
    assert "Σ_{B} p(D | A, B, C) p(B | A) does not depend on A" in cli("nested", "A->B->C->D; B<->D").out
    assert cli("nested", NAPKIN, "--limit", 2, "--json").lines[0]["complete"] is False
    assert cli("nested", NAPKIN, "--limit", 0).status == 2


def ordinary_dimension(G):
    """Binary variables under m-separation alone have a parameter for each head and value of its tail."""
    total = 0
    for head in subsets(G.vertices):
        above = ancestors(G, head)
        D = district(G, {min(head)}, above)
        if head <= D and head.isdisjoint(pa(G, above)):
            total += 2 ** len((D | parents(G, D)) - head)
    return total


def test_there_is_a_constraint_exactly_when_the_nested_model_is_smaller():
    rng, constrained = random.Random(0), 0
    for graph in map(causal, isomorphism_classes(4, True) + [random_graph(rng, 5, 0.4, 0.3) for _ in range(60)]):
        model, G = nested(graph), graph.reference
        assert not model.cut_short and all(constraint.compared for constraint in model.constraints)
        dimension = sum(2 ** len(pa(G, S)) for S in model.intrinsic)
        assert bool(model.constraints) == (dimension < ordinary_dimension(G)), graph
        constrained += bool(model.constraints)
    assert constrained >= 10


def test_the_sets_are_those_of_the_reference():
    rng = random.Random(2)
    for _ in range(15):
        graph = causal(random_graph(rng, 6, 0.4, 0.3))
        model, G = nested(graph), graph.reference
        assert list(model.reachable) == [S for S in subsets(G.vertices) if reachable(G, S)]
        assert list(model.intrinsic) == [S for S in subsets(G.vertices) if intrinsic(G, S)]
