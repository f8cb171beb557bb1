"""`regime` and `randomized` against the definitions, and the dynamic g-formula against exact models."""

import math
import random
from fractions import Fraction
from itertools import product

import networkx as nx
import pytest
from effects import exact_model, random_effect, subsets

from swigsat.common.examples import Mechanism, MixedGraph
from swigsat.common.formulas import P, Variable, variables
from swigsat.queries.randomization import randomized
from swigsat.queries.regimes import regime
from swigsat.reference.g_methods import g_criterion
from swigsat.reference.graph import Fixed
from swigsat.reference.probability import Model, random_rows
from swigsat.reference.randomization import frcistg, rcistg
from swigsat.reference.regimes import regime_criterion, under_rules
from swigsat.reference.tables import UNIT, Table, contract


def random_rules(graph, seed):
    """Each rule reads some of what comes before it in the order of the vertices' numbers."""
    rng, rules = random.Random(seed), {}
    for a in graph.exposure:
        natural = [v for v in sorted(graph.vertices) if v <= a and v not in graph.latent]
        assigned = [f"{b}+" for b in graph.exposure if b < a]
        rules[a] = [v for v in natural + assigned if rng.random() < 0.4]
    return rules


def random_densities(model, rules, seed):
    row, densities = random_rows(random.Random(seed), 1 << 16), {}
    for a, inputs in rules.items():
        shape = [model.states[v.rstrip("+")] for v in (*inputs, a)]
        rows = [row(shape[-1]) for _ in range(math.prod(shape[:-1]))]
        flat = Table.of((), rows).values
        densities[f"{a}+"] = Table.of(map(Variable, [*inputs, f"{a}+"]), flat.reshape(shape))
    return densities


def under_the_regime(model, densities, kept):
    """The truth: every variable's own mechanism, with each treatment's children listening to its assigned value."""
    factors = list(densities.values())
    for v, parents in model.parents.items():
        names = {Variable(u): Variable(f"{u}+") for u in parents if f"{u}+" in densities}
        factors.append(model.value(P(variables([v]), do=variables(parents))).renamed(names))
    return contract(factors, variables(kept))


def evaluated(formula, model, densities, unsummed=()):
    """The value of a formula's JSON, from the observed distribution alone."""
    if "sum" in formula:
        return evaluated(formula["of"], model, densities).without(variables(formula["sum"]) - variables(unsummed))
    if "product" in formula:
        return math.prod((evaluated(part, model, densities) for part in formula["product"]), start=UNIT)
    if "ratio" in formula:
        top, bottom = (evaluated(part, model, densities) for part in formula["ratio"])
        return top / bottom
    if "q" in formula:
        density = densities[formula["q"][0]]
        assert set(density.variables) == variables(formula["q"] + formula["given"])
        return density
    event, given = ([name.rstrip("+") for name in formula[key]] for key in ("p", "given"))
    names = {Variable(name.rstrip("+")): Variable(name) for name in formula["p"] + formula["given"]}
    return model.value(P(variables(event), variables(given))).renamed(names)


def same(first, second):
    _, left, right = first.aligned(second)
    return set(first.variables) == set(second.variables) and (left == right).all()


def test_every_formula_is_the_outcome_under_the_regime_on_exact_models():
    natural = 0
    for seed in range(70):
        graph = random_effect(seed, 5, bidirected=0.12)
        rules = random_rules(graph, seed)
        result = regime(graph, rules=rules)
        if result.found:
            model, line = exact_model(graph, seed), result.as_json()
            densities = random_densities(model, rules, seed)
            for key, kept in product(("formula", "weighted_formula"), (graph.outcome, result.joint)):
                truth = under_the_regime(model, densities, kept)
                assert same(evaluated(line[key], model, densities, kept), truth), (seed, key, kept)
            natural += not set(result.joint).isdisjoint(graph.exposure)
    assert natural > 5


def test_the_search_agrees_with_brute_force():
    answers = set()
    for seed in range(100, 160):
        graph = random_effect(seed, 5)
        rules, A, Y = random_rules(graph, seed), set(graph.exposure), set(graph.outcome)
        D = under_rules(graph.reference, {a: {Fixed(v[0]) if "+" in v else v for v in rules[a]} for a in A})
        dag = graph.reference.directed.copy()
        dag.add_edges_from((v[0], a) for a in A for v in rules[a] if v != a)
        read = {v[0] for a in A for v in rules[a]} - A - Y
        sizes = [
            len(L | read)
            for L in subsets(set(graph.vertices) - A - Y - read - set(graph.latent))
            if any(regime_criterion(D, tuple(order), A, L | read, Y) for order in nx.all_topological_sorts(dag))
        ]
        result = regime(graph, rules=rules)
        answers.add(size := len(result.covariates) if result.found else None)
        assert size == min(sizes, default=None), seed
    assert {None, 0, 1, 2} <= answers


