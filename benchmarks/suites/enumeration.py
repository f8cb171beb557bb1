"""Counting, listing, finding, comparing and auditing, on the definitions in benchmarks/claims/counting.py.

A command's time is that of its whole process, on all cores, with the machine code already on disk unless the row
says otherwise. A call's time is without imports, and with no isomorphism class kept from an earlier call. The C
program and nauty use one core. The networkx loop runs the reference's `identified` on a seeded sample of the cases,
and its time is scaled up to one DAG of each class, which spares it 99% of the labelled ones. Every count is compared
with its peer's.
"""

import json
import os
import random
import re
import tempfile
import time
from collections.abc import Iterator
from itertools import combinations, permutations
from unittest.mock import patch

import networkx as nx
from harness import PEERS, ROOT, Row, call, process, swigsat

from swigsat.audit.api import audit_function
from swigsat.enumeration import classes
from swigsat.enumeration.api import count, enumerate_examples
from swigsat.enumeration.comparison import compare
from swigsat.enumeration.finding import find
from swigsat.reference.fixing import identified
from swigsat.reference.graph import Graph

FILE = ROOT / "benchmarks" / "claims" / "counting.py"
SAMPLE = 1500  # graphs


def afresh(function, repeat=3):
    def timed():
        classes.dag_classes.cache_clear()
        classes._smaller_families.cache_clear()
        function()

    return call(timed, repeat)


def counted(name, n, *options, repeat=3, expected=None):
    run = swigsat("count", FILE, name, "--n", n, *options, repeat=repeat)
    total = json.loads(run.output)["count"]
    if expected is not None and total != expected:
        raise RuntimeError(f"{name} at n={n}: swigsat counts {total}, and its peer {expected}")
    return run, f"{total:,}"


def networkx_loop(n):
    rng = random.Random(0)
    dags = list(enumerate_examples(FILE, "any_dag", n=n, unlabelled=True))
    names, started = dags[0].graph.vertices, time.perf_counter()
    pairs = list(combinations(names, 2))
    for _ in range(SAMPLE):
        G = Graph(names, rng.choice(dags).graph.directed, [pair for pair in pairs if rng.random() < 0.5])
        sum(nx.has_path(G.directed, a, y) and identified(G, {a}, {y}) for a, y in permutations(names, 2))
    return (time.perf_counter() - started) / SAMPLE * len(dags) * 2 ** len(pairs)


def against_c(folder) -> Iterator[Row]:
    program, name = os.path.join(folder, "count_identified"), "identified_effect"
    process(["cc", "-O3", "-march=native", PEERS / "count_identified.c", "-o", program])
    peer = process([program, 5])
    run, total = counted(name, 5, expected=int(peer.output))
    yield Row(f"count {name}, n=5", run.seconds, "count_identified.c", peer.seconds, run.megabytes, total)
    scaled = f"{SAMPLE:,} graphs timed, and scaled"
    yield Row(f"count {name}, n=5", run.seconds, "networkx loop", networkx_loop(5), run.megabytes, scaled)
    yield Row("the same, as a call", afresh(lambda: count(FILE, name, n=5)), "count_identified.c", peer.seconds)

    peer = process([program, 6])
    with patch.dict(os.environ, NUMBA_CACHE_DIR=os.path.join(folder, "machine-code")):
        for when, options in ((", first run ever", []), ("", []), (", one core", ["--workers", 1])):
            run, total = counted(name, 6, *options, repeat=1, expected=int(peer.output))
            yield Row(f"count {name}, n=6{when}", run.seconds, "count_identified.c", peer.seconds, run.megabytes, total)


def against_nauty() -> Iterator[Row]:
    for n in (7, 8):
        peer = process(["sh", "-c", f"nauty-geng -q {n} | nauty-directg -a -u 2>&1"])
        expected = int(re.search(r"(\d+) digraphs generated", peer.output)[1])
        run, total = counted("any_dag", n, "--unlabelled", expected=expected)
        yield Row(f"unlabelled DAGs, n={n}", run.seconds, "geng | directg -a", peer.seconds, run.megabytes, total)
        seconds = afresh(lambda n=n: count(FILE, "any_dag", n=n, unlabelled=True))
        yield Row("the same, as a call", seconds, "geng | directg -a", peer.seconds)


def without_peers() -> Iterator[Row]:
    for name, n, options in (("separated", 7, []), ("identified_effect", 5, ["--unlabelled"]), ("chain", 10, [])):
        run, total = counted(name, n, *options, repeat=1)
        yield Row(" ".join([f"count {name}, n={n}", *options]), run.seconds, megabytes=run.megabytes, note=total)

    def listed(n, **choices):
        return lambda: sum(1 for _ in enumerate_examples(FILE, "identified_effect", n=n, **choices))

    criteria, missed = ["identified_effect", "adjustable"], "needs_more_than_adjustment"
    tasks = {
        "enumerate identified_effect --n 4": listed(4),
        "enumerate identified_effect --n 5 --unlabelled --maximal": listed(5, unlabelled=True, keep="maximal"),
        f"find {missed}": lambda: find(FILE, missed),
        f"compare {' '.join(criteria)} --n 5": lambda: compare(*criteria, file=FILE, n=5),
    }
    for task, function in tasks.items():
        command, *arguments = task.split()
        run = swigsat(command, FILE, *arguments, repeat=1)
        yield Row(task, run.seconds, megabytes=run.megabytes, note=f"{len(run.output.splitlines()):,} lines")
        yield Row("the same, as a call", afresh(function, 1))

    run = swigsat("audit", "networkx:is_d_separator", "--against", "dsep", "--max-n", 4, repeat=1)
    calls = f"{json.loads(run.output)['calls']:,} calls"
    yield Row("audit networkx's d-separation, ADMGs to n=4", run.seconds, megabytes=run.megabytes, note=calls)
    yield Row("the same to n=3, as a call", afresh(lambda: audit_function(nx.is_d_separator, "dsep", max_n=3)))


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from against_c(folder)
    yield from against_nauty()
    yield from without_peers()
