"""`adjust`, `gformula`, `regime` and `randomized`, as whole processes and as Python calls: the median of three.

Random graphs are seeded, and each arrow or ↔ edge is present with the chance given. The ring gives each treatment
a hidden common cause with the next one's mediator, so that no ordering works but every obstacle is needed to show
it. Times include the reference's confirmation of each answer, and the checker's of each proof that there is none.
No other tool is known to search orderings, so the peer is the plain search: networkx's topological sorts and
`is_d_separator`, over covariate sets from the smallest up.
"""

import random
import tempfile
from collections.abc import Iterator
from itertools import combinations, islice
from pathlib import Path

import networkx as nx
from harness import Row, call, swigsat

from swigsat.graphs.load import load_graph
from swigsat.queries.adjustment import adjust
from swigsat.queries.g_formula import gformula, gformulas
from swigsat.queries.randomization import randomized
from swigsat.queries.regimes import regime


def marked(edges: list[str], treatments: list[str], vertices: list[str] | tuple[()] = ()) -> str:
    return "\n".join(["dag {", *vertices, *(f"{a} [exposure]" for a in treatments), "Y [outcome]", *edges, "}"])


def random_graph(size: int, treatments: int, arrows: float, arcs: float = 0.0, seed: int = 11) -> str:
    rng, names = random.Random(seed), [*(f"V{i}" for i in range(size - 1)), "Y"]
    pairs = list(combinations(names, 2))
    edges = [f"{u} -> {v}" for u, v in pairs if rng.random() < (max(arrows, 0.2) if v == "Y" else arrows)]
    edges += [f"{u} <-> {v}" for u, v in pairs if rng.random() < arcs]
    return marked(edges, rng.sample(names[size // 3 : -1], treatments), names)


def ring(treatments: int, confounders: int) -> str:
    edges = [f"A{i} -> L{i} -> Y  A{i} <-> L{(i + 1) % treatments}" for i in range(treatments)]
    edges += [f"A{i % treatments} <- C{i} -> Y" for i in range(confounders)]
    return marked(edges, [f"A{i}" for i in range(treatments)])


def back_doors(paths: int) -> str:
    return marked(["A -> Y", *(f"A <- B{i} -> C{i} -> Y" for i in range(paths))], ["A"])


def cohort(visits: int) -> str:
    edges = [f"L{t} -> A{t} -> Y  L{t} -> Y  L{t} <-> Y" for t in range(visits)]
    edges += [f"{u}{t - 1} -> {v}{t}" for t in range(1, visits) for u in "AL" for v in "AL"]
    return marked(edges, [f"A{t}" for t in range(visits)])


def plain_search(text: str) -> int | None:
    """The fewest covariates that some ordering needs."""
    graph = load_graph(text)
    A, dag = set(graph.exposure), graph.mixed.to_networkx()
    template = nx.restricted_view(dag, [], list(dag.out_edges(A))).copy()
    orders, others = list(nx.all_topological_sorts(dag.subgraph(graph.vertices))), set(graph.vertices) - A - {"Y"}
    for size in range(len(others) + 1):
        for L in combinations(sorted(others), size):
            for order in dict.fromkeys(tuple(v for v in order if v in A or v in L or v == "Y") for order in orders):
                pasts = ((a, set(order[: order.index(a)])) for a in A)
                if all("Y" in past or nx.is_d_separator(template, a, "Y", past) for a, past in pasts):
                    return size
    return None


def both(task: str, text: str, command: list[str], function, note: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graph.txt"
        path.write_text(text, "utf-8")
        run = swigsat(command[0], path, *command[1:])
    yield Row(f"`{command[0]}`, {task}", run.seconds, note=note)
    yield Row("the same from Python", call(lambda: function(text)))


def rows() -> Iterator[Row]:
    for task, text in {
        "20 random vertices": random_graph(20, 1, 0.2),
        "1,000 random vertices": random_graph(1000, 1, 0.004),
        "the first 100 of 2^24 minimal sets": back_doors(24),
    }.items():
        result = adjust(text)
        note = f"{len(result.sets)} listed" + ("" if result.complete else ", of more")
        yield from both(task, text, ["adjust"], adjust, note)
    for task, text in {
        "60 vertices, 10 treatments, arrows 0.08": random_graph(60, 10, 0.08),
        "60 vertices, 10 treatments, arrows 0.5": random_graph(60, 10, 0.5),
        "60 vertices, 10 treatments, arrows 0.06, ↔ 0.004": random_graph(60, 10, 0.06, 0.004),
        "60 vertices, 10 treatments, arrows 0.08, ↔ 0.04": random_graph(60, 10, 0.08, 0.04),
        "60 vertices, a ring of 10 treatments": ring(10, 39),
        "300 vertices, 20 treatments, arrows 0.015": random_graph(300, 20, 0.015),
    }.items():
        result = gformula(text)
        note = f"{len(result.covariates)} covariates" if result.found else f"none; obstacles: {len(result.obstacles)}"
        yield from both(task, text, ["gformula"], gformula, note + " (not shown fewest)" * (result.fewest is False))
    text = random_graph(60, 10, 0.08)
    task = "the first 100 orderings on 60 vertices"
    yield from both(task, text, ["gformula", "--all"], lambda text: list(islice(gformulas(text), 100)), "")
    for task, text in {"10 random vertices": random_graph(10, 3, 0.35), "a ring of 4 treatments": ring(4, 1)}.items():
        result = gformula(text)
        if plain_search(text) != (len(result.covariates) if result.found else None):
            raise RuntimeError(f"the plain search disagrees on {task}")
        peer = call(lambda text=text: plain_search(text), repeat=1)
        yield Row(f"`gformula` from Python, {task}", call(lambda text=text: gformula(text)), "plain search", peer)
    rules = {f"A{t}": f"L{t}, A{t}" for t in range(10)}
    options = [f"--rule={a}: {inputs}" for a, inputs in rules.items()]
    yield from both("10 visits", cohort(10), ["regime", *options], lambda text: regime(text, rules=rules), "")
    order = ",".join(f"L{t},A{t}" for t in range(10))
    command = ["randomized", "--order", order]
    yield from both("10 visits", cohort(10), command, lambda text: randomized(text, order=order), "")
