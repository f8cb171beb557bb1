"""`models`, `independent` in claims, and the search over counterfactual graphs."""

import json
import math
import random
import runpy
from itertools import combinations
from pathlib import Path

import pytest
from response_types import fits_one_world, random_graph, responses

from swigsat.checker.verify import verify_file
from swigsat.claims.api import check_text
from swigsat.common.errors import InputError
from swigsat.counterfactuals.models import dimensions, models
from swigsat.kernel.worlds import Dag


def complete(size):
    return "; ".join(f"V{u}->V{v}" for u, v in combinations(range(size), 2))


def test_table_2():
    found = [vars(models(complete(size), size=2, limit=0).dimensions) for size in (2, 3, 4)]
    assert [tuple(row.values()) for row in found] == [(3, 7, 5, 4), (7, 127, 113, 19), (15, 32767, 32697, 274)]


@pytest.mark.parametrize("K", range(3, 10))
def test_the_formulas_for_complete_graphs_and_72(K):
    found = dimensions(Dag.of(random_graph(random.Random(0), K, density=1, most_parents=K)), 2)
    assert found.ffrcistg == 2 ** (2**K - 1) - 1 - sum(4**j - 2**j for j in range(1, K))
    assert found.npsem_ie == sum(2**2**j - 1 for j in range(K))
    assert found.ffrcistg - found.npsem_ie >= 2 ** (2**K - 2)


def test_dimensions_agree_with_a_list_of_all_moments():
    rng = random.Random(0)
    for states in [2, 2, 3] * 6:
        dag = Dag.of(random_graph(rng, 6 - states, density=0.5, most_parents=4 - states))
        cells = responses(dag.parents, states)
        sets = [chosen for size in range(1, len(cells) + 1) for chosen in combinations(cells, size)]
        of_one_vertex = [chosen for chosen in sets if len({v for v, _ in chosen}) == 1]
        free = [chosen for chosen in sets if len(chosen) == 1 or not fits_one_world(dag.parents, chosen)]
        counts = [sum((states - 1) ** len(chosen) for chosen in group) for group in (sets, free, of_one_vertex)]
        assert list(vars(dimensions(dag, states)).values()) == [len(cells), *counts]


def test_the_command_lists_assumptions_and_differences(cli):
    (line,) = cli("models", "A->Y", "--json").lines
    assert (line["ffrcistg"], line["npsem_ie"]) == ("A _||_ Y(A=a)", "A _||_ {Y(A=a) for all a}")
    differing = ["A _||_ Y(A=0), Y(A=1)", "A _||_ Y(A=0) | Y(A=1)", "A _||_ Y(A=1) | Y(A=0)"]
    assert line["complete"] and [entry["statement"] for entry in line["differences"]] == differing
    assert not cli("models", "A->Y", "--limit", 2, "--json").lines[0]["complete"]
    assert cli("models", "A->Y", "--size", 2).out.rstrip().endswith("does not: none")
    assert cli("models", "A->Y", "--size", 1).status == 2


def test_a_graph_past_the_limits_still_gets_its_assumptions():
    found = models("; ".join(f"P{i}->Y" for i in range(40)))
    assert found.dimensions is None and not found.complete and len(found.notes) == 2 and "P39=p39" in found.ffrcistg


def claim(conclusion, assumption="disjoint(a, y, Z)", graph="Dag"):
    head = f"@claim\ndef c(G: {graph}, a: Vertex, y: Vertex, Z: Set):"
    return f"{head}\n    assume({assumption})\n    assert {conclusion}\n"


def test_a_counterexample_carries_a_population_that_the_checker_needs(tmp_path):
    text = claim("independent(G, FFRCISTG, at(y, a), a, Z)", "independent(G, NPSEM_IE, at(y, a), a, Z) and a != y")
    (result,) = check_text(text, max_n=3, certify=tmp_path)
    assert (result.verdict, result.n) == ("refuted", 3) and "not implied: y(a) _||_ a | Z" in str(result)
    assert verify_file(result.certificate).valid
    original = result.certificate.read_text("utf-8")
    for change in (list.clear, lambda found: found.extend(found), lambda found: found[0]["model"]["units"].pop()):
        data = json.loads(original)
        change(data["example"]["dependences"])
        result.certificate.write_text(json.dumps(data))
        assert not verify_file(result.certificate).valid


def test_a_lesson_about_an_independence_is_tested_again(tmp_path):
    text = claim("independent(G, FFRCISTG, at(y, a), a, Z)", "disjoint(a, y, Z) and backdoor(G, a, y, Z)", "Admg")
    (result,) = check_text(text, max_n=3, certify=tmp_path)
    assert result.verdict == "tested" and verify_file(result.certificate).valid
    data = json.loads(result.certificate.read_text("utf-8"))
    data["sizes"][1]["refinements"][0]["bidirected"] = [[0, 1]]
    result.certificate.write_text(json.dumps(data))
    assert "a lesson is wrong" in verify_file(result.certificate).reason


def test_an_independence_that_must_hold_needs_a_derivation(monkeypatch):
    text = claim("False", "disjoint(a, y) and y in ch(G, a) and independent(G, FFRCISTG, at(y, a), a)")
    assert check_text(text, max_n=2)[0].verdict == "refuted"
    monkeypatch.setattr("swigsat.reference.implication.Question.derivation", lambda *_: None)
    (result,) = check_text(text, max_n=2)
    assert result.verdict == "unknown" and result.candidate


def test_helpers_and_conditionals_take_counterfactuals_and_models():
    helper = "def ignorable(G, m: Model, Y: Counterfactuals, a):\n    return independent(G, m, Y, a)\n"
    both_worlds = "at(y, a) | (at(y, other(a)) if Z else set())"
    for model, verdict in (("NPSEM_IE", "tested"), ("FFRCISTG", "refuted")):
        text = helper + claim(f"ignorable(G, {model}, {both_worlds}, a)", "disjoint(a, y, Z) and not pa(G, a)")
        (result,) = check_text(text, max_n=3)
        assert (result.verdict, result.n) == (verdict, 3)


@pytest.mark.parametrize(
    ("conclusion", "message"),
    [
        ("independent(swig(G, a), FFRCISTG, y, a)", "own graph"),
        ("independent(G, y, a, Z)", "`FFRCISTG` or `NPSEM_IE`"),
        ("independent(G, NPSEM, y, a)", "did you mean 'NPSEM_IE'"),
        ("independent(G, FFRCISTG, y, other(a))", "union of sets and `at` terms"),
        ("dsep(G, at(y, a), a, Z)", "not counterfactuals"),
        ("at(y, a) & a", "does not apply"),
        ("FFRCISTG(G)", "not a function"),
        ("any(y for FFRCISTG in Z)", "reserved"),
    ],
)
def test_mistakes_with_independent_are_named(conclusion, message):
    with pytest.raises(InputError, match=message):
        check_text(claim(conclusion))


def test_counterfactual_graphs_miss_nothing_small_unless_the_states_are_fixed():
    search = runpy.run_path(str(Path(__file__).parent.parent / "tools" / "counterfactual_graphs.py"))["search"]
    two_vertices = 4 + sum(math.comb(4, 2) * math.comb(2, given) * 2 ** (2 + given) for given in range(3))
    assert search(2, 2, states=3) == (two_vertices, [])
    assert search(3, 1, states=3) == (14_756, [])
    binary_only = [str(question.statement) for question in search(2, 2, states=2)[1]]
    assert "A=0 _||_ B=0 | B(A=0)=0, B(A=1)=0" in binary_only
