"""Counts, listings and comparisons, against brute force by the reference's interpreter."""

import math
import random
import tracemalloc
from collections import Counter
from functools import cache
from itertools import combinations, islice, permutations, product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from small_graphs import isomorphism_classes

from swigsat.common.errors import Exhausted, InputError
from swigsat.common.examples import Example, MixedGraph
from swigsat.enumeration import plan
from swigsat.enumeration.api import count, enumerate_examples, job_of
from swigsat.enumeration.classes import dag_classes, edge_bit
from swigsat.enumeration.comparison import compare
from swigsat.enumeration.finding import find
from swigsat.enumeration.job import Settings
from swigsat.kernel.program import Program
from swigsat.kernel.statement import normalize
from swigsat.logic import Dag, Vertex, ch
from swigsat.reference.confirm import RandomPoints, outcome
from swigsat.reference.graph import Graph
from swigsat.reference.interpreter import Interpreter

ROOT = Path(__file__).parent.parent
FILE = ROOT / "tests" / "claims" / "counting.py"


def key(example, renaming=None):
    new = (renaming or {v: v for v in example.graph.vertices}).get
    arrows = tuple(sorted((new(u), new(v)) for u, v in example.graph.directed))
    arcs = tuple(sorted(tuple(sorted(map(new, pair))) for pair in example.graph.bidirected))
    values = (map(new, members) for members in example.bindings.values())
    names = example.bindings
    return (
        arrows,
        arcs,
        tuple(tuple(v if "order" in name else sorted(v)) for name, v in zip(names, values, strict=True)),
    )


def orbit(example):
    vertices = example.graph.vertices
    names = [f"v{i + 1}" for i in range(len(vertices))]
    return frozenset(key(example, dict(zip(vertices, image, strict=True))) for image in permutations(names))


def every_case(statement, size):
    for graph in isomorphism_classes(size, statement.mixed):
        options = {
            "vertex": [[v] for v in graph.vertices],
            "set": [list(part) for k in range(size + 1) for part in combinations(graph.vertices, k)],
            "order": [
                list(order)
                for order in permutations(graph.vertices)
                if all(order.index(u) < order.index(v) for u, v in graph.directed)
            ],
        }
        for values in product(*map(options.get, statement.sorts.values())):
            yield Example(graph, dict(zip(statement.sorts, values, strict=True)))


@cache
def brute_force(file, name, size):
    """The examples, as a set of orbits."""
    statement = normalize(Program.read(file), name)
    interpreters, found = {}, set()
    for example in every_case(statement, size):
        graph = example.graph
        if id(graph) not in interpreters:
            interpreters[id(graph)] = Interpreter(statement.program, Graph.of(graph), RandomPoints(graph).holds)
        if interpreters[id(graph)].evaluate(name, example.bindings).violated:
            found.add(orbit(example))
    return found


def check_against_brute_force(file, name, size, **running):
    orbits = brute_force(file, name, size)
    assert count(file, name, n=size, **running).count == sum(map(len, orbits))
    assert count(file, name, n=size, unlabelled=True, **running).count == len(orbits)
    assert Counter(map(orbit, enumerate_examples(file, name, n=size, unlabelled=True, **running))) == Counter(orbits)


def seeded_definition(rng, signature):
    parameters = dict(part.split(": ") for part in signature.split(", ")[1:])
    sets = [name for name, kind in parameters.items() if kind != "Order"]
    orders = [name for name, kind in parameters.items() if kind == "Order"]

    def a_set(depth):
        if not depth:
            return rng.choice(sets)
        forms = [f"{step}(G, {{}})" for step in ("pa", "ch", "sib", "an", "de", "dis")]
        forms += ["({} | {})", "({} - {})", "(vertices(G) - {})", "an(cut_in(G, {}), {})"]
        forms += [f"{{{{u for u in vertices(G) if before({order}, u) & {{}}}}}}" for order in orders] * 3
        return rng.choice(forms).format(a_set(depth - 1), a_set(depth - 1))

    def a_truth():
        forms = ["{} & {}", "{} <= {}", "dsep(G, {}, {}, {})", "len({}) == 2", "reachable(G, {})"]
        forms += ["any(W and pa(G, W) == {} - W for W in subsets({}))"]
        forms += ["all(before(o, w) & {} for o in orders(G) for w in {})"]
        return rng.choice(forms).format(*(a_set(rng.randint(1, 2)) for _ in range(3)))

    return f"def seeded({signature}):\n    return (not {a_truth()}) == (not ({a_truth()} or {a_truth()}))\n"


