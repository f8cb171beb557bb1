"""Certificates of `check`: they verify, tampering is caught, and outside tools agree."""

import copy
import gzip
import json
import random
from pathlib import Path

import dratify
import pytest
import z3
from pysat.formula import CNF
from pysat.solvers import Solver

import swigsat
from swigsat.checker.envelope import MAX_BYTES, file_name
from swigsat.common.errors import Rejected
from swigsat.engines import induction
from swigsat.kernel.lrat import check_refutation

PROOFS = Path(__file__).parent.parent / "proofs"
CLAIMS = """
def blocked(G, x, y, Z):
    return disjoint(x, y, Z) and dsep(G, x, y, Z)

@claim
def proved(G: Dag, x: Vertex, y: Vertex, Z: Set, W: Set):
    assume(blocked(G, x, y, Z))
    assert dsep(G, x, y, Z & an(G, x | y))

@claim
def bounded(G: Admg, x: Vertex, y: Vertex, Z: Set, W: Set):
    assume(blocked(G, x, y, Z))
    assert any(len(T) < 3 and dsep(G, x, y, T) for T in subsets(Z))

@claim
def tested(G: Admg, x: Vertex, y: Vertex, Z: Set, W: Set):
    assume(blocked(G, x, y, Z))
    assert P(G, y, given=x | Z) == P(G, y, given=Z)

@claim
def refuted(G: Dag, x: Vertex, y: Vertex, Z: Set, W: Set):
    assume(blocked(G, x, y, Z))
    assert dsep(G, x, y, Z | W)

@claim
def refuted_by_numbers(G: Admg, x: Vertex, y: Vertex, Z: Set, W: Set):
    assume(blocked(G, x, y, Z))
    assert P(G, y, given=x) == P(G, y)

@claim
def vacuous(G: Dag, x: Vertex, y: Vertex, Z: Set, W: Set):
    assume(blocked(G, x, y, Z) and x in pa(G, y))
    assert dsep(G, x, y, W)
"""
HOLDING = ["proved", "bounded", "tested", "vacuous", "on_graph"]
KINDS = [*HOLDING, "refuted", "refuted_by_numbers"]


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    results = {result.claim: result for result in swigsat.check_text(CLAIMS, max_n=3, certify=folder)}
    (results["on_graph"],) = swigsat.check_text(CLAIMS, "proved", graph="A->B->C; D->C", certify=folder)
    return {name: result.certificate for name, result in results.items()}


@pytest.fixture
def verified(tmp_path):
    def verify(content):
        path = tmp_path / "changed.cert.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return swigsat.verify(path)[0]

    return verify


@pytest.fixture
def loaded(certificates):
    return {name: json.loads(path.read_text("utf-8")) for name, path in certificates.items()}


def test_each_verdict_verifies(certificates, cli):
    done = cli("verify", certificates["proved"].parent, "--json")
    assert (done.status, len(done.lines)) == (0, len(KINDS))
    assert all(line["valid"] and line["claim"].startswith(line["verdict"]) for line in done.lines)


@pytest.mark.parametrize("kind", KINDS)
def test_a_changed_verdict_size_or_name_is_rejected(loaded, verified, kind):
    original = loaded[kind]
    changes = [{"verdict": v} for v in ("proved", "bounded", "tested", "refuted", "vacuous", "unknown")]
    changes += [{"n": n} for n in (None, 0, 2, 4)] + [{"smallest": word} for word in ("proved", "tested", None)]
    changes += [{"claim": "blocked"}, {"claim": "other"}, {"version": 2}, {"kind": "../verify"}, {"cnf": []}]
    for change in changes:
        if original | change != original:
            outcome = verified(original | change)
            assert not outcome.valid and outcome.reason, change


@pytest.mark.parametrize("kind", KINDS)
def test_a_changed_claim_is_rejected(loaded, verified, kind):
    old, new = (" and dsep(G, x, y, Z)", "") if kind in HOLDING else ("disjoint(x, y, Z)", "x == y")
    assert not verified(loaded[kind] | {"source": loaded[kind]["source"].replace(old, new)}).valid


