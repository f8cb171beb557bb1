"""`gformula` against brute force over orders and subsets, and against exact models."""

import random
from itertools import pairwise, permutations

import networkx as nx
import pytest
from effects import exact_model, random_effect, subsets

from swigsat.common.errors import Exhausted, InputError
from swigsat.common.formulas import Identity
from swigsat.graphs.load import load_graph
from swigsat.queries import search
from swigsat.queries.g_formula import gformula, gformulas
from swigsat.reference.g_methods import g_criterion
from swigsat.reference.separation import dsep
from swigsat.reference.surgery import swig


def pasts_of(sequence, A):
    return frozenset((a, frozenset(sequence[: sequence.index(a)])) for a in A)


def brute_force(graph, time_order=()):
    """The number of covariates for each way to give the treatments pasts that separate them from the outcomes."""
    A, Y = set(graph.exposure), set(graph.outcome)
    template, dag = swig(graph.reference, A), graph.reference.directed.copy()
    dag.add_edges_from(pairwise(time_order))
    choices = subsets(set(graph.vertices) - A - Y - set(graph.latent))
    ways = {pasts_of([v for v in o if v in A | L | Y], A) for o in nx.all_topological_sorts(dag) for L in choices}
    return {
        way: len(frozenset().union(*dict(way).values()) - A - Y)
        for way in ways
        if all(dsep(template, {a}, Y, past) for a, past in way)
    }


def random_time_order(graph, seed):
    rng = random.Random(seed)
    ranks = {v: rng.random() for v in graph.vertices}
    order = nx.lexicographical_topological_sort(graph.reference.directed, key=ranks.get)
    return [v for v in order if rng.random() < 0.8]


@pytest.mark.parametrize("timed", [False, True])
def test_the_search_agrees_with_brute_force(timed):
    answers = []
    for seed in range(70):
        graph = random_effect(seed, 6)
        time_order = random_time_order(graph, seed) if timed else []
        expected, result = brute_force(graph, time_order), gformula(graph, time_order=time_order)
        assert result.found == bool(expected), seed
        if expected:
            A, L, Y = map(set, (graph.exposure, result.covariates, graph.outcome))
            assert result.fewest and len(L) == min(expected.values()), seed
            assert g_criterion(graph.reference, result.order, A, L, Y)
            assert sorted(result.order) == sorted(graph.vertices)
            assert all(
                result.order.index(u) < result.order.index(v) for u, v in [*graph.directed, *pairwise(time_order)]
            )
        answers.append(len(result.covariates) if expected else None)
    assert {None, 0, 1, 2} <= set(answers)


def test_the_listing_agrees_with_brute_force():
    total = 0
    for seed in range(25):
        graph = random_effect(seed, 5, 2)
        time_order = random_time_order(graph, seed) if seed % 2 else []
        expected, listed = brute_force(graph, time_order), list(gformulas(graph, time_order=time_order))
        assert {pasts_of(r.sequence, graph.exposure): len(r.covariates) for r in listed} == expected, seed
        assert [len(r.covariates) for r in listed] == sorted(expected.values())
        assert [bool(r.fewest) for r in listed] == [len(r.covariates) == min(expected.values()) for r in listed]
        total += len(listed)
    assert total > 50


def test_every_formula_is_the_effect_on_exact_models():
    checked = 0
    for seed in range(100, 140):
        graph = random_effect(seed, 5)
        model = exact_model(graph, seed)
        for result in [gformula(graph), *list(gformulas(graph))[-2:]]:
            for formula in filter(None, (result.formula, result.weighted)):
                assert model.difference(Identity(result.target, formula)) is None, (seed, result.sequence)
                checked += 1
    assert checked > 80


def test_the_first_treatment_that_could_come_first_may_be_the_wrong_one():
    # B needs W, and W in A's past opens A <-> W <-> Y.
    result = gformula("A->Y; B->Y; W->B; A<->W; W<->Y", ["B", "A"], "Y")
    assert result.sequence == ("A", "W", "B", "Y")


def test_a_time_order_can_force_a_needed_covariate_into_a_past_that_it_spoils():
    result = gformula("A->Y; B->Y; W->B; A<->W; W<->Y", ["A", "B"], "Y", time_order="W, A, B")
    assert not result.found and result.identified and "that keeps to W, A, B" in str(result)
    assert sorted((o.treatment, o.holding, o.lacking) for o in result.obstacles) == [
        ("A", ("W",), ()),
        ("B", (), ("W",)),
    ]


def ring(treatments):
    """Each treatment must follow the next one round, whose effect it is confounded with."""
    return "; ".join(f"A{i}->L{i}; L{i}->Y; A{i}<->L{(i + 1) % treatments}" for i in range(treatments))


