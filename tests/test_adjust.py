"""`adjust` against brute force and exact models, with dagitty's marks, and from the shell."""

import random
from dataclasses import replace
from itertools import islice

import networkx as nx
import pytest
from effects import exact_model, random_effect, subsets

from swigsat.common.errors import InputError, OutOfTime
from swigsat.common.formulas import Identity, P, product, summed, variables
from swigsat.graphs.load import load_graph
from swigsat.queries.adjustment import adjust, adjustment_sets, check_adjustment
from swigsat.reference.adjustment import adjustment


def marked(text, **marks):
    return replace(load_graph(text), exposure=("A",), outcome=("Y",), **{k: tuple(v) for k, v in marks.items()})


def many_back_doors(paths):
    """Each path can be blocked at either of two vertices."""
    return "; ".join(["A->Y", *(f"B{i}->A; B{i}->C{i}; C{i}->Y" for i in range(paths))])


def with_random_mark(graph, mark, seed):
    rng, taken = random.Random(seed), graph.exposure + graph.outcome + graph.latent + graph.adjusted
    return replace(graph, **{mark: tuple(v for v in graph.vertices if v not in taken and rng.random() < 0.15)})


def test_the_sets_are_the_minimal_ones_of_the_reference():
    sizes = []
    for seed in range(250):
        graph = with_random_mark(random_effect(seed, 8, 2, bidirected=0.04), "adjusted", seed)
        A, Y, forced = set(graph.exposure), set(graph.outcome), frozenset(graph.adjusted)
        free = set(graph.vertices) - A - Y - forced - set(graph.latent)
        valid = [Z | forced for Z in subsets(free) if adjustment(graph.reference, A, Y, Z | forced)]
        result = adjust(graph)
        assert sorted(result.sets) == sorted(tuple(sorted(Z)) for Z in valid if not any(S < Z for S in valid)), seed
        assert result.complete and (result.obstacle is None) == bool(valid)
        given = random.Random(seed).choice(subsets(free))
        assert check_adjustment(graph, given=given).valid == (given | forced in valid)
        sizes.append(len(result.sets))
    assert {0, 1, 2} <= set(sizes)


def test_no_set_is_missed_or_repeated_where_there_are_many():
    most = 0
    for seed in range(25):
        rng = random.Random(seed)
        names = [f"v{i}" for i in range(9)]
        edges = [(u, v) for i, u in enumerate(names) for v in names[i + 1 :] if rng.random() < 0.25]
        edges += [(v, "AY"[i % 2]) for i, v in enumerate(names) if i > 4]
        dag = nx.DiGraph(edges)
        minimal = [Z for Z in subsets(set(dag) - {"A", "Y"}) if nx.is_minimal_d_separator(dag, "A", "Y", set(Z))]
        assert sorted(adjustment_sets(dag, "A", "Y")) == sorted(tuple(sorted(Z)) for Z in minimal)
        most = max(most, len(minimal))
    assert most > 5


def test_every_set_gives_the_effect_on_exact_models_even_among_those_selected():
    with_selection = 0
    for seed in range(150):
        graph = with_random_mark(random_effect(seed, 6, 2, bidirected=0.06), "selected", seed)
        A, Y, S = map(variables, (graph.exposure, graph.outcome, graph.selected))
        for Z in map(variables, adjustment_sets(graph)):
            formula = summed(Z, product([P(Y, A | Z | S), P(Z, S)]))
            assert exact_model(graph, seed).difference(Identity(P(Y, do=A), formula)) is None, seed
            with_selection += bool(S)
    assert with_selection > 3


def test_sets_come_one_after_another_out_of_billions():
    assert len(set(islice(adjustment_sets(many_back_doors(40), "A", "Y"), 150))) == 150


@pytest.mark.parametrize(("limit", "listed", "complete"), [(7, 7, False), (8, 8, True), (None, 8, True)])
def test_the_limit_and_whether_it_cut_the_list(limit, listed, complete):
    result = adjust(many_back_doors(3), "A", "Y", limit=limit)
    assert (len(result.sets), result.complete, "there are more" not in str(result)) == (listed, complete, complete)


def test_a_listing_without_a_limit_stops_at_its_deadline():
    with pytest.raises(OutOfTime):
        adjust(many_back_doors(40), "A", "Y", limit=None, timeout=0.05)


