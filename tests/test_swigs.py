"""`swig` against Richardson and Robins. Their figures are rebuilt from what the text says of them."""

import random
import re

import pytest
from small_graphs import random_graph

from swigsat.common.errors import InputError
from swigsat.common.examples import MixedGraph
from swigsat.common.formulas import Identity, P, Product, Sum, Variable
from swigsat.graphs.load import load_graph
from swigsat.graphs.model import CausalGraph
from swigsat.reference.probability import Model, drawn_mechanisms, random_rows
from swigsat.reference.separation import dsep
from swigsat.swigs.splitting import swig

FIGURE_9 = "Z -> M -> Y; Z -> Y"
FIGURE_10 = "Z -> M -> Y"
FIGURE_11 = "A0 -> {L -> {A1 -> Y}}"
FIGURE_12 = "H [latent]; A0 -> {L -> {A1 -> Y}}; L <- H -> Y"
FIGURE_13 = "H [latent]; A0 <- H -> L; A0 -> L -> A1 -> Y; A0 -> Y"


def separated(result, x, y, given=()):
    """In the SWIG as it is exported, under its labels, given the fixed nodes too."""
    graph = result.as_graph()
    X, Y, Z = (set(graph.known(names)) for names in (x, y, given))
    return dsep(graph.reference, X, Y, Z | set(graph.adjusted))


def test_figure_2():
    assert str(swig("X -> Y", "X=1").modularity[0]) == "P(Y(x=1)) = P(Y | X=1)"


def test_figure_5():
    result = swig("X <- L -> Y; X -> Y", "X")
    assert result.labels == {"X": (), "L": (), "Y": ("X",)}
    assert separated(result, "X", "Y(x)", "L") and not separated(result, "X", "Y(x)")
    assert str(result.g_formula) == "P(L, Y(x)) = P(L) P(Y | L, X=x)"


@pytest.mark.parametrize("confounding", ["X <- L <- H -> Y", "X <- H -> L -> Y"])
def test_figure_6(confounding):
    assert separated(swig(f"H [latent]; X -> Y; {confounding}", "X"), "X", "Y(x)", "L")


def test_figure_7():
    result = swig("X <- L1 -> Y; X -> L2 -> Y; X -> Y", "X")
    assert separated(result, "X", "Y(x)", "L1") and separated(result, "X", "Y(x)", ["L1", "L2(x)"])
    assert "L2" not in result.as_graph().vertices


@pytest.mark.parametrize(
    ("graph", "do", "labels"),
    [
        (FIGURE_9, "Z", ["", "Z", "Z"]),
        (FIGURE_9, "M", ["", "", "M"]),
        (FIGURE_9, "ZM", ["", "Z", "ZM"]),
        (FIGURE_10, "Z", ["", "Z", "Z"]),
        (FIGURE_10, "M", ["", "", "M"]),
        (FIGURE_10, "ZM", ["", "Z", "M"]),
    ],
)
def test_table_1(graph, do, labels):
    assert swig(graph, list(do)).labels == dict(zip("ZMY", map(tuple, labels), strict=True))


@pytest.mark.parametrize(
    ("do", "modularity", "independence"),
    [
        ("Z", ["P(M(z)) = P(M | Z=z)", "P(Y(z) | M(z)) = P(Y | M, Z=z)"], ("Z", ["M(z)", "Y(z)"])),
        ("M", ["P(Y(m) | Z) = P(Y | Z, M=m)"], ("M", "Y(m)", "Z")),
        ("ZM", ["P(M(z)) = P(M | Z=z)", "P(Y(z, m)) = P(Y | Z=z, M=m)"], ("M(z)", "Y(z, m)", "Z")),
    ],
)
def test_figure_9(do, modularity, independence):
    result = swig(FIGURE_9, list(do))
    assert list(map(str, result.modularity)) == modularity and separated(result, *independence)


@pytest.mark.parametrize(
    ("do", "factorization", "modularity"),
    [
        ("Z", "P(Z, M(z), Y(z)) = P(Z) P(M(z)) P(Y(z) | M(z))", ["P(M(z)) = P(M | Z=z)", "P(Y(z) | M(z)) = P(Y | M)"]),
        ("M", "P(Z, M, Y(m)) = P(Z) P(M | Z) P(Y(m))", ["P(Y(m)) = P(Y | M=m)"]),
        ("ZM", "P(Z, M(z), Y(m)) = P(Z) P(M(z)) P(Y(m))", ["P(M(z)) = P(M | Z=z)", "P(Y(m)) = P(Y | M=m)"]),
    ],
)
def test_figure_10(do, factorization, modularity):
    result = swig(FIGURE_10, list(do))
    assert (str(result.factorization), list(map(str, result.modularity))) == (factorization, modularity)