@pytest.mark.parametrize("kind", KINDS)
def test_a_cut_off_file_is_rejected(certificates, verified, kind):
    data = certificates[kind].read_bytes()
    assert all("cut off" in verified(data[:length]).reason for length in (0, 20, len(data) // 2, len(data) - 3))


def test_a_changed_standard_definition_is_named(loaded, verified):
    certificate = loaded["proved"]
    certificate["definitions"]["an"] = certificate["definitions"]["an"].replace("The ancestors", "Ancestors")
    assert verified(certificate).valid
    certificate["definitions"]["an"] = certificate["definitions"]["an"].replace("pa(G, R)", "ch(G, R)")
    assert "definition of 'an' differs" in verified(certificate).reason
    del certificate["definitions"]["an"]
    assert "lacks the definition of 'an'" in verified(certificate).reason


def test_a_standard_name_that_the_claim_redefines_is_named(tmp_path):
    swigsat.check_text("def dsep(G, X, Y, Z):\n    return True\n" + CLAIMS, "refuted", certify=tmp_path)
    (outcome,) = swigsat.verify(tmp_path)
    assert outcome.verdict == "proved" and "own definition of 'dsep' differs" in outcome.notes[0]


@pytest.mark.parametrize("kind", ["refuted", "refuted_by_numbers"])
def test_a_changed_edge_or_binding_is_rejected(loaded, verified, kind):
    graph = loaded[kind]["example"]["graph"]
    edges = graph["directed"] or graph["bidirected"]
    for change in (edges.pop, lambda: edges.extend([["x", "y"], ["y", "x"]]), lambda: edges.append(["x", "elsewhere"])):
        before = list(edges)
        change()
        assert not verified(loaded[kind]).valid
        edges[:] = before
    loaded[kind]["example"]["bindings"]["x"] = ["x", "y"]
    assert "not of type Vertex" in verified(loaded[kind]).reason


def test_a_changed_graph_is_rejected(loaded, verified):
    for graph in (loaded["on_graph"]["graph"], loaded["on_graph"]["example"]["graph"]):
        graph["directed"].pop()
        assert not verified(loaded["on_graph"]).valid


@pytest.mark.parametrize(
    "row", [["1/7", "6/7"], ["1/2", "1/3"], ["0", "1"], ["1/2"], ["0.5", "0.5"], ["1e999999", "1"]]
)
def test_a_changed_probability_is_rejected(loaded, verified, row):
    loaded["refuted_by_numbers"]["example"]["model"]["y"]["table"][0] = row
    assert not verified(loaded["refuted_by_numbers"]).valid


def test_a_wrong_lesson_is_rejected(loaded, verified):
    lesson = next(lesson for lesson in loaded["tested"]["sizes"][2]["refinements"] if len(lesson["directed"]) < 3)
    lesson["directed"] = [[0, 1], [0, 2], [1, 2]]
    assert "a lesson is wrong" in verified(loaded["tested"]).reason


def lists_in(value):
    if isinstance(value, list) and value:
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from lists_in(part)


def proofs_in(certificate):
    searches = certificate.get("sizes") or list(filter(None, [certificate.get("search")]))
    steps = [step for case in certificate.get("induction", []) for step in case["steps"]]
    return [part["lrat"] for part in searches + steps] + [
        case["contradiction"] for case in certificate.get("induction", [])
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_a_missing_proof_line_is_rejected(loaded, verified, kind):
    for proof in proofs_in(loaded[kind]):
        for position in {0, len(proof) - 1}:
            line = proof.pop(position)
            assert "proof" in verified(loaded[kind]).reason
            proof.insert(position, line)


def test_a_missing_induction_step_or_case_is_rejected(loaded, verified):
    for parts in (loaded["proved"]["induction"][0]["steps"], loaded["proved"]["induction"]):
        parts.pop(0)
        assert not verified(loaded["proved"]).valid


@pytest.mark.parametrize("seed", range(3))
def test_no_mutation_gets_a_false_claim_accepted(loaded, verified, seed):
    """Each certificate that a claim holds is given a false claim, and then shaken."""
    rng = random.Random(seed)
    values = [part for certificate in loaded.values() for found in lists_in(certificate) for part in found]
    for _ in range(120):
        certificate = copy.deepcopy(loaded[rng.choice(HOLDING)])
        certificate["source"] = (
            certificate["source"].replace(" and dsep(G, x, y, Z)", "").replace("Z & an(G, x | y)", "W")
        )
        for _ in range(rng.randint(1, 3)):
            found = rng.choice(list(lists_in(certificate)))
            position = rng.randrange(len(found))
            alike = [value for value in values if type(value) is type(found[position])] or [0]
            found[position : position + 1] = rng.choice([[], [rng.choice(alike)], [rng.choice([-1, "", "0 0", None])]])
        assert not verified(certificate).valid


def test_proved_is_not_said_unless_the_checker_accepts(monkeypatch):
    monkeypatch.setattr(induction, "refute", lambda clauses: [f"{len(clauses) + 1} 0 1 0"])
    with pytest.raises(swigsat.InternalError, match="the checker rejects"):
        swigsat.check_text(CLAIMS, "proved")


@pytest.mark.parametrize(
    "proof", [[], ["3 0 0"], ["3 0 1 0"], ["3 1 0 2 0", "4 0 3 2 0"], ["3 0 -1 0"], ["3 0 3 0"], ["x"]]
)
def test_satisfiable_clauses_have_no_refutation(proof):
    with pytest.raises(Rejected):
        check_refutation([[1, 2], [-1]], proof, "test")


def test_hostile_files_are_refused(verified, tmp_path, loaded):
    assert "nested too deeply" in verified(b'{"x": ' + b"[" * 200_000).reason
    assert "not a certificate" in verified(gzip.compress(b" " * 50_000_000)).reason
    assert "size 17" in verified(loaded["bounded"] | {"n": 17}).reason
    assert "past the limit" in verified(loaded["bounded"] | {"n": 99, "sizes": loaded["bounded"]["sizes"] * 33}).reason
    with open(tmp_path / "huge.cert.json", "wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    assert "larger than the limit" in swigsat.verify(huge.name)[0].reason


def test_an_empty_folder_does_not_verify(tmp_path, cli):
    assert cli("verify", tmp_path).status == 2


def test_names_that_differ_get_files_that_differ():
    assert len({file_name(name).lower() for name in ("a", "A", "a/", "../a", "é", "è")}) == 6
    assert "/" not in file_name("../a")


@pytest.mark.parametrize(
    "certificate",
    [
        "separation/weak_transitivity",
        "fixing/child_test",
        "g_formula/pearl_3_62_star_identifies",
        "g_formula/pearl_3_62_star",
    ],
)
def test_outside_tools_accept_the_exported_obligations(certificate, tmp_path, cli):
    assert cli("export", PROOFS / f"{certificate}.cert.json", "-o", tmp_path).status == 0
    exported = sorted(tmp_path.glob("*.cnf"))
    assert len(exported) > 1
    for cnf in exported:
        solver = z3.SolverFor("QF_FD")
        solver.from_file(str(cnf.with_suffix(".smt2")))
        assert solver.check() == z3.unsat
        assert dratify.check_proof(dratify.parse_dimacs(cnf.read_text()), cnf.with_suffix(".drup").read_text()).ok


@pytest.mark.parametrize(("n", "satisfiable"), [(2, False), (3, True)])
def test_exported_clauses_have_a_solution_when_there_is_a_counterexample(tmp_path, cli, n, satisfiable):
    done = cli("export", PROOFS / "fixing.py", "part_of_an_identified_effect", "--n", n, "-o", tmp_path, "--json")
    cnf, smt2 = (line["path"] for line in done.lines)
    solver = z3.Solver()
    solver.from_file(smt2)
    assert Solver(bootstrap_with=CNF(from_file=cnf)).solve() == (solver.check() == z3.sat) == satisfiable
