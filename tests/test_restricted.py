"""`core` and `itt`."""

import random
from functools import cache
from xml.etree import ElementTree

import pytest
from brute_force import causal
from small_graphs import random_graph

from swigsat.common.errors import InputError
from swigsat.graphs.load import load_graph
from swigsat.identification.itt import itt
from swigsat.identification.restriction import core
from swigsat.reference.primitives import fixed
from swigsat.reference.separation import dsep
from swigsat.reference.surgery import fix, swig


def test_the_core_set_can_be_larger_than_the_minimal_label(cli):
    done = cli("core", "A1->A2<-H->X; A2->X", "--intervenable", "A1", "--intervenable", "A2", "--do", "A1")
    assert "X(A1=a1, A2=a2)  (its minimal label in the SWIG lacks A1)" in done.out
    assert "X(A1=a1) = X(A1=a1, A2=A2(A1=a1))" in done.out


@pytest.mark.parametrize("command", [core, itt])
def test_only_the_intervenable_can_be_set(command):
    with pytest.raises(InputError, match="sets M, but only A can be set"):
        command("dag { A [exposure]; A -> M -> Y }", do="M")
    with pytest.raises(InputError, match="--intervenable"):
        command("A->Y")


def unit(rng, cores):
    """One unit's counterfactuals: the core ones are arbitrary, and the rest follow by equation (1)."""
    response = cache(lambda x, values: rng.randrange(2))

    def value(x, world):
        return response(x, tuple(world[a] if a in world else value(a, world) for a in sorted(cores[x])))

    return value


def test_substitution_gives_irrelevance_and_consistency():
    rng = random.Random(0)
    for _ in range(150):
        graph = causal(random_graph(rng, 7, 0.35, 0.1))
        A = rng.sample(graph.vertices, 5)
        model = core(graph, A, A[:3])
        value, world = unit(rng, model.core), {b: rng.randrange(2) for b in A[:3]}
        for x in graph.vertices:
            assert value(x, world) == value(x, {b: world[b] for b in model.relevant[x]})
            assert value(x, world) == value(x, world | {c: value(c, world) for c in A[3:]})


def test_the_intention_takes_the_arrowheads(cli, tmp_path):
    files = [tmp_path / name for name in ("itt.svg", "itt.txt")]
    done = cli("itt", "L->A->Y; A<->Y; F_A", "--intervenable", "A", "-o", files[0], "-o", files[1], "--json")
    assert sorted(done.lines[0]["directed"]) == [["A", "Y"], ["A*", "A"], ["F_A_", "A"], ["L", "A*"]]
    assert (done.lines[0]["bidirected"], done.lines[0]["fixed"]) == ([["A*", "Y"]], ["F_A_"])
    assert "*" in "".join(ElementTree.parse(files[0]).getroot().itertext())
    assert set(load_graph(files[1]).vertices) == set(done.lines[0]["vertices"])


def test_a_regime_has_the_separations_of_its_swig():
    rng, answers = random.Random(0), set()
    for _ in range(300):
        graph = causal(random_graph(rng, rng.randint(4, 8), 0.3, 0.1))
        A = rng.sample(graph.vertices, 3)
        B, (x, y, *Z) = set(A[:2]), rng.sample(graph.vertices, rng.randint(2, 4))
        regime = itt(graph, A, B)
        X, Y, given = ({regime.intentions.get(v, v) for v in S} for S in ([x], [y], Z))
        for in_swig, in_regime in (({y}, Y), (fixed({A[0]}), fixed({A[0]}))):
            answers.add(answer := dsep(swig(graph.reference, B), {x}, in_swig, set(Z)))
            assert answer == dsep(fix(regime.graph.reference, B), X, in_regime, given)
    assert answers == {True, False}