def test_figure_11():
    result = swig(FIGURE_11, ["A0", "A1"])
    assert str(result.g_formula) == "P(L(a0), Y(a0, a1)) = P(L | A0=a0) P(Y | L, A0=a0, A1=a1)"
    assert result.g_formula.latex.endswith(r"P(L \mid A_{0}=a_{0})\, P(Y \mid L, A_{0}=a_{0}, A_{1}=a_{1})")


def test_figure_12():
    formula = str(swig(FIGURE_12, ["A0", "A1"]).g_formula)
    assert formula == "P(L(a0), Y(a0, a1)) = Σ_{H} P(H) P(L | H, A0=a0) P(Y | H, L, A0=a0, A1=a1)"


@pytest.mark.parametrize("graph", [FIGURE_11, FIGURE_12, FIGURE_13], ids=["11", "12", "13"])
def test_figures_11_to_13_share_two_independences(graph):
    result = swig(graph, ["A0", "A1"])
    assert separated(result, "Y(a0, a1)", "A1(a0)", ["L(a0)", "A0"]) and separated(result, "Y(a0, a1)", "A0")


def _parsed(side):
    """One side of a printed equation, whose vertices are capitals. Copy 1 is a natural value and copy 0 a set one."""
    summed = re.match(r"Σ_\{(.*?)\} ", side)
    factors = []
    for inside in re.findall(r"P\(((?:[^()]|\([^()]*\))*)\)", side):
        do = {Variable(a.upper()) for label in re.findall(r"\((.*?)\)", inside) for a in label.split(", ")}
        parts = re.sub(r"\(.*?\)", "", inside).split(" | ")
        events = [{Variable(v.split("=")[0], "=" not in v) for v in part.split(", ")} for part in parts]
        factors.append(P(*map(frozenset, events), do=frozenset(do)))
    over = frozenset(Variable(v, 1) for v in summed[1].split(", ")) if summed else frozenset()
    return Sum(over, Product(tuple(factors)))


def test_printed_equations_hold_in_exact_random_models():
    rng = random.Random(6)
    checked = 0
    for _ in range(40):
        shape = random_graph(rng, rng.randint(2, 5), 0.5, 0.15)
        name = dict(zip(shape.vertices, rng.sample("ABCDE", 5), strict=False))
        directed, bidirected = (
            tuple((name[u], name[v]) for u, v in part) for part in (shape.directed, shape.bidirected)
        )
        vertices = tuple(sorted(name.values()))
        graph = CausalGraph(vertices, directed, bidirected, latent=tuple(v for v in vertices if rng.random() < 0.2))
        dag = graph.to_networkx()
        whole = MixedGraph(list(dag), list(dag.edges), [])
        model = Model(whole, drawn_mechanisms(whole, {v: rng.choice([2, 2, 3]) for v in dag}, 2, random_rows(rng, 997)))
        result = swig(graph, rng.sample(vertices, rng.randint(1, min(3, len(vertices)))))
        for line in str(result).splitlines():
            if " = " in line:
                assert model.difference(Identity(*map(_parsed, line.strip().split(" = ")))) is None, line
                checked += 1
        for v, label in result.labels.items():  # the label has just the treatments that make a difference
            whole_world = P(frozenset({Variable(v, 1)}), do=frozenset(map(Variable, result.fixed)))
            for a in result.fixed:
                others = frozenset(Variable(b, 2 * (b == a)) for b in result.fixed)
                differs = model.difference(Identity(whole_world, P(whole_world.outcome, do=others)))
                assert bool(differs) == (a in label)
    assert checked > 120


def test_fixed_names_never_clash_with_vertices():
    result = swig('x -> y; X -> y; "y(x\')" -> y', ["x", "X"])
    assert result.as_json()["fixed_names"] == {"x": "x'", "X": "x''"}
    assert len(set(swig('x -> y; "y(x\')" -> y', "x").as_graph().vertices)) == 4


def test_the_command(cli, tmp_path):
    graph = "A [exposure]; A -> M -> Y; A <-> Y"
    (line,) = cli("swig", graph, "--json", "-o", tmp_path / "s.dot").lines
    assert (line["fixed"], line["labels"]) == (["A"], {"A": [], "M": ["A"], "Y": ["A"]})
    assert (line["directed"], line["bidirected"]) == ([["A", "M"], ["M", "Y"]], [["A", "Y"]])
    assert set(load_graph(tmp_path / "s.dot").edges) == {
        ("a", "->", "M(a)"),
        ("M(a)", "->", "Y(a)"),
        ("A", "<->", "Y(a)"),
    }
    assert cli("swig", graph).out == f"{swig(graph)}\n" and "Hidden: U." in str(swig(graph))
    assert r"\[ P(M(a)) = P(M \mid A=a) \]" in cli("swig", graph, "--latex").out


@pytest.mark.parametrize(
    ("do", "cause"),
    [(None, "--do"), ([], "--do"), ("a", "did you mean 'A'"), ("A=yes", "number"), (["A=0", "A=1"], "two values")],
)
def test_bad_treatments(do, cause):
    with pytest.raises(InputError, match=cause):
        swig("A -> Y", do)
