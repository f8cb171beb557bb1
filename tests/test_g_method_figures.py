"""What Richardson and Robins say of their figures' adjustment sets, g-formulas and dynamic regimes.

The figures are rebuilt from the paper's prose, and each ↔ edge is one of its hidden variables H.
"""

import networkx as nx
import pytest
from effects import exact_model

from swigsat.common.formulas import Identity, P, as_text, product, summed, variables
from swigsat.graphs.load import load_graph
from swigsat.queries.adjustment import adjust, check_adjustment
from swigsat.queries.g_formula import gformula, gformulas
from swigsat.queries.randomization import randomized
from swigsat.queries.regimes import regime
from swigsat.reference.g_methods import g_formula
from swigsat.reference.graph import Fixed
from swigsat.reference.regimes import dynamic_dsep, under_rules
from swigsat.reference.separation import dsep
from swigsat.reference.surgery import cut_out, swig

FIGURE_11 = "A0->L; A0->A1; A0->Y; L->A1; L->Y; A1->Y"
FIGURE_12 = FIGURE_11 + "; L<->Y"
FIGURE_13 = "A0->L; A0->A1; A0->Y; L->A1; A1->Y; A0<->L; L<->Y"
FIGURE_14 = "A1->L2; L2->Y; A2->L3; L3->Y; A1<->L3; A2<->L2"
FIGURE_15 = "X0->Z; Z->Y; X1->Y; X0->X1; Z<->X1"
FIGURE_16 = "A->Y; A<->Z; Z<->Y"
FIGURE_17 = "A->Y; S->Y; A<->S"
FIGURE_18 = "A0->A1; A0->D2; D1->A1; D1->D2; A0<->D1; A1<->D2"
FIGURE_19 = "A1->L; A1->A2; A1->Y; L->A2; L->Y; A2->Y; A1<->A2; L<->Y"
FIGURE_21_I = {"A1": "A1", "A2": "A1, A1+, L"}
FIGURE_21_II = {"A1": "A1", "A2": "A1, A1+, L, A2"}
FORMULA_39 = "Σ_{L} p(L | A0) p(Y | A0, A1, L)"
BOTH = ["A0", "A1"]


def failures(steps):
    return [step.path_text for step in steps if not step.holds]


def test_figure_5():
    assert adjust("L->X; L->Y; X->Y", "X", "Y").sets == [("L",)]
    assert as_text(gformula("L->X; L->Y; X->Y", "X", "Y").formula) == "Σ_{L} p(L) p(Y | L, X)"


@pytest.mark.parametrize("graph", ["L->X; L<->Y; X->Y", "L<->X; L->Y; X->Y"])
def test_figure_6(graph):
    assert adjust(graph, "X", "Y").sets == [("L",)]


def test_figure_7():
    graph = "L1->X; L1->Y; X->Y; Y->L2"
    assert adjust(graph, "X", "Y").sets == [("L1",)]
    assert not check_adjustment(graph, "X", "Y", given="L1, L2").valid
    assert dsep(
        cut_out(load_graph(graph).reference, {"X"}), {"X"}, {"Y"}, {"L1", "L2"}
    )  # why Pearl needs a second rule


def test_figure_9():
    graph = "Z->M; M->Y; Z->Y"
    assert (adjust(graph, "Z", ["M", "Y"]).sets, adjust(graph, "M", "Y").sets) == ([()], [("Z",)])
    assert as_text(gformula(graph, ["Z", "M"], "Y").formula) == "p(Y | M, Z)"


def test_figure_10():
    assert adjust("Z->M; M->Y", "Z", ["M", "Y"]).sets == adjust("Z->M; M->Y", "M", "Y").sets == [()]


def test_figure_11():
    assert as_text(gformula(FIGURE_11, BOTH, "Y").formula) == FORMULA_39
    assert as_text(gformula(FIGURE_11, BOTH, ["L", "Y"]).formula) == "p(L | A0) p(Y | A0, A1, L)"
    assert adjust(FIGURE_11, BOTH, "Y").sets == []


def test_figure_12():
    assert as_text(gformula(FIGURE_12, BOTH, "Y").formula) == FORMULA_39
    assert randomized(FIGURE_12, BOTH, "Y", order="A0, L, A1").models == ("FRCISTG", "RCISTG", "RCISTG:Y")


def test_figure_13():
    assert as_text(gformula(FIGURE_13, BOTH, "Y").formula) == FORMULA_39
    assert not gformula(FIGURE_13, "A0", "L").identified
    assert randomized(FIGURE_13, BOTH, "Y", order="A0, L, A1").models == ("RCISTG:Y",)


