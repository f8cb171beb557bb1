"""The independences that Richardson and Robins state of their figures. The graphs are rebuilt from their prose."""

import pytest

from swigsat.counterfactuals.ask import ask

FIGURE_9 = "Z->M->Y; Z->Y"
FIGURE_11 = "A0->L->A1->Y; A0->A1; A0->Y; L->Y"
FIGURE_13 = "A0->L->A1->Y; A0->A1; A0->Y; A0<->L; L<->Y"
FIGURE_15 = "X0->Z->Y; X0->X1->Y; H->Z; H->X1"
FIGURE_16 = "H1->A->Y; H1->Z; H2->Z; H2->Y"
FIGURE_19 = "A1->L->A2->Y; A1->A2; A1->Y; L->Y; A1<->A2; L<->Y"
FIGURE_25 = "H->B->Y; H->C->Y"
SEQUENTIAL = ["Y(a0, a1) _||_ A1(a0) | L(a0), A0", "Y(a0, a1) _||_ A0"]


def check(graph, both=(), neither=(), npsem_ie_only=()):
    cases = [(both, ("proved", "proved")), (neither, ("refuted", "refuted")), (npsem_ie_only, ("refuted", "proved"))]
    for statements, verdicts in cases:
        for statement in statements:
            answer = ask(graph, statement)
            assert (answer.verdict, answer.other) == verdicts, statement


def test_figure_5():
    check("L->X->Y; L->Y", both=["X _||_ Y(x) | L"], neither=["X _||_ Y(x)"])


@pytest.mark.parametrize("graph", ["H->L->X->Y; H->Y", "H->X->Y; H->L->Y"])
def test_figure_6(graph):
    check(graph, both=["X _||_ Y(x) | L"])


def test_figure_7():
    both = ["X _||_ Y(x) | L1", "X _||_ Y(x) | L1, L2(x)"]
    check("L1->X->Y->L2; L1->Y", both, neither=["X _||_ Y(x) | L1, L2"])


def test_figure_9():
    both = ["Z _||_ M(z), Y(z)", "M _||_ Y(m) | Z", "Z _||_ M(z), Y(m, z)", "M(z) _||_ Y(m, z) | Z"]
    cross_world = ["Z _||_ Y(z), Y(z')", "M(z) _||_ Y(z', m)", "Y(Z=1, M=0) _||_ M(Z=0) | Z"]
    check(FIGURE_9, both, npsem_ie_only=cross_world)


def test_figure_10():
    check("Z->M->Y", both=["Z _||_ M(z), Y(z)", "Z, M _||_ Y(m)", "Z _||_ M(z), Y(m)", "M(z) _||_ Y(m)"])


def test_figure_11():
    check(FIGURE_11, SEQUENTIAL)


def test_figure_12():
    check(FIGURE_11 + "; H->L; H->Y", [*SEQUENTIAL, "H _||_ A0", "H _||_ A1 | L, A0"])


def test_figure_13():
    check(FIGURE_13, SEQUENTIAL)


def test_figure_14():
    check("A1->L2->Y; A2->L3->Y; A1<->L3; A2<->L2", neither=["Y(a1, a2) _||_ A1", "Y(a1, a2) _||_ A2"])


def test_figure_15():
    both = ["Y(x0, x1) _||_ X0", "Y(x0, x1) _||_ X1 | Z, X0=x0"]
    both += ["Y(x0, x1) _||_ X1(x0) | Z(x0), X0=x0", "Y(x0, x1) _||_ X1(x0) | Z(x0), X0"]
    check(FIGURE_15, both, neither=["Y(x0, x1) _||_ X1 | Z, X0"])


def test_figure_16():
    check(FIGURE_16, both=["Y(a) _||_ A"], neither=["Y(a) _||_ A | Z"])


def test_figure_17():
    check("H1->A->Y; H1->S->Y", both=["Y(a) _||_ A | S"], neither=["Y(a) _||_ A"])


def test_figure_18():
    check("A0->A1; A0->D2; D1->A1; D1->D2; A0<->D1; A1<->D2", both=["A0 _||_ D2(a0) | D1"])


