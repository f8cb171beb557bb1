"""`ask` against brute force over response types, and its command line."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import pytest
from response_types import generic_units, holds_in, random_graph, random_statement, responses, unit_function

from swigsat.common.errors import InputError
from swigsat.counterfactuals.ask import ask, ask_all
from swigsat.graphs.load import load_graph
from swigsat.kernel.independence import read_statement
from swigsat.kernel.worlds import Dag
from swigsat.reference.implication import Diagram, Question

MODELS = ("ffrcistg", "npsem-ie")
MEDIATION = "Z->M->Y; Z->Y"
CROSS_WORLD = "Y(Z=1,M=0) _||_ M(Z=0) | Z"


def small_graphs(rng, states, most_types, hidden=0.08):
    while True:
        graph = random_graph(rng, rng.choice([2, 3, 3, 4]), hidden=hidden)
        if graph.directed and states ** len(responses(Dag.of(graph).parents, states)) <= most_types:
            yield graph


def statements_with_work(rng, graph):
    """Most random statements are settled by their own condition. Few of those are kept."""
    while True:
        statement = random_statement(rng, graph.vertices)
        derivation = Question(Diagram(graph), statement).derivation("ffrcistg")
        if not derivation or derivation.rule != "settled" or rng.random() < 0.1:
            yield statement


def listed_units(model):
    cells = {v: list(product(*(range(model.states[u]) for u in parents))) for v, parents in model.parents.items()}
    return [
        (Fraction(unit.p), {(v, cell): x for v in cells for cell, x in zip(cells[v], unit.responses[v], strict=True)})
        for unit in model.units
    ]


def lies_in(model, name):
    """Straight from Definitions 2 and 3."""
    units = listed_units(model)
    if name == "npsem-ie":
        families = [[[cell for cell in units[0][1] if cell[0] == v] for v in model.parents]]
    else:
        worlds = (dict(zip(model.states, row, strict=True)) for row in product(*map(range, model.states.values())))
        families = [[[(v, tuple(world[u] for u in us))] for v, us in model.parents.items()] for world in worlds]
    for groups in families:
        joint, margins = Counter(), [Counter() for _ in groups]
        for p, table in units:
            row = tuple(tuple(table[cell] for cell in group) for group in groups)
            joint[row] += p
            for margin, part in zip(margins, row, strict=True):
                margin[part] += p
        for row, p in joint.items():
            for margin, part in zip(margins, row, strict=True):
                p /= margin[part]
            if p != 1:
                return False
    return True


@pytest.mark.parametrize(("states", "graphs", "most_types"), [(2, 36, 256), (3, 8, 243)])
def test_verdicts_and_witnesses_agree_with_brute_force(states, graphs, most_types):
    rng, seen = random.Random(states), Counter()
    for graph, _ in zip(small_graphs(rng, states, most_types), range(graphs), strict=False):
        loaded = load_graph(str(graph))
        units = {model: generic_units(rng, Dag.of(graph).parents, model, states) for model in MODELS}
        for statement, _ in zip(statements_with_work(rng, graph), range(8), strict=False):
            truth = {model: holds_in(units[model], statement, states) for model in MODELS}
            seen["differ"] += len(set(truth.values())) - 1
            for model in MODELS:
                answer = ask(
                    loaded, str(statement), model=model, states=states, compare=False, witness=rng.random() < 0.3
                )
                assert answer.verdict != "unknown" and bool(answer) == truth[model], (str(graph), str(answer))
                seen[answer.derivation.rule if answer.derivation else "path" if answer.path else answer.verdict] += 1
                if answer.dependence:
                    found = answer.dependence.model
                    assert lies_in(found, model) and set(found.states.values()) == {states}
                    witness = [(p, unit_function(found.parents, table)) for p, table in listed_units(found)]
                    assert not holds_in(witness, statement, states)
    assert {"swig", "errors", "settled", "path", "refuted", "differ"} <= set(+seen)


def test_what_is_proved_holds_at_random_points_of_larger_graphs():
    rng, rules = random.Random(0), Counter()
    while rules["errors"] < 40:
        graph = random_graph(rng, 5, density=0.35, hidden=0.05, most_parents=2)
        question = Question(Diagram(graph), next(statements_with_work(rng, graph)))
        for model in MODELS:
            if derivation := question.derivation(model):
                rules[derivation.rule] += 1
                assert question.failure(model, question.state_space(3)) is None, (str(graph), str(question.statement))
    assert len(rules) == 4


def test_hidden_causes_with_two_states_hide_no_dependence():
    rng, held = random.Random(1), Counter()
    for _ in range(150):
        graph = random_graph(rng, 4, density=0.35, hidden=0.3, most_parents=2)
        question = Question(Diagram(graph), next(statements_with_work(rng, graph)))
        binary = question.state_space(2)
        wide = binary | dict.fromkeys(question.diagram.dag.hidden, 4)
        for model in MODELS:
            holds = question.failure(model, binary) is None
            held[holds] += 1
            assert holds == (question.failure(model, wide) is None)
    assert min(held[True], held[False]) > 30


def test_separation_agrees_with_networkx_and_each_path_is_open():
    rng = random.Random(2)
    for _ in range(25):
        graph = random_graph(rng, 7, density=0.25, hidden=0.08)
        dag, queries = graph.to_networkx(), []
        for x, y in combinations(graph.vertices, 2):
            queries.append((x, y, [v for v in graph.vertices if v not in (x, y) and rng.random() < 0.35]))
        answers = ask_all(str(graph), [f"{x} _||_ {y} | {', '.join(given)}" for x, y, given in queries])
        for (x, y, given), answer in zip(queries, answers, strict=True):
            assert answer.verdict == ("proved" if nx.is_d_separator(dag, x, y, set(given)) else "refuted")
            assert answer or (answer.path.nodes[0], answer.path.nodes[-1]) == (x, y)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("Y _||_ Y", "refuted"),
        ("Y _||_ Y | Y", "proved"),
        ("Y(A=0) _||_ Y | A=0", "refuted"),
        ("Y(A=0) _||_ A | Y, A=0", "proved"),
        ("Y(a) _||_ A | A=a", "proved"),
        ("Y=0, Y=1 _||_ A", "proved"),
        ("Y, A=0 _||_ Y | A=1", "proved"),
        ("Y _||_ A | A=0, A=1", "proved"),
        ("Y(A=s) _||_ Y(A=0) | A=s, A=0, Y", "proved"),
        ("Y(A=s) _||_ Y(A=0) | A=s, Y=1, Y(A=t)=0", "proved"),
        ("A(A=0) _||_ A", "refuted"),
        ("Y(A=A) _||_ A", "refuted"),
        ("Y(A=7) _||_ A", "proved"),
        ("Y(A=7) _||_ Y(A=3)", "refuted"),
        ("A _||_ Y(A=1) | Y(A=0)=Y(A=1)", "refuted"),
    ],
)
def test_repeated_counterfactuals_and_conditions_on_values(statement, verdict):
    assert ask("A->Y", statement).verdict == verdict


def test_what_holds_for_two_states_can_fail_for_three():
    statement = "Y _||_ A | Y(A=0)=0, Y(A=1)=0"
    binary = ask("A->Y", statement, states=2)
    assert (binary.verdict, binary.states) == ("tested", (2,))
    assert ask("A->Y", statement).dependence.model.states == {"A": 3, "Y": 3}


def test_a_witness_is_as_small_as_the_one_in_the_paper(cli):
    done = cli("ask", MEDIATION, CROSS_WORLD, "--json")
    (line,) = done.lines
    assert (done.status, line["verdict"], line["other"]) == (1, "refuted", "proved")
    assert line["model"]["parents"] == {"Z": [], "M": ["Z"], "Y": ["Z", "M"]}
    assert [unit["p"] for unit in line["model"]["units"]] == ["1/2", "1/2"]


def test_the_text_says_when_the_other_model_differs(cli):
    assert "under NPSEM-IE it is proved" in cli("ask", MEDIATION, CROSS_WORLD).out
    assert "under FFRCISTG it is refuted" in cli("ask", MEDIATION, CROSS_WORLD, "--model", "npsem-ie").out
    assert "note" not in cli("ask", MEDIATION, CROSS_WORLD, "--no-compare").out
    assert "note" not in cli("ask", MEDIATION, "Y(z) _||_ Z", "Y _||_ Z").out


def test_a_refusal_shows_the_open_path(cli):
    assert "Y <- Z -> M" in cli("ask", MEDIATION, "Y(m) _||_ M").out
    assert cli("ask", "A->B; B<->C", "A _||_ C | B", "--json").lines[0]["path"] == ["A", "B", "C"]


def test_a_proof_shows_its_steps():
    steps = ask("X0->Z->Y; Z<->X1; X1->Y; X0->X1", "Y(x0, x1) _||_ X1 | Z, X0=x0").steps
    assert steps == [
        "by consistency, given Z, X0=x0: X1 = X1(X0=x0); Z = Z(X0=x0)",
        "in the SWIG G(X0=x0, X1=x1) no path is open between Y and X1 given X0, Z",
    ]


def test_a_model_with_too_many_units_is_factored():
    zigzag = "; ".join(f"R{i}->C{i}; R{i + 1}->C{i}" for i in range(14))
    given = ", ".join(f"C{i}" for i in range(14))
    model = ask(zigzag, f"R0 _||_ R14 | {given}", witness=True).dependence.model
    assert not model.units and sum(len(units) == 2 for units in model.factors) >= 14


def test_a_graph_too_large_to_test_can_be_refuted_by_a_part_of_it():
    wide = "; ".join(f"A->P{i}->Y; P{i}<->Y" for i in range(30)) + "; A->M"
    answer = ask(wide, "Y(A=1) _||_ M(A=0)")
    assert (answer.verdict, answer.other) == ("refuted", "proved")
    assert sum(states > 1 for states in answer.dependence.model.states.values()) == 4


def test_three_states_are_left_out_when_only_they_are_too_large():
    answer = ask("; ".join(f"P{i}->Y" for i in range(15)) + "; A->B", "B _||_ A | B(A=0)=0, B(A=1)=0, Y")
    assert (answer.verdict, answer.states) == ("tested", (2,)) and "not tested further: with 3 states" in str(answer)


def test_past_the_limits_the_answer_is_unknown(cli):
    chain = "->".join(f"V{i}" for i in range(1500))
    assert ask(chain, "V1499(V0=0) _||_ V0").verdict == "proved"
    done = cli("ask", chain, "V1499(V0=0) _||_ V1499(V0=1)")
    assert done.status == 3 and "past the limit of 200" in done.out
    wide = "; ".join(f"P{i}->A" for i in range(25)) + "; A->Y"
    assert "cells" in ask(wide, "Y _||_ A | Y(A=0)=0, Y(A=1)=0").reason
    assert "cells" in ask("A->Y", "Y(A=0) _||_ Y(A=999999999)").reason
    assert ask(MEDIATION, CROSS_WORLD, timeout=1e-9).verdict == "unknown"


@pytest.mark.parametrize(
    ("options", "word"), [({"states": 1}, "states"), ({"model": "npsem"}, "npsem-ie"), ({"states": 2}, "0 to 1")]
)
def test_bad_options_are_named(options, word):
    with pytest.raises(InputError, match=word):
        ask("A->Y", "Y(A=2) _||_ A", **options)


def test_a_bad_statement_stops_the_command_before_any_answer(cli):
    done = cli("ask", "Age->Y", "Age _||_ Y", "age _||_ Y")
    assert (done.status, done.out) == (2, "") and "did you mean 'Age'" in done.err


def test_networkx_graphs_with_odd_names_can_be_asked():
    graph = nx.DiGraph([(1, 'a "b"'), ('a "b"', "c d")])
    assert ask(graph, r'"1" _||_ "c d" | "a \"b\""').verdict == "proved"
    assert read_statement(str(ask(graph, '"c d"("1"=0) _||_ 1').question.statement), {"1", "c d"}).left[0].term.settings
