"""`check` from the shell and from Python."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest
from msgspec.structs import replace

import swigsat
from swigsat.engines import solvers
from swigsat.kernel.program import Program
from swigsat.logic import Admg, Dag, Set, Vertex, an, assume, claim, disjoint, dsep
from swigsat.reference import interpreter
from swigsat.reference.confirm import outcome

ROOT = Path(__file__).parent.parent
PROOFS = ROOT / "proofs"
HARD = [ROOT / "benchmarks" / "claims" / "large.py", "as_many_fixable_as_districts", "--max-n", "14"]
HEAD = "@claim\ndef c(G: Admg, a: Vertex, y: Vertex, Z: Set):\n"


def check(*lines, **settings):
    return swigsat.check_text(HEAD + "".join(f"    {line}\n" for line in lines), **settings)[0]


def ancestors_only(G, x, y, Z):
    return Z & an(G, x | y)


def test_a_function_and_its_helpers_are_read_from_python():
    @claim
    def shrinks(G: Admg, x: Vertex, y: Vertex, Z: Set):
        assume(disjoint(x, y, Z) and dsep(G, x, y, Z))
        assert dsep(G, x, y, ancestors_only(G, x, y, Z))

    result = swigsat.check(shrinks)
    assert result and (result.verdict, result.n) == ("proved", None)


def test_a_counterexample_converts_to_networkx():
    @claim
    def conditioning_is_harmless(G: Dag, x: Vertex, y: Vertex, Z: Set):
        assume(disjoint(x, y, Z) and dsep(G, x, y, set()))
        assert dsep(G, x, y, Z)

    result = swigsat.check(conditioning_is_harmless)
    dag = result.counterexample.to_networkx()
    assert not result and sorted(dag.edges) == [("x", "Z"), ("y", "Z")]
    assert not nx.is_d_separator(dag, "x", "y", {"Z"})
    assert str(result.open_path) == "x -> Z <- y"


def test_a_mistake_in_a_function_is_placed_in_its_file():
    @claim
    def wrong(G: Dag, x: Vertex):
        assert an(x, G)

    line = wrong.__code__.co_firstlineno + 2
    with pytest.raises(swigsat.InputError, match=f"test_check.py:{line}:19: "):
        swigsat.check(wrong)
    with pytest.raises(TypeError, match="only inside a claim"):
        wrong(None, None)


REFUTED = [
    pytest.param(program, name, id=name)
    for program in (Program.read(PROOFS / f"{t}.py") for t in ("separation", "adjustment", "fixing", "g_formula"))
    for name in program.claims
    if "Expected: refuted" in program.own(name).doc
]


@pytest.mark.parametrize("solver", ["cadical", "z3"])
@pytest.mark.parametrize(("program", "name"), REFUTED)
def test_a_counterexample_is_smallest_and_has_nothing_to_spare(program, name, solver):
    (result,) = swigsat.check_file(program.source.name, name, max_n=5, solver=solver)
    assert f"Expected: {result.verdict} at {result.n}" in program.own(name).doc
    example, graph = result.counterexample, result.counterexample.graph
    smaller = [
        replace(example, graph=replace(graph, **{kind: [other for other in getattr(graph, kind) if other != edge]}))
        for kind in ("directed", "bidirected")
        for edge in getattr(graph, kind)
    ] + [
        replace(example, bindings={**example.bindings, parameter: [other for other in members if other != member]})
        for parameter, members in example.bindings.items()
        for member in members * (result.parameters[parameter] == "set")
    ]
    assert smaller and not any(outcome(program, name, less).violated for less in smaller)


def test_json_has_the_interfaces_keys_and_the_highest_exit_wins(cli):
    done = cli(
        "check",
        PROOFS / "adjustment.py",
        "--max-n",
        3,
        "canonical_set",
        "adjust_for_everything_before_treatment",
        "--json",
    )
    proved, refuted = done.lines
    assert done.status == 1
    assert (proved["claim"], proved["verdict"], proved["n"], proved["counterexample"]) == (
        "canonical_set",
        "proved",
        None,
        None,
    )
    example = refuted["counterexample"]
    assert example["graph"]["directed"] == [["a", "y"]] and len(example["graph"]["bidirected"]) == 2
    assert example["bindings"] == {"a": ["a"], "y": ["y"], "Z": []}
    assert example["model"]["U1"]["parents"] == [] and len(example["model"]["y"]["table"]) == 4


@pytest.mark.parametrize("conclusion", ["False", "dsep(G, a, y, Z)", "P(G, y) == P(G, a)"])
def test_impossible_assumptions_are_vacuous(conclusion):
    result = check("assume(a in pa(G, y) and y in an(G, a))", f"assert {conclusion}", max_n=4)
    assert (result.verdict, result.n, bool(result)) == ("vacuous", 4, False)


def test_without_a_proof_the_verdict_is_bounded_and_says_why():
    result = check("assert len(Z) < 4", max_n=3)
    assert (result.verdict, result.n) == ("bounded", 3)
    assert "cannot count" in str(result)
    assert check("assert len(Z) < 4").n == 4


def test_a_large_counterexample_is_announced_before_it_is_made_smallest(cli):
    done = cli("check", HARD[0], "few_vertices_are_stuck", "--json")
    assert "now looking for a smaller one" in done.err
    assert (done.lines[0]["n"], done.lines[0]["smallest"]) == (9, "proved")


def test_a_counterexample_that_the_reference_rejects_is_no_verdict(cli, monkeypatch):
    monkeypatch.delenv("SWIGSAT_TRACEBACK", raising=False)
    monkeypatch.setattr(interpreter, "open_path", lambda *_: None)
    done = cli("check", PROOFS / "separation.py", "more_conditioning_never_hurts")
    assert (done.status, done.out) == (4, "")
    assert "internal error" in done.err


@pytest.mark.skipif(sys.platform != "linux", reason="the fault reaches the worker by fork")
def test_a_solver_that_crashes_gives_no_verdict(cli, monkeypatch):
    monkeypatch.delenv("SWIGSAT_TRACEBACK", raising=False)
    monkeypatch.setattr(solvers, "run", lambda *_: os.kill(os.getpid(), signal.SIGKILL))
    done = cli("check", PROOFS / "separation.py", "symmetry")
    assert (done.status, done.out) == (4, "")
    assert "crashed" in done.err


@pytest.mark.parametrize("solver", ["cadical", "z3"])
def test_a_timeout_says_how_far_it_got(cli, solver):
    done = cli("check", *HARD, "--timeout", 1.5, "--solver", solver, "--json")
    assert (done.status, done.lines[0]["verdict"], done.lines[0]["reason"]) == (3, "unknown", "out of time")
    assert 1 <= done.lines[0]["n"] < 14


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_and_ctrl_c_says_how_far_it_got():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "swigsat", "check", *HARD]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, text=True, start_new_session=True) as child:
        os.close(terminal)
        shown = b""
        while b"searching graphs with 14 vertices" not in shown:
            shown += os.read(screen, 1000)
        os.killpg(child.pid, signal.SIGINT)
        assert "unknown: interrupted; no counterexample was found with" in child.stdout.read()
    os.close(screen)
    assert child.returncode == 3


def test_output_does_not_depend_on_the_run():
    def run(seed):
        command = [sys.executable, "-m", "swigsat", "check", PROOFS / "adjustment.py", "--max-n", "3"]
        return subprocess.run(command, capture_output=True, env={**os.environ, "PYTHONHASHSEED": seed}).stdout

    assert b"refuted" in run("1") == run("2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "missing.py"], "missing.py: cannot be read"),
        (["check", PROOFS / "fixing.py", "child_tests"], "did you mean 'child_test'?"),
        (["check", PROOFS / "fixing.py", "--max-n", 0], "--max-n must be"),
        (["check", PROOFS / "fixing.py", "--timeout", "nan"], "timeout must be"),
        (["check", PROOFS / "separation.py", "symmetry", "--graph", "A<->B"], "is about a Dag"),
        (["chek"], "did you mean 'check'?"),
    ],
)
def test_bad_arguments_exit_2(cli, arguments, message):
    done = cli(*arguments)
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_a_claim_on_one_graph():
    lines = ["assume(disjoint(a, y, Z) and dsep(G, a, y, set()))", "assert dsep(G, a, y, Z)"]
    assert check(*lines, graph="A->B; C").verdict == "proved"
    assert "this one graph" in str(check(*lines, graph="A->B; C"))
    assert check(*lines, graph="A->B").verdict == "vacuous"
    example = check(*lines, graph="dag { A -> M; H -> M; H -> Y; H [latent] }").counterexample
    assert (example.graph.bidirected, example.bindings["Z"]) == ([("M", "Y")], ["M"])
    assert check("assert P(G, y, do=a) == P(G, y, given=a) or y in an(G, a)", graph="A->Y").verdict == "tested"


def test_an_order_on_one_graph_is_any_of_its_orders():
    text = "@claim\ndef c(G: Dag, order: Order, a: Vertex):\n    assert not pa(G, a) or before(order, a) != pa(G, a)"
    assert [swigsat.check_text(text, graph=graph)[0].verdict for graph in ("C; A->B", "A->B; C")] == ["refuted"] * 2


@pytest.mark.parametrize(
    "lines",
    [
        ["assert any(S == Z for S in subsets(vertices(G)))"],
        ["assume(Z == pa(G, Z))", "assert not Z"],
        ["assert vertices(G) - ch(G, vertices(G))"],
        ["assert any(fixable(G, v) for v in vertices(G))"],
        ["assume(a in pa(G, y) & sib(G, y))", "assert not identified(G, a, y)"],
        ["assume(a not in Z)", "assert project(swig(G, a), Z) == swig(project(G, Z), a)"],
        ["assume(disjoint(a, y, Z) and front_door(G, a, y, Z))", "assert identified(G, a, y)"],
    ],
)
def test_induction_finds_the_axioms_that_it_needs(lines):
    assert check(*lines, max_n=3).verdict == "proved"