SIGNATURES = [
    ("G: Admg, a: Vertex, S: Set", 3),
    ("G: Dag, S: Set", 4),
    ("G: Dag, a: Vertex, b: Vertex", 4),
    ("G: Admg, order: Order, a: Vertex", 3),
    ("G: Dag, S: Set, order: Order, order2: Order", 3),
    ("G: Dag, S: Set, T: Set", 3),
]


@pytest.mark.parametrize("seed", range(12))
def test_seeded_definitions_by_every_method(seed, tmp_path, monkeypatch):
    signature, size = SIGNATURES[seed % len(SIGNATURES)]
    file = tmp_path / "seeded.py"
    file.write_text(seeded_definition(random.Random(seed), signature))
    for n in (1, 2, size):
        check_against_brute_force(file, "seeded", n)
        check_against_brute_force(file, "seeded", n, method="solver")
    labelled = Counter(map(key, enumerate_examples(file, "seeded", n=size)))
    assert labelled == Counter(member for members in brute_force(file, "seeded", size) for member in members)

    # Machine code, and tiles so small that slots spill from the lanes into the rows and classes split across shards.
    for name, value in {"_NATIVE_WORK": 0, "LANE_BITS": 4 + seed % 4, "TILE_ROWS": 5, "SHARD_WORDS": 40}.items():
        monkeypatch.setattr(plan, name, value)
    check_against_brute_force(file, "seeded", size, method="bits")


def test_machine_code_agrees_with_numpy_over_many_blocks(monkeypatch):
    counts = set()
    for threshold in (0, math.inf):
        monkeypatch.setattr(plan, "_NATIVE_WORK", threshold)
        counts.add(count(FILE, "identified_effect", n=5, method="bits").count)
    monkeypatch.setattr(plan, "_NATIVE_WORK", 0)
    monkeypatch.setattr("swigsat.enumeration.native._MEMORY_WORDS", 30_000)  # too little for a whole row
    counts.add(count(FILE, "identified_effect", n=5, method="bits").count)
    assert counts == {61_746_480}


@pytest.mark.parametrize("size", range(1, 8))
def test_the_classes_cover_the_labelled_dags(size):
    @cache
    def robinson(n):
        terms = ((-1) ** (k + 1) * math.comb(n, k) * 2 ** (k * (n - k)) * robinson(n - k) for k in range(1, n + 1))
        return sum(terms) if n else 1

    assert count(FILE, "any_dag", n=size).count == robinson(size)
    assert count(FILE, "any_dag", n=size, unlabelled=True).count == [1, 2, 6, 31, 302, 5984, 243668][size - 1]


def test_each_class_comes_with_exactly_its_automorphisms():
    classes = dag_classes(5, False)
    for group, start, stop in zip(classes.groups, classes.starts, classes.starts[1:], strict=False):
        for code in classes.codes(start, stop).tolist():
            edges = {(u, v) for u, v in combinations(range(5), 2) if code >> edge_bit(u, v) & 1}
            assert group.tolist() == [
                list(p) for p in permutations(range(5)) if {(p[u], p[v]) for u, v in edges} == edges
            ]


@pytest.mark.parametrize("name", ["never_hurts", "naive_is_right"])
def test_claims_and_probabilities(name):
    check_against_brute_force(FILE, name, 3)
    assert brute_force(FILE, name, 3)


