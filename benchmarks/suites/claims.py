"""`check`, `verify` and start-up. Each figure is the median of three runs, or one run if it takes seconds.

For the further claims about fixing, orderings and separators, the peer is swigsat's own search of one size
with CaDiCaL; clingo has no program for them. A large counterexample is timed until it is first shown.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import ROOT, Row, call, process, swigsat

from swigsat import check_file, verify
from swigsat.common.budget import time_limit
from swigsat.common.errors import OutOfTime
from swigsat.engines.bounded import Search
from swigsat.kernel.program import Program
from swigsat.kernel.statement import normalize

SEARCH_LIMIT = 5


def checked(path: str, claim: str, *options: object, repeat: int = 3) -> Row:
    run = swigsat("check", path, claim, *options, repeat=repeat)
    result = json.loads(run.output)
    note = result["verdict"] + (f" at {result['n']}" if result["n"] else "")
    return Row(" ".join(map(str, ["`check`", claim, *options])), run.seconds, megabytes=run.megabytes, note=note)


def until_shown(claim: str) -> Row:
    command = [sys.executable, "-m", "swigsat", "check", "benchmarks/claims/large.py", claim]
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as child:
        first = child.stdout.readline()
        seconds = time.perf_counter() - started
        child.kill()
    return Row(
        f"`check` {claim}", seconds, note=first[first.index("counterexample with") :].split(",")[0].split(";")[0]
    )


def beside_search(claim: str) -> Row:
    path = ROOT / "proofs" / "further.py"
    statement = normalize(Program.read(path), claim)
    verdict = check_file(path, claim)[0].verdict
    seconds, started = call(partial(check_file, path, claim)), time.perf_counter()
    try:
        with time_limit(SEARCH_LIMIT):
            Search(statement, statement.violation, 7).find()
    except OutOfTime:
        verdict += "; the peer was stopped"
    return Row(f"`check_file` {claim}", seconds, "search, n=7", time.perf_counter() - started, note=verdict)


def rows() -> Iterator[Row]:
    yield Row(
        "`swigsat --help`", sorted(process([sys.executable, "-m", "swigsat", "--help"]).seconds for _ in range(3))[1]
    )
    yield checked("proofs/g_formula.py", "pearl_3_62_star")
    yield checked("proofs/g_formula.py", "pearl_3_62_star_any_g_formula")
    yield checked("proofs/g_formula.py", "pearl_3_62_star_any_g_formula", "--solver", "z3")
    yield checked("proofs/g_formula.py", "pearl_3_62_star_identifies")
    yield checked("proofs/sequential.py", "pearl_robins_equals_47")
    yield checked("proofs/sequential.py", "starred_identifies_for_three", repeat=1)
    yield checked("proofs/g_formula.py", "theorem_22", "--max-n", 4)
    yield checked("proofs/g_formula.py", "theorem_22", "--max-n", 5)
    yield checked("benchmarks/claims/large.py", "as_many_fixable_as_districts", "--max-n", 7, repeat=1)
    yield from map(until_shown, Program.read(ROOT / "benchmarks/claims/large.py").claims[:4])
    yield from map(beside_search, Program.read(ROOT / "proofs" / "further.py").claims)
    chain = "; ".join(f"v{i}->v{i + 1}; v{i}<->v{i + 3}" for i in range(27))
    run = swigsat("check", "proofs/fixing.py", "fixing_commutes", "--graph", chain, repeat=1)
    yield Row("`check --graph` fixing_commutes, 30 vertices", run.seconds, megabytes=run.megabytes)
    with tempfile.TemporaryDirectory() as folder:
        run = swigsat("check", "examples/pearl.py", "--certify", folder, "--report", f"{folder}/report.html")
        yield Row("`check` examples/pearl.py, with certificates and a report", run.seconds, megabytes=run.megabytes)
        symmetry = Program.read(ROOT / "proofs" / "separation.py").own("symmetry").text
        for copies in (30, 300):
            many = Path(folder) / "many.py"
            many.write_text("".join(symmetry.replace("symmetry", f"claim{i}") for i in range(copies)))
            run = swigsat("check", many, repeat=1)
            yield Row(f"`check`, a file of {copies} claims", run.seconds, megabytes=run.megabytes)
        run = swigsat("export", "proofs/fixing/child_test.cert.json", "-o", folder)
        yield Row("`export` child_test", run.seconds, megabytes=run.megabytes)
    induction = [
        path for path in (ROOT / "proofs" / "separation").iterdir() if '"verdict": "proved"' in path.read_text()
    ]
    slowest = max(induction, key=lambda path: call(partial(verify, path)))
    yield Row("`verify`, the slowest induction in proofs/separation", swigsat("verify", slowest).seconds)
    yield Row("the same from Python", call(partial(verify, slowest)))
    run = swigsat("verify", "proofs", repeat=1)
    yield Row(
        "`verify proofs/`", run.seconds, megabytes=run.megabytes, note=f"{len(run.output.splitlines())} certificates"
    )
