"""Seeded random graphs and statements. In the large DAG each vertex has up to three parents. Half of its queries
condition on one side's parents, so that they are separated, and half on five random vertices. networkx gets the same
DiGraph and the same sets; swigsat's time includes converting the graph, reading the statements, finding each open
path and checking each answer. The statements across worlds are on binary DAGs with 8 vertices and up to 3 parents
each. They name 2 to 7 counterfactuals from three worlds, and each is answered under both models. Those that
one SWIG settles are left out, and half of those kept are the slower kind, on which the models differ. A call's
percentile leaves out the start of Python, so the slowest statement is also run as a whole process.
"""

import json
import random
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

import networkx as nx
from harness import Row, call, process, swigsat

from swigsat.counterfactuals.ask import ask, ask_all
from swigsat.counterfactuals.models import models
from swigsat.counterfactuals.tables import check_table

PEER = "networkx.is_d_separator"
PEER_PROGRAM = """
import sys, networkx as nx
G = nx.read_edgelist(sys.argv[1], delimiter=",", create_using=nx.DiGraph, comments="from")
print(nx.is_d_separator(G, {sys.argv[2]}, {sys.argv[3]}, set(sys.argv[4:])))
"""


def random_dag(rng, size, fewest=0):
    dag = nx.DiGraph()
    names = [f"V{i}" for i in range(size)]
    dag.add_nodes_from(names)
    for position, v in enumerate(names):
        dag.add_edges_from((u, v) for u in rng.sample(names[:position], min(position, rng.randint(fewest, 3))))
    return dag


def text_of(dag):
    return "; ".join([*dag, *(f"{u}->{v}" for u, v in dag.edges)])


def separation_rows(folder):
    rng = random.Random(1)
    dag = random_dag(rng, 1000, fewest=1)
    names, queries = list(dag), []
    while len(queries) < 1000:
        x, y = (names[i] for i in sorted(rng.sample(range(len(names)), 2)))
        given = sorted(dag.pred[y]) if len(queries) % 2 else rng.sample(names, 5)
        if not {x, y} & set(given):
            queries.append((x, y, given))
    statements = [f"{x} _||_ {y} | {', '.join(given)}" for x, y, given in queries]

    def by_peer():
        return [nx.is_d_separator(dag, {x}, {y}, set(given)) for x, y, given in queries]

    separated = by_peer()
    assert list(map(bool, ask_all(dag, statements))) == separated
    ours, note = call(lambda: ask_all(dag, statements)), f"{sum(separated)} separated"
    yield Row("`ask_all`: 1,000 queries, 1,000 vertices", ours, PEER, call(by_peer), note=note)
    path = folder / "large.csv"
    path.write_text("from,to\n" + "".join(f"{u},{v}\n" for u, v in dag.edges))
    run, (x, y, given) = swigsat("ask", path, statements[0]), queries[0]
    peer = process([sys.executable, "-c", PEER_PROGRAM, path, x, y, *given])
    yield Row("`ask`: one query, 1,000 vertices, whole process", run.seconds, PEER, peer.seconds, run.megabytes)
    run = swigsat("ask", path, "V999(V3=0, V10=1) _||_ V10(V3=0) | V3=0")
    yield Row("`ask`: one SWIG, 1,000 vertices, whole process", run.seconds, megabytes=run.megabytes)
    run = swigsat("ask", path, ", ".join(f"{v}(V0=0)" for v in names[-60:]) + " _||_ V900(V0=1)")
    verdict = json.loads(run.output)["verdict"]
    yield Row("`ask`: past the limit, whole process", run.seconds, megabytes=run.megabytes, note=verdict)


def random_question(rng):
    dag = random_dag(rng, 8, fewest=rng.choice([1, 2, 3]))
    names = list(dag)
    worlds = [", ".join(f"{v}={rng.randrange(2)}" for v in rng.sample(names[:-1], count)) for count in (0, 1, 2)]

    def side(count, valued=0.0):
        terms = (f"{rng.choice(names)}({rng.choice(worlds)})".removesuffix("()") for _ in range(count))
        return ", ".join(term + f"={rng.randrange(2)}" * (rng.random() < valued) for term in terms)

    return text_of(dag), f"{side(rng.randint(1, 2))} _||_ {side(1)} | {side(rng.randint(0, 4), 0.3)}"


def cross_world_rows():
    rng, timed, verdicts = random.Random(2), [], Counter()
    while len(timed) < 200:
        graph, statement = random_question(rng)
        started = time.perf_counter()
        answer = ask(graph, statement, states=2)
        seconds = time.perf_counter() - started
        kind = answer.verdict if answer.verdict == answer.other else "where the models differ"
        if not (answer.path or answer.derivation) and verdicts[kind] < 100:
            timed.append((seconds, graph, statement))
            verdicts[kind] += 1
    timed.sort()
    task, note = "200 statements across worlds", ", ".join(f"{n} {verdict}" for verdict, n in sorted(verdicts.items()))
    yield Row(f"`ask()`: {task}, median", timed[99][0], note=note)
    yield Row(f"`ask()`: {task}, 95th percentile", timed[189][0])
    for label, (_, graph, statement) in (("the one at the 95th percentile", timed[189]), ("the slowest", timed[-1])):
        run = swigsat("ask", graph, statement, "--states", 2)
        yield Row(f"`ask`: {label}, whole process", run.seconds, megabytes=run.megabytes)


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from separation_rows(folder)
        yield from cross_world_rows()
        complete, table = "Z->M->Y; Z->Y", folder / "table.csv"
        run = swigsat("models", complete)
        yield Row("`models`: 3 vertices, whole process", run.seconds, megabytes=run.megabytes)
        yield Row("`models()`: 8 vertices", call(lambda: models(random_dag(random.Random(3), 8))))
        labels = ["Z", "M(Z=0)", "M(Z=1)", *(f'"Y(Z={z}, M={m})"' for z, m in product("01", repeat=2))]
        table.write_text("\n".join(map(",".join, [labels, *list(product("01", repeat=7)) * 80])))
        run = swigsat("table", complete, table)
        yield Row("`table`: 10,240 rows, whole process", run.seconds, megabytes=run.megabytes)
        yield Row("`check_table()`: 10,240 rows", call(lambda: check_table(complete, table)))
