"""`swigsat check` beside clingo, with the programs in benchmarks/peers.

swigsat proves each claim for every size, and checks its own proof. clingo searches one size. For each claim, its
configurations race at each size, and once the best takes a second, only the fastest two go on. The
row shows the winner at the largest size that it finishes in 60 s, or at the size named.
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import count

from harness import PEERS, Row, swigsat

LIMIT = 60
CONFIGURATIONS = ["tweety", "trendy", "frumpy", "crafty", "jumpy", "handy"]
CLAIMS = [  # topic, claim, and the last size to try
    ("separation", "symmetry", None),
    ("separation", "contraction", None),
    ("separation", "ancestral_separator", None),
    ("separation", "moralization", None),
    ("g_formula", "sequential_backdoor", None),
    ("fixing", "child_test", 6),
    ("fixing", "reachable_sets_meet", 6),
]


def clingo(claim: str, size: int, configuration: str, limit: float) -> float | None:
    command = [sys.executable, "-m", "clingo", f"{claim}.lp", "-c", f"n={size}", f"--configuration={configuration}"]
    started = time.perf_counter()
    try:
        done = subprocess.run(command, cwd=PEERS, capture_output=True, text=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return None
    if "UNSATISFIABLE" not in done.stdout:
        raise RuntimeError(done.stdout + done.stderr)
    return time.perf_counter() - started


def best_of_clingo(claim: str, last: int | None) -> tuple[int, str, float]:
    racing, best = CONFIGURATIONS, (0, "", 0.0)
    for size in count(5):
        times: dict[str, float] = {}
        for configuration in racing:
            if seconds := clingo(claim, size, configuration, min([LIMIT, *(2 * t for t in times.values())])):
                times[configuration] = seconds
        if times:
            ranked = sorted(times, key=times.__getitem__)
            best = (size, ranked[0], times[ranked[0]])
            racing = (
                [c for c in ranked if times[c] < 2 * best[2]][:2]
                if best[2] > 1
                else [*ranked, *set(racing) - set(ranked)]
            )
        if not times or size == last:
            break
    return best


def rows() -> Iterator[Row]:
    for topic, claim, last in CLAIMS:
        size, configuration, seconds = best_of_clingo(claim, last)
        run = swigsat("check", f"proofs/{topic}.py", claim, repeat=5)
        verdict = json.loads(run.output)["verdict"]
        yield Row(f"`check` {claim}", run.seconds, f"clingo {configuration}, n={size}", seconds, run.megabytes, verdict)
