"""`identify`: formulas against brute force, hedges against their two models, and its certificates."""

import json
import random
import subprocess
import sys

import msgspec
import pytest
from brute_force import Law, causal
from small_graphs import isomorphism_classes, random_graph

from swigsat.checker.verify import verify
from swigsat.common.errors import InputError, InternalError
from swigsat.common.formulas import P, variables
from swigsat.graphs.model import CausalGraph
from swigsat.identification import api
from swigsat.identification.api import identify
from swigsat.identification.effects import Estimand, solve
from swigsat.reference.fixing import identified
from swigsat.reference.kernels import Effect
from swigsat.reference.probability import drawn_mechanisms, random_rows

FRONT_DOOR = "A->M; M->Y; A<->Y"
NAPKIN = "W->M; M->A; A->Y; W<->A; W<->Y"
BOW = "A->Y; A<->Y"


def hard_effect(rng, graph, among=None):
    """A random effect, preferring one that adjustment does not settle."""
    for _ in range(6):
        names = rng.sample(among or graph.vertices, len(among or graph.vertices))
        i = rng.choice([1, 1, 2]) if len(names) > 2 else 1
        j = i + rng.choice([1, 1, 2])
        effect = Effect(*map(frozenset, (names[:i], names[i:j], names[j : j + rng.choice([0, 0, 1, 2])])))
        if not getattr(solve(graph.reference, effect), "adjustment", None):
            break
    return effect


def confirmed(graph, effect):
    answer = identify(graph, effect.do, effect.outcome, effect.given)
    assert (answer.verdict, answer.compared) == (("proved", True) if answer.identified else ("refuted", False))
    return answer


def assert_formula_is_right(rng, graph, answer):
    states = {v: rng.choice([2, 2, 2, 3]) for v in graph.vertices}
    model = msgspec.to_builtins(drawn_mechanisms(graph.mixed, states, 2, random_rows(rng, 50)))
    do, outcome, given = map(sorted, (answer.effect.do, answer.effect.outcome, answer.effect.given))
    at = {v: rng.randrange(states[v]) for v in do + outcome + given}
    truth = Law(model, {a: at[a] for a in do}).value({"p": outcome, "given": given}, at)
    assert Law(model).value(answer.as_json()["formula"], at) == truth


def assert_models_hold(graph, answer):
    found = answer.as_json()["countermodels"]
    first, second = (Law(model).margin(*graph.vertices) for model in found["models"])
    assert first == second and min(first.values()) > 0
    at = dict.fromkeys(graph.vertices, 0) | found["difference"]["at"]
    effect = {"p": sorted(answer.effect.outcome), "given": sorted(answer.effect.given)}
    assert len({Law(model, {a: at[a] for a in answer.effect.do}).value(effect, at) for model in found["models"]}) == 2


@pytest.mark.parametrize(
    ("graph", "do", "given", "text"),
    [
        (FRONT_DOOR, "A", (), "Σ_{M} p(M | A) Σ_{A'} p(Y | A', M) p(A')"),
        (NAPKIN, "A", (), "[Σ_{W} p(A, Y | M, W) p(W)] / [Σ_{W} p(A | M, W) p(W)]"),
        ("Z->A->M->Y; Z->M; B->Z", "A", (), "Σ_{Z} p(Y | A, Z) p(Z)"),
        ("A->Y; A<->Z; Z<->Y", "A", (), "p(Y | A)"),
        ("Y->A", "A", (), "p(Y)"),
        ("A->L->B->Y; A->Y; A->B; L<->Y", ["A", "B"], (), "Σ_{L} p(Y | A, B, L) p(L | A)"),
        ("A->M->N->Y; A<->Y", "A", (), "Σ_{M} p(M | A) Σ_{A'} p(Y | A', M) p(A')"),
        ("A->W->Y; A<->W", "A", "W", "p(Y | W)"),
    ],
)
def test_textbook_forms(graph, do, given, text):
    assert identify(graph, do, "Y", given).text == text