def test_a_long_chain_does_not_overflow_the_stack():
    chain = nx.DiGraph([*((f"v{i}", f"v{i + 1}") for i in range(1200)), ("v0", "A"), ("v1200", "Y"), ("A", "Y")])
    assert len(adjust(chain, "A", "Y", limit=5).sets) == 5


def test_adjusted_vertices_are_in_every_set_and_the_output_says_so():
    result = adjust(marked("A->Y; B->A; B->M; C->M; C->Y", adjusted="M"))
    assert result.sets == [("B", "M"), ("C", "M")] and result.adjusted == ("M",)
    assert "marked adjusted, and so in every set: M" in str(result)
    assert not check_adjustment(marked("A->Y; B->A; B->M; C->M; C->Y", adjusted="M"), given=[]).valid


def test_selected_vertices_are_conditioned_on_but_not_listed():
    assert adjust(marked("A->Y; A->S", selected="S")).sets == [()]
    assert adjust(marked("A->Y; B->A; B->Y; D->A; D->S", selected="S")).sets == [("B",)]


def test_the_mark_adjusted_on_a_treatment_is_ignored_with_a_note():
    result = adjust(marked("A->Y", adjusted="A"))
    assert result.sets == [()] and "ignored" in str(result)


@pytest.mark.parametrize(
    ("text", "marks", "reason"),
    [
        ("A->M; M->Y", {"adjusted": "M"}, "M, marked adjusted, is on a causal path"),
        ("A->Y; U->A; U->Y", {"latent": "U"}, "A <- U -> Y is open"),
        ("A->Y; U->Y", {"latent": "U", "adjusted": "U"}, "U, marked adjusted, is latent"),
        ("A->Y; Y->S", {"selected": "S"}, "S, marked selected, descends from Y"),
        ("A->Y; A->S; C->S; C->Y", {"selected": "S"}, "by the path S <- C -> Y"),
        ("Y->A", {}, "A <- Y is open"),
    ],
)
def test_why_there_is_no_set(text, marks, reason):
    result = adjust(marked(text, **marks))
    assert result.sets == [] and result.complete and reason in str(result)


@pytest.mark.parametrize(
    ("given", "reason", "path"),
    [
        ("", "the non-causal path A <- C -> Y is open", ("A", "C", "Y")),
        ("C, K", "the non-causal path A <-> K <-> Y is open", ("A", "K", "Y")),
        ("C, M", "M is on a causal path from treatment to outcome", ()),
        ("C, D", "D descends from M, which is on a causal path: M -> D", ("M", "D")),
        ("C, U", "U is latent", ()),
        ("C, Y", "Y is an outcome", ()),
    ],
)
def test_why_a_set_is_not_valid(given, reason, path):
    graph = marked("A->M; M->Y; M->D; C->A; C->Y; A<->K; K<->Y; U->Y", latent="U")
    result = check_adjustment(graph, given=given)
    assert (result.valid, result.fault.reason, result.fault.path) == (False, reason, path)


def test_a_valid_set_names_what_it_could_spare():
    assert check_adjustment("A->Y; C->A; C->Y; I->A", "A", "Y", given=["C", "I"]).removable == ("I",)


def test_a_name_may_hold_a_comma():
    dag = nx.DiGraph([("age, in years", "A"), ("age, in years", "Y")])
    assert check_adjustment(dag, "A", "Y", given="age, in years").valid


def test_from_the_shell(cli):
    question = ("adjust", "C->B; B->A; C->Y", "--do", "A", "--outcome", "Y")
    (line,) = cli(*question, "--json").lines
    assert (line["sets"], line["complete"]) == ([["B"], ["C"]], True)
    assert cli(*question).out == f"{adjust(question[1], 'A', 'Y')}\n"
    invalid = cli(*question, "--given", "", "--json")
    assert (invalid.status, invalid.lines[0]["valid"]) == (0, False)
    assert cli(*question, "--limit", 0).status == cli(*question, "--timeout", -1).status == 2


@pytest.mark.parametrize(
    ("do", "outcome", "message"),
    [("A", "A", "both a treatment and an outcome"), ("U", "Y", "marked latent"), ("a", "Y", "did you mean 'A'")],
)
def test_bad_roles(do, outcome, message):
    with pytest.raises(InputError, match=message):
        adjust(marked("A->Y; U->Y", latent="U"), do, outcome)
