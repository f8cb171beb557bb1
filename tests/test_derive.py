"""`derive`, its notation and certificates, and the derivations of `identify --explain`."""

import json
import random

import pytest
from brute_force import causal
from small_graphs import random_graph

from swigsat.checker.verify import verify
from swigsat.common.errors import InputError
from swigsat.common.formulas import Identity, P, terms, variables
from swigsat.graphs.load import load_graph
from swigsat.identification.api import identify
from swigsat.identification.derivations import derive
from swigsat.identification.explanation import derivation_lines
from swigsat.reference.calculus import application, obstacle_to_fixing
from swigsat.reference.equations import agreements, agrees
from swigsat.reference.notation import read_equations
from swigsat.reference.surgery import swig

FRONT_DOOR = "A->M; M->Y; A<->Y"


@pytest.mark.parametrize(
    ("step", "rule", "verdict", "path"),
    [
        ("p(M | do(A)) = p(M | A)", 2, "proved", None),
        ("P(y | a) = P(y | do(a))", 2, "refuted", "Y <-> A"),
        ("p(Y(m) | M, A) = p(Y(m) | A)", 1, "proved", None),
        ("p(Y | M, A) = p(Y | M)", 1, "refuted", "Y <-> A"),
        ("p(Y(a) | A) = p(Y | A)", None, "proved", None),
        ("p(Y(a) | A') = p(Y | A')", 3, "refuted", "Y <- M <- fixed(A)"),
        ("p(A(m)) = p(A)", 3, "proved", None),
        ("p(Y(a)) = p(Y)", 3, "refuted", "Y <- M <- fixed(A)"),
        ("p[fix M](Y(a)) = p[fix M](Y)", 3, "proved", None),
        ("p(Y(a) | M(a), A') = p(Y | M, A')", 3, "proved", "M <- fixed(A)"),  # true, but not by that rule
        ("sum_m p(M(a)) p(Y(m)) = sum_m p(Y(m)) * p(M | A=a)", 2, "proved", None),
    ],
)
def test_one_step(step, rule, verdict, path):
    [judged] = derive(FRONT_DOOR, step).steps
    assert ([use.rule for use in judged.uses], judged.verdict) == ([rule], verdict)
    assert (judged.path and str(judged.path)) == path
    assert (judged.counterexample is not None) == (verdict == "refuted")


def test_a_formula_of_ones_own(cli):
    right = "p(Y | do(A)) = Σ_m p(m | a) Σ_{a'} p(y | m, A=a') p(a')"
    assert cli("derive", FRONT_DOOR, right).status == 0
    done = cli("derive", FRONT_DOOR, right, "p(Y | do(A)) = Σ_m p(m | a) p(y | m, a)", "--json")
    assert done.status == 1 and [step["verdict"] for step in done.lines[0]["steps"]] == ["proved", "refuted"]
    [difference] = done.lines[0]["steps"][1]["counterexample"]["differences"]
    assert difference["left"] != difference["right"]


def test_rules_hold_when_fixing_divides_and_open_paths_get_models():
    rng, seen = random.Random(0), set()
    for _ in range(400):
        graph = causal(random_graph(rng, 5, 0.5, 0.2))
        y, c, *rest = rng.sample(graph.vertices, 5)
        B, M, W = ({v for v in rest if rng.random() < 0.3} for _ in range(3))
        if obstacle_to_fixing(swig(graph.reference, B), M):
            continue
        plain = P(*map(variables, ([y], W - M, B, M)))
        seeing = P(plain.outcome, plain.given | variables([c]), plain.do, plain.fix)
        setting = P(plain.outcome, plain.given, plain.do | variables([c]), plain.fix)
        both = P(plain.outcome, seeing.given, setting.do, plain.fix)
        identity = Identity(*rng.choice([rng.sample([plain, seeing, setting], 2)] * 4 + [(both, seeing)]))
        use = application(graph.reference, identity.left, identity.right)
        if not use.path:
            assert agrees(graph.mixed, identity)
        elif use.rule != 3 and rng.random() < 0.2:
            assert derive(graph, str(identity)).verdict == "refuted"
        seen.add((use.rule, bool(use.path), bool(M)))
    assert len(seen) == 14


def test_an_open_path_in_a_large_graph_gets_a_small_model():
    graph = "A->Y; " + "; ".join(f"A<-Z{i}->Y" for i in range(60))
    [step] = derive(graph, "p(Y(a)) = p(Y | A)").steps
    assert step.verdict == "refuted" and len(step.counterexample.graph.vertices) == 3
    assert derive(graph, "p(Y(a)) = p(Y | A) p(A)").verdict == "unknown"


