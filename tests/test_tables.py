"""`table`: sections 6 and 7 of Richardson and Robins, and tables as people save them."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from swigsat.common.counterfactuals import ResponseModel, Unit
from swigsat.common.errors import InputError
from swigsat.common.examples import MixedGraph
from swigsat.counterfactuals import population as checks
from swigsat.counterfactuals.population import OneWorld
from swigsat.counterfactuals.table_file import read_table
from swigsat.counterfactuals.tables import check_table
from swigsat.graphs.load import load_graph
from swigsat.kernel.independence import read_statement
from swigsat.kernel.worlds import Dag, unfold
from swigsat.reference.responses import Population

COIN = (0, 1)
PAIRS = list(product(COIN, COIN))


def uniform(steps):
    return [Fraction(2 * i + 1, 2 * steps) for i in range(steps)]


@pytest.fixture
def table(tmp_path):
    """Write the units that some equations give, from errors that are uniform on lists."""

    def write(equations, *errors):
        rows = [equations(*values) for values in product(*errors)]
        counts = Counter(tuple(map(int, row.values())) for row in rows)
        lines = [["count", *rows[0]], *([count, *row] for row, count in counts.items())]
        (path := tmp_path / "table.tsv").write_text("\n".join("\t".join(map(str, line)) for line in lines))
        return path

    return write


def failing(report):
    return {name for name in report.failures if not report.holds(name)}


def test_74(table):
    def equations(z, e):
        M = {f"M(Z={z})": (1 - z) * e for z in COIN}
        return {"Z": z, **M, **{f"Y(Z={z},M={m})": z * e for z, m in PAIRS}}

    report = check_table("Z->M->Y; Z->Y", table(equations, COIN, COIN), "Y(Z=1, M=0) _||_ M(Z=0) | Z")
    assert report.models == ["ffrcistg"] and failing(report) == {"npsem_ie"} and all(report.statements.values())


def test_the_common_cause_in_section_6_1_2(table):
    def equations(z, e0, e1):
        return {"Z": z, "M(Z=0)": e0 < 0.75, "M(Z=1)": e1 < 0.25, "Y(Z=0)": e1 < 0.25, "Y(Z=1)": e0 < 0.75}

    statements = ["Y(Z=1) _||_ Z | M", "Y(z) _||_ Z | M(z)"]
    report = check_table("Z->M; Z->Y", table(equations, COIN, uniform(4), uniform(4)), *statements)
    assert failing(report) == {"npsem_ie"} and list(report.as_json()["statements"].values()) == [False, True]


def test_the_two_variable_example_in_section_7_1_2(table):
    report = check_table("B; Y", table(lambda b, e: {"B": b, "Y(B=0)": e == 0, "Y(B=1)": e == 1}, COIN, COIN))
    assert failing(report) == {"exclusions"} and report.models == [] and report.further == (("B", "Y"),)


def test_the_population_direct_effect_in_section_7_1_3(table):
    def equations(z, d, e):
        M = {f"M(Z={z})": d <= z for z in COIN}
        return {"Z": z, **M, **{f"Y(Z={z},M={m})": (e + z) % 4 <= m for z, m in PAIRS}}

    assert failing(check_table("Z->M->Y", table(equations, COIN, range(3), range(4)))) == {"exclusions"}


def effect_on_the_double_treated(path):
    population, _ = read_table(path, Dag.of(load_graph("B->Y; C->Y").mixed))
    items = read_statement("Y(B=1, C=1) _||_ Y(B=0, C=0) | B=1, C=1", "BCY")
    treated = {row[:2]: w for row, w in population.joint(unfold(population.dag, items)).items() if all(row[2:])}
    return Fraction(sum((first - second) * w for (first, second), w in treated.items()), sum(treated.values()))


def test_npsem_i(table):
    def equations(b, c, e):
        return {"B": b, "C(B=0)": c, "C(B=1)": c, **{f"Y(B={b},C={c})": 0.5 - 0.2 * b * c > e for b, c in PAIRS}}

    path = table(equations, COIN, COIN, uniform(10))
    assert check_table("B->Y; C->Y", path).models == ["ffrcistg", "npsem-ie"]
    assert effect_on_the_double_treated(path) == Fraction("-0.2")


def test_model_ii_has_the_stated_effect_but_is_not_an_ffrcistg(table):
    def equations(b, shared, c2, y2):
        C = {f"C(B={b})": 0.5 + (-1) ** shared * (0.4 + 0.05 * b) > c2 for b in COIN}
        Y = {f"Y(B={b},C={c})": 0.1 * 3 ** (1 + (1 - b * c) * (2 * shared - 1)) > y2 for b, c in PAIRS}
        return {"B": b, **C, **Y}

    path = table(equations, COIN, COIN, uniform(20), uniform(10))
    assert effect_on_the_double_treated(path) == Fraction("0.16")
    report = check_table("B->C->Y; B->Y", path, "Y(B=0, C=0) _||_ C(B=0)", "B _||_ C")
    assert failing(report) == {"ffrcistg", "npsem_ie", "factorization", "modularity"}
    assert list(report.as_json()["statements"].values()) == [False, True]


def test_a_true_ffrcistg_makes_the_point_of_model_ii(table):
    """Y(0, 0) leans on C(1), which is in another world. The observed distribution is that of NPSEM I."""

    def equations(b, c0, c1, e):
        chances = {(0, 0): 0.9 - 0.8 * c1, (0, 1): 0.5, (1, 0): 0.5, (1, 1): 0.3}
        return {"B": b, "C(B=0)": c0, "C(B=1)": c1, **{f"Y(B={b},C={c})": chances[b, c] > e for b, c in PAIRS}}

    path = table(equations, COIN, COIN, COIN, uniform(10))
    assert failing(check_table("B->Y; C->Y", path)) == {"exclusions", "npsem_ie"}
    assert effect_on_the_double_treated(path) == Fraction("0.2")


def test_two_variables_without_positivity_in_section_7_2_1(table):
    path = table(lambda b, e: {"B": b, "Y(B=0)": e == 0, "Y(B=1)": e == 1, "Y(B=2)": 1}, COIN, COIN)
    report = check_table("B; Y", path)
    assert failing(report) == {"exclusions", "modularity", "positivity_2"}
    assert report.failures["modularity"] == "P(Y(B=2)=1) = 1, but P(Y=1) = 1/2"
    assert not failing(check_table("B->Y", path))


def test_the_direct_effect_without_positivity_in_section_7_2_2(table):
    def equations(z, d, e):
        Y = {f"Y(Z={z},M={m})": e < (1 + m + 2 * (1 - m) * z) / 4 for z, m in PAIRS}
        return {"Z": z, "M(Z=0)": d, "M(Z=1)": 1, **Y}

    path = table(equations, COIN, COIN, uniform(4))
    report = check_table("Z->M->Y", path, do=["Z", "M"])
    assert failing(report) == {"exclusions", "modularity", "positivity_2"}
    assert report.failures["modularity"] == "P(Y(Z=1, M=0)=1) = 3/4, but P(Y=1 | M=0) = 1/4"
    assert not failing(check_table("Z->M->Y; Z->Y", path))


def random_population(rng, full, graph):
    """Most responses have a chance that depends only on the parents in `graph`. Which units respond depends on all."""
    factors = []
    for v, parents in full.parents.items():
        usual, rows = {}, []
        for setting in product(COIN, repeat=len(parents)):
            kept = tuple(x for u, x in zip(parents, setting, strict=True) if u in graph.parents[v])
            ones = usual.setdefault(kept, rng.randrange(4)) if rng.random() < 0.75 else rng.randrange(4)
            rows.append(rng.sample([1] * ones + [0] * (3 - ones), 3))
        factors.append([Unit("1/3", {v: list(column)}) for column in zip(*rows, strict=True)])
    return Population(full, ResponseModel(dict(full.parents), dict.fromkeys(full.parents, 2), factors=factors))


def test_theorems_40_and_42_with_propositions_36_to_38_and_corollary_41():
    rng, seen, edges = random.Random(0), Counter(), list(combinations("ABC", 2))
    full = Dag.of(MixedGraph(list("ABC"), edges, []))
    for _ in range(400):
        kept = rng.sample(edges, rng.randrange(3))
        graph = Dag.of(MixedGraph(list("ABC"), kept, []))
        population = random_population(rng, full, graph)
        actual = OneWorld(population, {})
        factors, positive = not checks.factorization_failure(actual, graph), len(actual.joint) == 8
        for a, b in product((None, 0, 1), repeat=2):
            world = OneWorld(population, {v: x for v, x in (("A", a), ("B", b)) if x is not None})
            factorizes = not checks.factorization_failure(world, graph)
            if all(u in world.settings for u, v in edges if (u, v) not in kept):
                assert factorizes  # Corollary 41
            if factors:
                first, second = (not checks.positivity_failure(world, actual, graph, full, n) for n in (1, 2))
                modular = not checks.modularity_failure(world, actual, graph, population.states)
                assert factorizes or not first  # Theorem 40
                assert modular or not (first and second)  # Theorem 42
                assert (factorizes and modular) or not positive  # Propositions 36 and 37
                seen.update(positive=positive, needs_first=not factorizes, needs_second=first and not modular)
        if factors and positive:  # Proposition 38
            chances = {(a, b): OneWorld(population, {"A": a, "B": b}).chance("C", 1, {}) for a, b in PAIRS}
            assert all(
                p == chances[a * (("A", "C") in kept), b * (("B", "C") in kept)] for (a, b), p in chances.items()
            )
    assert min(seen.values()) > 0


CLEAN = 'p,A,"Y(A=0)","Y(A=1)"\n1/8,0,0,1\n1/8,0,1,0\n3/8,1,0,0\n3/8,1,1,1\n'


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "My table\n\nProb;a;y(a=0);y(a=1);note\n0,125;0;0;1;x\n0,125;0;1;0\n;;;\n0,375;1;0;0\n0,375;1;1;1\n1;;;;Total",
        "id\tY(1)\tY(0)\tA\tY\tshare\n1\t1\t0\t0\t0\t12.5%\n2\t0\t1\t0\t1\t12.5%\n3\t0\t0\t1\t0\t37.5%\n4\t1\t1\t1\t1\t37.5%",
        CLEAN.replace("(", "（").replace(")", "）"),
        "A Y(A=0) Y(A=1)\n0 0 1\n0 1 0\n" + "1 0 0\n1 1 1\n" * 3,
        ",count,A,Y(A=0),Y(A=1)\n0,5,FALSE,0.0,1.0\n1,5,no,1,0\n2,15,TRUE,0,0\n3,15,yes,1,1\n4,0,1,0,1",
    ],
)
def test_a_table_as_people_save_it_reads_the_same(text, tmp_path):
    (tmp_path / "clean.csv").write_text(CLEAN)
    (tmp_path / "saved.csv").write_bytes(text.encode())
    graph = Dag.of(load_graph("A->Y").mixed)
    assert read_table(tmp_path / "saved.csv", graph)[0].factors == read_table(tmp_path / "clean.csv", graph)[0].factors


def test_labels_with_commas_need_no_quotes(tmp_path, cli):
    (path := tmp_path / "t.csv").write_text("A,B,Y(A=0, B=0),Y(A=0,B=1),Y(B=0,A=1),Y(A=1,B=1)\n1,1,0,0,0,1\n")
    assert cli("table", "A->Y; B->Y", path, "--json").lines[0]["models"] == ["ffrcistg", "npsem-ie"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row names"),
        (CLEAN.split("\n")[0], "no row of units"),
        (CLEAN.replace("3/8", "0.37"), "add up to 99/100"),
        (CLEAN.replace("1/8,0,0", "-1,0,0"), "t.csv:2: p must be a number"),
        (CLEAN.replace("1/8,0,1", "1/8,,1"), "t.csv:3: A must be a state"),
        (CLEAN.replace("p,", "mass,"), "call it `p` or `count`"),
        (CLEAN.replace("A=1", "A=2"), "no column for Y(A=1)"),
        (CLEAN.replace("Y(A=1", "W(A=1"), "'W(A=1)' is not about a vertex"),
        (CLEAN.replace("A=1", "A=a"), "to numbers"),
        (CLEAN.replace("A=1", "W=1"), "no vertex 'W'"),
        (CLEAN.replace("p,A", "p,A(Y=0)"), "cycle"),
        (CLEAN + "0,1,1,1,1", "more cells"),
        ("n;A;Y(A=0);Y(A=1)\n1,500;0;0;0", "thousands"),
        ("A,Y(A=0),Y(A=1),Y\n1,0,1,0", "Y is 0, but the other columns make it 1"),
    ],
)
def test_a_bad_table_gets_a_message(text, message, tmp_path):
    (path := tmp_path / "t.csv").write_text(text)
    with pytest.raises(InputError) as caught:
        check_table("A->Y", path)
    assert message in str(caught.value)
