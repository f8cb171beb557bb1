"""Input past a limit is refused, by a process whose memory and processor time are capped."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

resource = pytest.importorskip("resource")
PROOFS = Path(__file__).parent.parent / "proofs"
HEAD = "@claim\ndef c(G: Admg, a: Vertex, Z: Set):\n"


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [sys.executable, "-m", "swigsat", *map(str, arguments)]
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # each thread reserves memory
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, env=environment)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(("command", "status"), [("check", 2), ("graph", 2), ("verify", 1)])
def test_a_huge_file_is_not_read(tmp_path, command, status):
    with open(tmp_path / "huge", "wb") as huge:
        huge.truncate(8 << 30)
    found, message = capped(command, tmp_path / "huge")
    assert found == status and "limit" in message


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("check", HEAD + "    assert " + "pa(G, " * 50_000 + "Z" + ")" * 50_000),
        ("check", HEAD + "    G = project(G, Z | pa(G, a))\n" * 200 + "    assert dsep(G, a, Z, Z)"),
        ("graph", "dag " + "{" * 100_000 + "}" * 100_000),
        ("graph", "".join(f"v{i} -> v{i + 1}\n" for i in range(100_000))),
    ],
    ids=["nested claim", "growing claim", "nested graph", "large graph"],
)
def test_a_deep_or_large_input_is_refused(tmp_path, command, text):
    (tmp_path / "input").write_text(text)
    status, message = capped(command, tmp_path / "input")
    assert status == 2 and ("limit" in message or "nested" in message)


def test_a_circuit_past_the_limit_is_unknown():
    dense = "; ".join(f"v{i}->v{j}; v{i}<->v{j}" for i in range(90) for j in range(i + 1, min(90, i + 30)))
    status, message = capped("check", PROOFS / "fixing.py", "reachable_sets_meet", "--graph", dense)
    assert status == 3 and "past the limit of 1,000,000 gates" in message


def test_a_model_with_an_enormous_common_denominator_is_refused(tmp_path):
    certificate = json.loads((PROOFS / "g_formula" / "pearl_3_62_star.cert.json").read_text("utf-8"))
    certificate["example"]["model"]["a2"]["table"] = [[f"1/{10**390 + i}" for i in range(20_000)]]
    (tmp_path / "c.cert.json").write_text(json.dumps(certificate))
    status, message = capped("verify", tmp_path)
    assert status == 1 and "denominator" in message