def test_explanations_hold_and_set_only_the_treatments():
    rng, kinds = random.Random(1), set()
    for _ in range(150):
        graph = causal(random_graph(rng, 5, 0.55, 0.2))
        names = rng.sample("0123", 3)
        do, given = names[: rng.choice([1, 2])], names[2:] * (rng.random() < 0.3)
        answer = identify(graph, do, "4", given, explain=True, check=False)
        if not answer.identified:
            continue
        equations = [step.equation for step in answer.derivation]
        assert (equations[0].left, equations[-1].right) == (answer.effect.term, answer.formula)
        assert all(term.do <= variables(do) for e in equations for term in [*terms(e.left), *terms(e.right)])
        assert agreements(graph.mixed, equations) == [True] * len(equations)
        again = derive(graph, derivation_lines(answer.derivation), intervenable=do)
        assert again.verdict == "proved"
        for step, judged in zip(answer.derivation, again.steps, strict=True):
            assert step.rule is None or [step.rule] == [use.rule for use in judged.uses if not use.path]
            kinds.add((step.rule, any(term.fix for term in terms(step.equation.left))))
    assert {(2, True), (3, True), (2, False), (3, False)} <= kinds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected an equation"),
        ("p(Y)\np(Y) = p(Y)", "line 1: expected an equation"),
        ("p(Y) = p(Y | Mm)", "column 14: the graph has no observed vertex 'Mm'; did you mean 'M'"),
        ("p(Y) = p(Y", "expected '\\)', but the line ends"),
        ("p(Y(a) | M) = p(Y)", "mixes worlds"),
        ("p(Y | A=1) = p(Y)", "not as a number"),
        ("p(Y | A=m) = p(Y)", "its own name"),
        ("p(Y) = sum_a p(Y, a) / p(a)", "whether the division is inside"),
        ("p(Y) = p(Y) / p(A) p(A)", "where the denominator ends"),
        ("p(Y(a), M(a')) = p(Y)", "two values"),
        ("p(do(A)) = 1", "no outcome"),
        ("p[fix A](Y) = p(Y)", "A shares a district with its descendant Y"),
        ("p[fix M](M) = 1", "no longer random"),
        ("p(Y(m)) = p(Y)", "sets M, but only A can be set"),
        ("(" * 500, "nested past the limit"),
    ],
)
def test_bad_steps(text, message):
    with pytest.raises(InputError, match=message):
        derive(FRONT_DOOR, text, intervenable="A")


def test_garbled_steps_get_a_message_or_read_back_the_same():
    G, rng, read = load_graph(FRONT_DOOR).reference, random.Random(0), 0
    for _ in range(2000):
        text = list('p(Y(a) | a\') = [Σ_{M} p[do A; fix M](Y) p(m | do(A))] / p("A")')
        text[rng.randrange(len(text))] = rng.choice(["", *"()[]{}|,'=/\"\\1pAY#\n"])
        try:
            equations = read_equations(G, "".join(text), "text")
        except InputError:
            continue
        assert read_equations(G, "\n".join(map(str, equations)), "text") == equations
        read += 1
    assert read


def test_steps_from_a_file(cli, tmp_path):
    (path := tmp_path / "steps.txt").write_text("p(M(a))  # the mediator\n  = p(M | A)\n")
    assert "Rule 2: M ⊥ A" in cli("derive", FRONT_DOOR, "--file", path).out
    assert cli("derive", FRONT_DOOR).status == 2


def _restate(c, step):
    c["claim"] = c["claim"].replace(c["steps"][0], step)
    c["steps"] = [step]


@pytest.mark.parametrize(
    ("step", "tamper", "reason"),
    [
        ("p(M(a)) = p(M | A)", lambda c: _restate(c, "p(Y(a)) = p(Y | A)"), "step 1 is not proved"),
        ("p(M(a)) = p(M | A)", lambda c: c.update(steps=["p(M) = p(M)"]), "another claim"),
        ("p(Y(a)) = p(Y | A)", lambda c: c.update(verdict="tested", counterexample=None), "step 1 is not tested"),
        ("p(Y(a)) = p(Y | A)", lambda c: c.update(verdict="proved"), "parts"),
        ("p(Y(a)) = p(Y | A)", lambda c: _restate(c, "p(Y) = p(Y)"), "records"),
        ("p(Y(a)) = p(Y | A)", lambda c: _restate(c, "p(M) = p(Y)"), "lacks a variable"),
        ("p(Y(a)) = p(Y | A)", lambda c: c["counterexample"].update(step=0), "no step 0"),
        ("p(Y(a)) = p(Y | A)", lambda c: c["counterexample"]["support"].update(directed=[["A", "Y"]]), "edge"),
    ],
)
def test_tampering(tmp_path, step, tamper, reason):
    path = derive(FRONT_DOOR, step, certify=tmp_path).certificate
    assert verify(path)[0].valid
    tamper(certificate := json.loads(path.read_text("utf-8")))
    path.write_text(json.dumps(certificate), "utf-8")
    [checked] = verify(path)
    assert not checked.valid and reason in checked.reason