def test_figure_14():
    A, graph = ["A1", "A2"], load_graph(FIGURE_14)
    result, model = gformula(graph, A, "Y"), exact_model(graph)
    assert (result.found, result.identified) == (False, True)
    assert sorted(obstacle.path for obstacle in result.obstacles) == ["A1 <-> L3 -> Y", "A2 <-> L2 -> Y"]
    orders = list(map(tuple, nx.all_topological_sorts(graph.reference.directed)))
    assert len(orders) == 6
    for order in orders:
        assert not gformula(graph, A, "Y", order=order).found
        assert model.difference(Identity(result.target, g_formula(graph.reference, order, set(A), {"L2", "L3"}, {"Y"})))
    factors = [(["Y"], ["L2", "L3"]), (["L2"], ["A1"]), (["L3"], ["A2"])]
    formula_51 = summed(variables(["L2", "L3"]), product(P(*map(variables, factor)) for factor in factors))
    assert model.difference(Identity(result.target, formula_51)) is None


def test_figure_15():
    result = gformula(FIGURE_15, ["X0", "X1"], "Y")
    assert result.sequence == ("X0", "Z", "X1", "Y")
    assert list(map(str, result.steps)) == ["holds: Y ⊥ X0", "holds: Y ⊥ X1 | X0, Z"]


def test_figure_16():
    assert failures(gformula(FIGURE_16, "A", "Y", order="Z, A, Y").steps) == ["A <-> Z <-> Y"]
    assert gformula(FIGURE_16, "A", "Y", order="A, Z, Y").found
    assert [as_text(result.formula) for result in gformulas(FIGURE_16, "A", "Y")] == ["p(Y | A)"]


def test_figure_17():
    assert not gformula(FIGURE_17, "A", "Y", time_order="A, S, Y").found
    assert gformula(FIGURE_17, "A", "Y").sequence == ("S", "A", "Y")
    assert randomized(FIGURE_17, "A", "Y", order="S, A, Y").models[0] == "FRCISTG"
    assert randomized(FIGURE_17, "A", "Y", order="A, S, Y").models == ()


def test_figure_18():
    assert as_text(gformula(FIGURE_18, "A0", "D2").formula) == "Σ_{D1} p(D1) p(D2 | A0, D1)"
    assert gformula(FIGURE_18, BOTH, "D2").sequence == ("D1", "A0", "D2", "A1")
    assert randomized(FIGURE_18, BOTH, "D2", order="A0, D1, A1, D2").models == ()
    assert "RCISTG" in randomized(FIGURE_18, BOTH, "D2", order="D1, A0, D2, A1").models


def test_figure_19():
    result = randomized(FIGURE_19, ["A1", "A2"], "Y", order="A1, L, A2")
    assert (result.models, failures(result.steps["FRCISTG"])) == (("RCISTG", "RCISTG:Y"), ["A1 <-> A2"])
    random_regime = regime(FIGURE_19, outcome="Y", rules={"A1": "", "A2": "A1+, L"})
    assert random_regime.found and "Corollary 34" in str(random_regime)


def test_figure_20():
    result = regime("A1->Y", outcome="Y", rules={"A1": "A1"})
    assert str(result.formula) == "Σ_{A1, A1+} p(A1) q(A1+ | A1) p(Y | A1+)"


def test_figure_21_i():
    result = regime(FIGURE_19, outcome="Y", rules=FIGURE_21_I)
    assert result.joint == ("A1", "L", "Y")
    assert list(map(str, result.steps)) == ["holds: L, Y ⊥ A1", "holds: Y ⊥ A2 | A1, L"]
    factors = "p(A1) q(A1+ | A1) p(L | A1+) q(A2+ | A1, L, A1+) p(Y | A1+, L, A2+)"
    assert str(result.formula) == "Σ_{A1, A1+, L, A2+} " + factors
    G = load_graph(FIGURE_19).reference
    D = under_rules(G, {"A1": {"A1"}, "A2": {"A1", Fixed("A1"), "L"}})
    assert not dynamic_dsep(D, {"Y"}, {"A1"}, set()) and dsep(swig(G, {"A1", "A2"}), {"Y"}, {"A1"}, set())
    assert dynamic_dsep(D, {"A2"}, {"Y"}, {"A1", Fixed("A1"), "L"})


def test_figure_21_ii():
    assert not regime(FIGURE_19, outcome="Y", rules=FIGURE_21_II).found
    result = regime(FIGURE_19, outcome="Y", rules=FIGURE_21_II, order="A1, L, A2")
    assert (result.joint, result.steps[0].targets) == (("A1", "L", "A2", "Y"), ("A2", "L", "Y"))
    assert (failures(result.steps), failures(result.perturbed)) == (["A1 <-> A2"], ["A1 <-> A2 -> A2+ -> Y"])


def test_figure_22():
    rules = {"A0": "", "A1": "A0+, L"}
    assert not regime(FIGURE_13, outcome="Y", rules=rules).found
    result = regime(FIGURE_13, outcome="Y", rules=rules, order="A0, L, A1")
    assert (failures(result.steps), failures(result.perturbed)) == (["A0 <-> L"], ["A0 <-> L -> A1+ -> Y"])
    assert not result.reads_natural_values
