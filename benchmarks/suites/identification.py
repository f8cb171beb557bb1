"""Seeded random ADMGs with n vertices, 2n arrows and n/2 or n bidirected edges. The outcome is the vertex with the
most ancestors, and the treatment a random one of them. Each row is the mean over 20 graphs of the best of three runs,
in CPU time, on a graph that each library has already built. "Verdict and formula" is `identify(check=False)` beside
y0's `identify_outcomes`, and their verdicts must agree. "Checks" is what `identify` adds by default: the comparison
in exact models and the proof, or the two models. y0 has nothing like it. The dense rows have 5 graphs, with 5n
arrows and three treatments. The other rows are timed by the clock.
"""

import random
import statistics
import sys
import time
from functools import partial
from itertools import combinations

import networkx as nx
from harness import Row, call, process, swigsat
from y0.algorithm.identify import identify_outcomes
from y0.dsl import Variable
from y0.graph import NxMixedGraph

from swigsat.graphs.model import CausalGraph
from swigsat.identification.api import identify
from swigsat.identification.derivations import derive
from swigsat.identification.fixing import fix
from swigsat.identification.itt import itt
from swigsat.identification.nested import nested
from swigsat.identification.restriction import core

GRAPHS = 20
NAPKIN = "W->M; M->A; A->Y; W<->A; W<->Y"
NAPKIN_IN_Y0 = """
from y0.algorithm.identify import identify_outcomes
from y0.dsl import A, M, W, Y
from y0.graph import NxMixedGraph
graph = NxMixedGraph.from_edges(directed=[(W, M), (M, A), (A, Y)], undirected=[(W, A), (W, Y)])
print(identify_outcomes(graph, {A}, {Y}))
"""


def question(size, confounders, seed, arrows_each=2, treatments=1):
    rng = random.Random(f"{size} {confounders} {seed}")
    names = tuple(f"V{i}" for i in range(size))
    pairs = list(combinations(names, 2))
    graph = CausalGraph(names, tuple(rng.sample(pairs, arrows_each * size)), tuple(rng.sample(pairs, confounders)))
    above = {v: nx.ancestors(graph.reference.directed, v) for v in names}
    outcome = max(names, key=lambda v: len(above[v]))
    return graph, rng.sample(sorted(above[outcome]), treatments), outcome


def in_y0(graph):
    directed, undirected = ([tuple(map(Variable, e)) for e in edges] for edges in (graph.directed, graph.bidirected))
    return NxMixedGraph.from_edges(list(map(Variable, graph.vertices)), directed, undirected)


def timed(function, repeat=3):
    """The least CPU time, and the result."""
    times = []
    for _ in range(repeat):
        started = time.process_time()
        result = function()
        times.append(time.process_time() - started)
    return min(times), result


def beside_y0(size, confounders, graphs=GRAPHS, **shape):
    ours, theirs, checks, answers = [], [], [], []
    for seed in range(graphs):
        graph, a, y = question(size, confounders, seed, **shape)
        ours.append(timed(partial(identify, graph, a, y, check=False))[0])
        seconds, formula = timed(partial(identify_outcomes, in_y0(graph), set(map(Variable, a)), {Variable(y)}))
        theirs.append(seconds)
        seconds, answer = timed(partial(identify, graph, a, y), repeat=1)
        checks.append(seconds - ours[-1])
        answers.append(answer)
        if answer.identified != (formula is not None):
            raise RuntimeError(f"y0 gives the other verdict for {a} on {y} in {graph.mixed}")
    identified = sum(answer.identified for answer in answers)
    worst = min(peer / own for peer, own in zip(theirs, ours, strict=True))
    task = f"{size} vertices, {confounders} bidirected" + ", dense" * bool(shape)
    note = f"{identified} of {graphs} identified; lowest ratio {worst:.2g}x"
    yield Row(f"verdict and formula, {task}", statistics.mean(ours), "y0", statistics.mean(theirs), note=note)
    verdicts = [answer.verdict for answer in answers]
    counts = f"{verdicts.count('proved')} proved, {sum(answer.compared for answer in answers)} compared"
    yield Row(f"checks, {task}", statistics.mean(checks), note=f"{counts}, {verdicts.count('refuted')} with two models")


def rows():
    identify(NAPKIN, "A", "Y")  # so that no row pays for imports
    for size in (10, 50, 200):
        for confounders in (size // 2, size):
            yield from beside_y0(size, confounders)
    yield from beside_y0(200, 100, graphs=5, arrows_each=5, treatments=3)
    run = swigsat("identify", NAPKIN, "--do", "A", "--outcome", "Y")
    peer = statistics.median(process([sys.executable, "-c", NAPKIN_IN_Y0]).seconds for _ in range(3))
    yield Row("`swigsat identify`, napkin, with checks", run.seconds, "y0", peer)
    large, [a], y = question(50, 25, 0)
    for name, graph, treatment, outcome in (("napkin", NAPKIN, "A", "Y"), ("50 vertices", str(large.mixed), a, y)):
        step = f"p({outcome} | do({treatment})) = p({outcome} | {treatment})"
        tasks = {
            "derive": ([step], partial(derive, graph, step)),
            "fix": ([outcome], partial(fix, graph, outcome)),
            "nested": ([], partial(nested, graph)),
            "core": (["--intervenable", treatment], partial(core, graph, treatment)),
            "itt": (["--intervenable", treatment], partial(itt, graph, treatment)),
        }
        for command, (arguments, function) in tasks.items():
            run = swigsat(command, graph, *arguments, repeat=1)
            yield Row(f"`swigsat {command}`, {name}", run.seconds)
            yield Row(f"`{command}()`, {name}", call(function))