def test_probabilities_are_reported_as_tested(cli):
    assert cli("count", FILE, "naive_is_right", "--n", 2, "--json").lines[0]["tested"] is True
    assert cli("count", FILE, "any_dag", "--n", 2, "--json").lines[0]["tested"] is False
    assert "only tested" in cli("find", FILE, "naive_is_right").out
    listed = cli("enumerate", FILE, "naive_is_right", "--n", 2, "--json")
    assert "only tested" in listed.err and all(line["tested"] for line in listed.lines)
    assert "only tested" in cli("compare", FILE, "naive_is_right", "causal_pair", "--n", 2).out


@pytest.mark.parametrize("keep", ["minimal", "maximal"])
@pytest.mark.parametrize("name, size", [("identified_effect", 3), ("even_parents", 4), ("ordered", 3)])
def test_extremes_are_so_among_all_examples(name, size, keep):
    orbits = brute_force(FILE, name, size)
    edges = {}
    for arrows, arcs, values in (member for members in orbits for member in members):
        edges.setdefault(values, {})[arrows, arcs] = {*arrows, *((pair,) for pair in arcs)}
    beats = set.__lt__ if keep == "minimal" else set.__gt__
    expected = {
        (*graph, values)
        for values, graphs in edges.items()
        for graph, own in graphs.items()
        if not any(beats(other, own) for other in graphs.values())
    }
    assert Counter(map(key, enumerate_examples(FILE, name, n=size, keep=keep))) == Counter(expected)
    assert count(FILE, name, n=size, keep=keep).count == len(expected)
    unlabelled = count(FILE, name, n=size, keep=keep, unlabelled=True, method="solver")
    assert unlabelled.count == sum(members <= expected for members in orbits)


def test_a_selective_definition_goes_to_the_solver():
    assert isinstance(job_of(FILE, "one_arrow", 7, False).start(Settings()), dict)
    assert isinstance(job_of(FILE, "identified_effect", 6, False).start(Settings()), plan.Plan)
    assert count(FILE, "one_arrow", n=11).count == 11 * 10
    assert count(FILE, "one_arrow", n=5, method="solver", solver="z3").count == 5 * 4


def test_the_solver_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr("swigsat.enumeration.orbits.MAX_NUMBERINGS", 50)
    with pytest.raises(Exhausted, match="limit for the solver"):
        count(FILE, "any_dag", n=9)


def test_a_listing_holds_on_to_nothing():
    examples = enumerate_examples(FILE, "causal_pair", n=5, workers=1)
    next(examples)
    tracemalloc.start()
    assert sum(1 for _ in islice(examples, 10_000)) == 10_000
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1_000_000


def test_a_function_serves_as_a_definition():
    def childless(G: Dag, v: Vertex):
        return not ch(G, v)

    assert int(count(childless, n=3)) == 3 * 3 * 4  # the vertex, a DAG on the others, and its parents
    assert find(childless).n == 1
    assert [c.counts for c in compare(childless, n=2).combinations] == [(1, 4), (0, 2)]


@pytest.mark.parametrize("solver", ["cadical", "z3"])
def test_find_gives_a_smallest_example(cli, solver):
    (line,) = cli("find", FILE, "never_hurts", "--solver", solver, "--json").lines
    assert not brute_force(FILE, "never_hurts", 2)
    assert (line["n"], line["smallest"], len(line["graph"]["directed"])) == (3, True, 2)
    assert orbit(Example(MixedGraph(**line["graph"]), line["bindings"])) in brute_force(FILE, "never_hurts", 3)


def test_find_says_how_far_it_looked(cli):
    finished = cli("find", FILE, "never_hurts", "--max-n", 2)
    assert (finished.status, finished.out) == (3, "never_hurts: no counterexample has 2 vertices or fewer\n")
    assert "out of time" in find(FILE, "never_hurts", timeout=1e-9).stopped