def test_a_stray_variable_is_explained_and_averaged_out_for_programs():
    answer = identify(NAPKIN, "A", "Y")
    assert "any value of M will do" in str(answer)
    assert answer.as_json()["formula"]["sum"] == answer.as_json()["arbitrary"] == ["M"]
    assert answer.latex.startswith(r"\frac{\sum_{W}")


def test_every_graph_on_four_vertices():
    rng = random.Random(4)
    for graph in map(causal, isomorphism_classes(4, True) * 2):
        answer = confirmed(graph, effect := hard_effect(rng, graph))
        if not effect.given:
            assert answer.identified == identified(graph.reference, effect.do, effect.outcome)


@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_random_graphs(size):
    rng, outcomes = random.Random(size), set()
    for _ in range(80):
        graph = causal(random_graph(rng, size, bidirected=1.2 / size))
        answer = confirmed(graph, hard_effect(rng, graph))
        outcomes.add(answer.identified)
        if size == 5 and answer.identified:
            assert_formula_is_right(rng, graph, answer)
        elif size == 5:
            assert_models_hold(graph, answer)
    assert outcomes == {True, False}


def test_json_formulas_with_latent_vertices():
    rng, checked = random.Random(0), 0
    while checked < 25:
        graph = causal(random_graph(rng, 6, 0.5, 0.05), latent=("0", rng.choice("123")))
        answer = confirmed(graph, hard_effect(rng, graph, [v for v in graph.vertices if v not in graph.latent]))
        if answer.identified:
            assert_formula_is_right(rng, graph, answer)
            checked += 1


@pytest.mark.parametrize("text", [FRONT_DOOR, NAPKIN, "A->M->Y; Z->A; Z->M; Z->N->Y; A<->Y; A<->Z; A<->N; Y<->Z"])
def test_json_formulas_that_reuse_a_name(text):
    assert_formula_is_right(random.Random(0), graph := api.load_graph(text), identify(graph, "A", "Y"))


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("A->W; A<->W; Y->W", "W"),  # the hedge reaches the outcome only through a collider
        ("A->D; A<->D; D->W; W<->Y", "W"),
        ("A->D; A<->D; B->D; B->C; Y->C; C->E", ["D", "E"]),
        ("A->D->B->E; B->Y; A<->B; D<->E; A<->E; E->Y", ()),  # the way to the outcome crosses the hull
    ],
)
def test_awkward_hedges(text, given):
    assert_models_hold(graph := api.load_graph(text), identify(graph, "A", "Y", given))


def test_a_wrong_formula_is_never_shown(monkeypatch):
    monkeypatch.setattr(api, "solve", lambda *_: Estimand(P(variables("Y"), variables("A"))))
    with pytest.raises(InternalError, match="fails in an exact model"):
        identify(NAPKIN, "A", "Y")


def test_large_graphs_say_what_was_not_done(tmp_path):
    causes = [f"Z{i}" for i in range(40)]
    wide = CausalGraph(("A", "Y", *causes), (("A", "Y"), *((z, v) for z in causes for v in "AY")))
    answer = identify(wide, "A", "Y")
    assert (answer.verdict, answer.compared) == ("proved", False) and "too large to compare" in str(answer)
    chain = "A->Y; " + "<->".join(["A", *causes, "Y"]) + "".join(f"; {z}->Y" for z in causes)
    answer = identify(chain, "A", "Y", certify=tmp_path)
    assert (answer.identified, answer.verdict) == (False, "unknown") and "too large for two" in str(answer)
    [checked] = verify(tmp_path)
    assert checked.valid and "criterion" in checked.claim and "no pair of models" in checked.notes[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"do": "A", "outcome": "A"}, "only one of"),
        ({"do": "A", "outcome": "Y", "given": "Y"}, "only one of"),
        ({"do": "a", "outcome": "Y"}, "did you mean 'A'"),
        ({"outcome": "Y"}, "--do"),
        ({"do": "U", "outcome": "Y"}, "latent"),
        ({"do": "M", "outcome": "Y", "intervenable": "A"}, "sets M, but only A can be set"),
    ],
)
def test_bad_questions(arguments, message):
    with pytest.raises(InputError, match=message):
        identify("dag { U [latent]; U -> A -> M -> Y; U -> Y }", **arguments)