def test_figure_19():
    check(FIGURE_19, both=["Y(a1, a2), L(a1) _||_ A1", "Y(a1, a2) _||_ A2(a1) | L(a1), A1"])


def test_figure_20():
    check("A1->Y", both=["Y(a1) _||_ A1"])


def test_figure_21():
    check(FIGURE_19, neither=["A1 _||_ A2(a1)"])


def test_figure_22():
    check(FIGURE_13, neither=["A0 _||_ L(a0)"])


def test_figure_23():
    both = ["M(Z=0) _||_ Y(Z=0, M=0)", "M(Z=0) _||_ Y(Z=0, M=1)"]
    check(FIGURE_9, both, npsem_ie_only=["M(Z=0) _||_ Y(Z=0, M=0), Y(Z=0, M=1)"])


def test_figure_24():
    check("Z->M; Z->Y", both=["Y(z) _||_ Z | M(z)"], npsem_ie_only=["Y(Z=1) _||_ Z | M"])


def test_figure_25():
    check(FIGURE_25, both=["Y(B=0, C=0) _||_ C, B"])
    check(FIGURE_25 + "; B->C", npsem_ie_only=["Y(B=0, C=0) _||_ C, B"])


def test_78_holds_only_with_b_and_c_swapped():
    check(FIGURE_25 + "; B->C", both=["Y(B=0, C=0) _||_ B, C(B=0)"], npsem_ie_only=["Y(B=0, C=0) _||_ C, B(B=0)"])


def test_figure_26():
    check("B->Y", both=["B _||_ Y(b)"])


def test_figure_27():
    check(FIGURE_9, both=["Z _||_ M(z)", "Z, M(z) _||_ Y(z, m)"])


def test_figure_28():
    check("B->C->Y; B->Y", both=["Y(b, c) _||_ B, C(b)"], npsem_ie_only=["Y(b, c) _||_ B, C"])


def test_figure_29():
    neither = ["Y(x) _||_ X | Z", "Y(x) _||_ X | Y(z), Z(x), Y"]
    with_errors = ["Y(x) _||_ X | Z, Z(x), Y", "Y(z) _||_ X | Y(x), Z(x)", "Y(z) _||_ Z(x) | Y, Z"]
    check("X->Z->Y", neither=neither, npsem_ie_only=with_errors)


def test_figure_30():
    check("T->X->Y; Z->Y", both=["T _||_ Y(z) | X", "T(z) _||_ Y(z) | X"])


def test_figure_31():
    check(FIGURE_15, both=["Y(X0=0, X1=0) _||_ X1 | Z, X0=0"], neither=["Y(X0=0, X1=0) _||_ X1 | Z, X0=1"])


def test_46_and_48_as_printed_are_not_equivalent_to_45_and_47():
    """With one treatment they have nothing to condition on, where (45) and (47) have L1."""
    with_l1, printed = ["Y(a) _||_ A=a | L1", "Y(a) _||_ A | L1"], ["Y(a) _||_ A=a", "Y(a) _||_ A"]
    check("L1->A->Y; L1->Y", both=with_l1, neither=printed)
    check("A->Y; A<->L1; L1<->Y", both=printed, neither=with_l1)


def test_recursive_substitution_in_section_3_1_1():
    def equal(graph, first, second):
        network = ask(graph, f"{first} _||_ {second}", compare=False).question.network
        return network.left == network.right

    pairs = [("Z(m, y)", "Z"), ("Z(m)", "Z"), ("M(z, y)", "M(z)"), ("M(y)", "M(Z=Z)"), ("Z(z)", "Z")]
    pairs += [("Y(m)", "Y(m, Z=Z)"), ("Y(z)", "Y(z, M(z))"), ("Y", "Y(Z=Z, M(Z=Z))")]
    assert all(equal(graph, *pair) for graph in (FIGURE_9, "Z->M->Y") for pair in pairs)
    assert equal("Z->M->Y", "Y(z, m)", "Y(m)") and not equal(FIGURE_9, "Y(z, m)", "Y(m)")