def test_theorem_31_needs_more_than_independence_from_the_indicator():
    """Condition (65) as printed holds here, for a treatment with three values, and yet the formula is wrong."""
    graph = MixedGraph(["H", "A", "Y"], [("H", "A"), ("H", "Y"), ("A", "Y")], [])
    risks = [[Fraction(1, 2) + Fraction([0, 1, -1][(h - a) % 3], 4) for a in range(3)] for h in range(3)]
    mechanisms = {
        "H": Mechanism([], [["1/3"] * 3]),
        "A": Mechanism(["H"], [["1/2" if a == h else "1/4" for a in range(3)] for h in range(3)]),
        "Y": Mechanism(["H", "A"], [[str(1 - risk), str(risk)] for row in risks for risk in row]),
    }
    model, A, Y = Model(graph, mechanisms), variables("A"), variables("Y")
    assert same(model.value(P(Y, given=A, do=A)), model.value(P(Y, do=A)))  # Y(a) is independent of I(A = a)
    one_more = {"A+": Table.of(map(Variable, ["A", "A+"]), [[0, 1, 0], [0, 0, 1], [1, 0, 0]])}
    formula = regime("A->Y", outcome="Y", rules={"A": "A"}).as_json()["formula"]
    assert evaluated(formula, model, one_more).values[1] == Fraction(1, 2)
    assert under_the_regime(model, one_more, "Y").values[1] == Fraction(7, 16)
    assert not regime("A->Y; A<->Y", outcome="Y", rules={"A": "A"}).found  # d-separation is not misled


def test_a_rule_that_changes_nothing_and_one_that_sets_a_constant():
    graph = random_effect(3, 5, 1, 1, bidirected=0)
    (a,), model = graph.exposure, exact_model(graph)
    A, Y, states = variables([a]), variables(graph.outcome), range(model.states[a])
    formula, axes = regime(graph, rules={a: a}).as_json()["formula"], [Variable(a), Variable(f"{a}+")]
    unchanged, constant = ([[int(j == (i if keep else 0)) for j in states] for i in states] for keep in (True, False))
    assert same(evaluated(formula, model, {f"{a}+": Table.of(axes, unchanged)}), model.value(P(Y)))
    at_zero = (model.value(P(Y, do=A)) * Table.of(A, constant[0])).without(A)
    assert same(evaluated(formula, model, {f"{a}+": Table.of(axes, constant)}), at_zero)


def test_the_randomized_models_are_those_of_the_definitions():
    seen = set()
    for seed in range(150):
        graph = random_effect(seed, 5)
        order = tuple(v for v in sorted(graph.vertices) if v not in graph.latent)
        G, A, Y = graph.reference, set(graph.exposure), set(graph.outcome)
        L = set(order) - A
        holds = {
            "FRCISTG": frcistg(G, order, A, L),
            "RCISTG": rcistg(G, order, A, L),
            "RCISTG:Y": g_criterion(G, order, A, L - Y, Y),
        }
        seen.add(models := randomized(graph, order=order).models)
        assert models == tuple(filter(holds.get, holds))
    assert sorted(map(len, seen)) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--rule", "A"], "has no colon"),
        (["--rule", "A: L"], "not known until its treatment is assigned"),
        (["--rule", "A: A+"], "not known until its treatment is assigned"),
        (["--rule", "A: C+"], "C is not a treatment"),
        (["--rule", "A: c"], "did you mean 'C'"),
        (["--rule", "L: C"], "L has a rule, but is not a treatment"),
        (["--rule", "A: C", "--order", "A"], "leaves out C"),
        (["--rule", "A: C", "--order", "A,C"], "before its cause"),
    ],
)
def test_bad_rules(cli, options, message):
    done = cli("regime", "A->L; L->Y; C->Y", "--do", "A", "--outcome", "Y", *options)
    assert done.status == 2 and message in done.err


def test_from_the_shell(cli):
    question = ("regime", "L->A; L->Y; A->Y", "--outcome", "Y", "--rule", "A: L")
    (line,) = cli(*question, "--json").lines
    assert (line["rules"], line["text"]) == ({"A": ["L"]}, "Σ_{L, A+} p(L) q(A+ | L) p(Y | L, A+)")
    assert line["weighted_latex"] == r"\sum_{L, A^{+}} \frac{p(L, A^{+}, Y)\, q(A^{+} \mid L)}{p(A^{+} \mid L)}"
    assert cli(*question).out == f"{regime(question[1], outcome='Y', rules={'A': 'L'})}\n"
    graded = cli("randomized", question[1], "--do", "A", "--outcome", "Y", "--order", "L,A", "--json")
    assert graded.lines[0]["models"] == ["FRCISTG", "RCISTG", "RCISTG:Y"]


def test_the_dynamic_swig_as_data_and_as_a_picture(cli, tmp_path):
    rules = {"A": "A", "B": "A+, L"}
    swig = regime("C->A; A->L; L->Y; B->Y", outcome="Y", rules=rules).dynamic_swig
    data, picture = swig.as_json(), swig.picture()
    assert (data["dashed"], data["labelled"]) == ([("A", "A+"), ("L", "B+"), ("A+", "B+")], ("L", "Y"))
    assert data["directed"] == [("C", "A"), ("A+", "L"), ("L", "Y"), ("B+", "Y")]
    halves = {half.name: half for node in picture.nodes for half in node.halves}
    names = {name: half.label.name + half.label.superscript for name, half in halves.items()}
    for kind in ("directed", "dashed"):
        assert [(names[edge.tail], names[edge.head]) for edge in picture.edges if edge.kind == kind] == data[kind]
    assert {half.style for half in halves.values()} == {"random"}
    assert cli("regime", "A->Y", "--outcome", "Y", "--rule", "A: A", "-o", tmp_path / "g.svg").status == 0
    assert "stroke-dasharray" in (tmp_path / "g.svg").read_text("utf-8")