def test_the_command(cli):
    done = cli("identify", BOW, "--do", "A", "--outcome", "Y", "--json")
    assert done.status == 0 and done.lines[0]["hedge"] == {"district": ["Y"], "hull": ["A", "Y"]}
    assert "p(Y=1) = 3/8" in cli("identify", BOW, "--do", "A", "--outcome", "Y", "--explain").out
    odd = 'dag { "a b" [exposure]; "y\'" [outcome]; "a b" -> "m|" -> "y\'"; "a b" <-> "y\'" }'
    assert identify("p->sum_x->do; p<->do", "p", "do").verdict == "proved"
    assert cli("identify", odd, "--json").lines[0]["verdict"] == "proved"


def test_output_does_not_depend_on_hashing():
    graph = str(random_graph(random.Random(3), 12, 0.3, 0.1))
    code = f"""
from swigsat.identification.api import identify
for a in "0123": print(identify({graph!r}, a, ["10", "11"], "7", explain=True).as_json())"""
    path = {"PYTHONPATH": ":".join(sys.path)}
    runs = {subprocess.check_output([sys.executable, "-c", code], env={**path, "PYTHONHASHSEED": s}) for s in "12"}
    assert len(runs) == 1


def _swap_row(c):
    c["countermodels"]["models"][1]["Y"]["table"][0] = ["1/2", "1/2"]


def _same_models(c):
    c["countermodels"]["models"][1] = c["countermodels"]["models"][0]


def _drop_edge(c):
    c["setting"]["graph"]["bidirected"] = []
    c["claim"] = c["claim"].replace("; A <-> Y", "")


def _add_edge(c):
    c["countermodels"]["support"]["bidirected"] = [["A", "Z"]]


@pytest.mark.parametrize(
    ("graph", "tamper", "reason"),
    [
        (NAPKIN, lambda c: c.update(equation="p[do A](Y) = p(Y | A)"), "not shown"),
        (NAPKIN, lambda c: c.update(equation="p[do A](Y) = p(Y | A)", verdict="tested"), "not found equal"),
        (NAPKIN, lambda c: c.update(equation="p[do A](Y) = p[do A](Y)"), "observed probabilities"),
        (NAPKIN, lambda c: c.update(equation="p(Y) = p(Y)"), "not one for the effect"),
        (NAPKIN, lambda c: c.update(equation=None), "another claim"),
        (NAPKIN, lambda c: c.update(verdict="refuted"), "parts"),
        (NAPKIN, lambda c: c["setting"].update(intervenable=["M"]), "only M can be set"),
        (NAPKIN, lambda c: c["setting"]["graph"]["directed"].append(["Y", "W"]), "cycle"),
        (BOW, lambda c: c.update(verdict="proved"), "parts"),
        (BOW, lambda c: c["hedge"].update(hull=["Y"]), "hull"),
        (BOW, lambda c: c["countermodels"]["difference"].update(left="1/3"), "records"),
        (BOW, _swap_row, "differ on the observed data"),
        (BOW, _same_models, "agree on the effect"),
        (BOW, _drop_edge, "hull"),
        (f"{BOW}; Z", _add_edge, "edge that the graph lacks"),
    ],
)
def test_tampering(tmp_path, graph, tamper, reason):
    path = identify(graph, "A", "Y", certify=tmp_path).certificate
    assert verify(path)[0].valid
    tamper(certificate := json.loads(path.read_text("utf-8")))
    path.write_text(json.dumps(certificate), "utf-8")
    [checked] = verify(path)
    assert not checked.valid and reason in checked.reason