def test_ten_treatments_that_no_order_suits_need_ten_obstacles():
    result = gformula(ring(10), [f"A{i}" for i in range(10)], "Y")
    assert (result.found, result.identified, len(result.obstacles)) == (False, True, 10)


def test_latent_vertices_are_never_covariates():
    dag = nx.DiGraph([("U", "A"), ("U", "W"), ("W", "Y"), ("A", "Y")])
    dag.nodes["U"]["latent"] = True
    assert [result.covariates for result in gformulas(dag, "A", "Y")] == [("W",)]
    with pytest.raises(InputError, match="U, which is marked latent"):
        gformula(dag, "A", "Y", order="U, A")
    dag.nodes["W"]["latent"] = True
    assert "not identified in any other way" in str(gformula(dag, "A", "Y"))


def test_selection_is_not_passed_over_in_silence():
    dag = nx.DiGraph([("A", "Y"), ("Y", "S")])
    dag.nodes["S"]["selected"] = True
    assert "marked selected, which is ignored" in str(gformula(dag, "A", "Y"))


def test_checking_one_ordering_agrees_with_the_criterion():
    verdicts = set()
    for text in ("0->3; 1->3; 0<->1; 1<->2; 2->3", "0->1; 1->3; 2->3; 1<->2"):
        for order in permutations("012"):
            if text.startswith("0->1") and order.index("1") < order.index("0"):
                continue
            result = gformula(text, ["0", "2"], "3", order=order)
            assert result.found == g_criterion(load_graph(text).reference, (*order, "3"), {"0", "2"}, {"1"}, {"3"})
            assert (result.formula is not None) == result.found == all(step.holds for step in result.steps)
            verdicts.add(result.verdict)
    assert verdicts == {"proved", "refuted"}


def test_out_of_effort_it_does_not_say_fewest(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 1)
    graph = "A->Y; B->A; B->C; C->Y; D->Y"
    result = gformula(graph, "A", "Y")
    assert result.found and result.fewest is False and len(result.covariates) == 1
    assert "not shown to be the fewest" in str(result)
    assert len(list(gformulas(graph, "A", "Y"))) == 6


def test_too_many_treatments_or_vertices_are_refused():
    with pytest.raises(Exhausted, match="5,000 vertices"):
        gformula(nx.path_graph(5001, nx.DiGraph), "0", "1")
    with pytest.raises(Exhausted, match="past the limit"):
        gformula(nx.DiGraph((f"A{i}", "Y") for i in range(200)), [f"A{i}" for i in range(200)], "Y")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--order", "M,A"], "effect before its cause, so it would need A before M before A"),
        (["--order", "Y,A"], "effect before its cause"),
        (["--order", "M"], "leaves out A"),
        (["--order", "A,M,A"], "names A twice"),
        (["--order", "A,m"], "did you mean 'M'"),
        (["--time-order", "Y,A"], "the time order puts an effect before its cause"),
        (["--order", "A", "--time-order", "A"], "not both"),
        (["--all", "--order", "A"], "--all goes with neither"),
        (["--limit", "3"], "--limit goes with --all"),
        (["--all", "--limit", "0"], "at least 1"),
    ],
)
def test_bad_options(cli, options, message):
    done = cli("gformula", "A->M; M->Y", "--do", "A", "--outcome", "Y", *options)
    assert (done.status, done.out) == (2, "") and message in done.err


def test_from_the_shell(cli):
    question = ("gformula", "C->B; B->A; C->Y; A->Y", "--do", "A", "--outcome", "Y")
    (line,) = cli(*question, "--order", "C,A", "--json").lines
    assert (line["found"], line["order"], line["covariates"]) == (True, ["C", "B", "A", "Y"], ["C"])
    factors = [{"p": ["C"], "given": []}, {"p": ["Y"], "given": ["A", "C"]}]
    assert line["formula"] == {"sum": ["C"], "of": {"product": factors}}
    assert line["weighted_text"] == "Σ_{C} [p(A, C, Y) / p(A | C)]"
    assert (
        line["latex"] == r"\sum_{C} p(C)\, p(Y \mid A, C)"
        and line["latex"] in cli(*question, "--order", "C,A", "--latex").out
    )
    assert cli(*question).out == f"{gformula(question[1], 'A', 'Y')}\n"
    assert [line["complete"] for line in cli(*question, "--all", "--json").lines] == [False, False, True]
    assert cli(*question, "--all", "--limit", 2).out.endswith("2 orderings; there are more, so raise --limit\n")
    none = cli("gformula", "A->Y; A<->Y", "--do", "A", "--outcome", "Y", "--all", "--json")
    assert (none.status, [line["found"] for line in none.lines]) == (0, [False])