@pytest.mark.parametrize("running", [{}, {"method": "solver"}, {"unlabelled": True}])
def test_a_comparison_splits_the_cases(running):
    names = ["identified_effect", "adjacent"]
    result = compare(*names, file=FILE, within="causal_pair", n=3, **running)
    for size in (1, 2, 3):
        expected = {}
        for members in brute_force(FILE, "causal_pair", size):
            meets = tuple(name for name in names if members in brute_force(FILE, name, size))
            expected.setdefault(meets, []).append(members)
        weigh = len if running.get("unlabelled") else lambda orbits: sum(map(len, orbits))
        counts = {c.meets: c.counts[size - 1] for c in result.combinations if c.counts[size - 1]}
        assert counts == {meets: weigh(orbits) for meets, orbits in expected.items()}
        for c in result.combinations:
            if c.meets in expected and not any(c.counts[: size - 1]):
                fewest = min(len(arrows + arcs) for members in expected[c.meets] for arrows, arcs, _ in members)
                assert orbit(c.example) in expected[c.meets]
                assert len(c.example.graph.directed + c.example.graph.bidirected) == fewest


def test_a_comparison_keeps_to_topological_orders():
    (only,) = compare("two_orders", file=FILE, n=3).combinations
    assert only.counts[-1] == sum(map(len, brute_force(FILE, "two_orders", 3)))


def test_the_published_comparison_is_current(cli, tmp_path):
    folder = ROOT / "proofs" / "comparison"
    published = [line.split(",")[:9] for line in (folder / "table.csv").read_text().splitlines()]
    names, table, plot = published[0][:5], tmp_path / "table.csv", tmp_path / "plot.svg"
    finished = cli(
        "compare", folder / "criteria.py", *names, "--within=effect", "--n=4", "--csv", table, "--plot", plot
    )
    fresh = [line.split(",")[:9] for line in table.read_text().splitlines()]
    assert finished.status == 0 and sorted(fresh) == sorted(row for row in published if row[5:] != ["0"] * 4)
    assert "A -> y; A <-> y with A = {A}" in ElementTree.parse(plot).getroot().itertext()


def test_the_commands_list_what_they_count(cli, tmp_path):
    listed = cli("enumerate", FILE, "identified_effect", "--n", 3, "--json")
    program = Program.read(FILE)
    assert len(set(listed.out.splitlines())) == 180
    for line in listed.lines:
        assert outcome(program, "identified_effect", Example(MixedGraph(**line["graph"]), line["bindings"])).assumed
    written = cli("enumerate", FILE, "identified_effect", "--n", 3, "--json", "-o", tmp_path / "out")
    assert (tmp_path / "out").read_text() == listed.out and written.lines[0]["count"] == 180
    assert (
        cli("count", FILE, "identified_effect", "--n", 3).out
        == "identified_effect: 180 labelled examples with 3 vertices\n"
    )


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("count any_dg --n 3", "did you mean 'any_dag'"),
        ("count any_dag --n 0", "n must be from 1"),
        ("count any_dag --n 17", "limit of 16"),
        ("count any_dag --n 9 --method bits", "limit of 8"),
        ("count any_dag --n 3 --shard 3/2", "I <= K"),
        ("count any_dag --n 3 --shard half", "I/K"),
        ("count any_dag --n 3 --workers 0", "workers"),
        ("count any_dag --n 3 --method solver --shard 1/2", "no shards"),
        ("count naive_is_right --n 3 --shard 1/2", "needs the solver"),
        ("enumerate any_dag --n 3 --checkpoint state", "add -o"),
        ("enumerate one_arrow --n 9", "--unlabelled"),
        ("find any_dag --max-n 0", "max-n"),
        ("compare any_dag causal_pair --n 2", "same parameters"),
        ("compare adjacent adjacent --n 2", "twice"),
        ("compare adjacent --n 2 --plot plot.png", ".svg"),
    ],
)
def test_bad_input_is_refused(cli, arguments, message):
    command, *rest = arguments.split()
    finished = cli(command, FILE, *rest)
    assert (finished.status, finished.out) == (2, "") and message in finished.err


def test_quantifiers_too_large_to_write_out_are_refused_at_once():
    with pytest.raises(InputError, match="nested quantifiers"):
        count(ROOT / "proofs" / "comparison" / "criteria.py", "by_g_formula", n=7, method="bits")


def test_bad_input_from_python():
    with pytest.raises(InputError, match="name of a definition"):
        count(FILE, n=3)
    with pytest.raises(InputError, match="'minimal'"):
        enumerate_examples(FILE, "any_dag", n=3, keep="least")
