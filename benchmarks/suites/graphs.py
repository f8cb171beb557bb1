"""Reading, splitting and drawing seeded random graphs of 20 and 1,000 vertices, with 1.5 edges to a vertex.

Each file is read by `load_graph`, and by the usual way to get it into networkx where there is one. Those peers are
told the format and do not check for cycles, and swigsat reads DOT and GML through the same libraries. Drawing stands
beside Graphviz's own SVG of the unsplit graph. Commands are timed as whole processes.
"""

import csv
import random
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pygraphviz
from harness import Row, call, swigsat

from swigsat.graphs.load import load_graph
from swigsat.graphs.model import CausalGraph
from swigsat.swigs.splitting import swig


def generated(size: int) -> CausalGraph:
    rng, names = random.Random(size), tuple(f"V{i}" for i in range(size))
    edges: set[tuple[int, int]] = set()
    while len(edges) < 1.5 * size:
        u = rng.randrange(size - 1)
        edges.add((u, rng.randrange(u + 1, min(size, u + 30))))
    return CausalGraph(names, tuple((names[u], names[v]) for u, v in sorted(edges)), exposure=names[1:10:3])


def files(graph: CausalGraph, folder: Path) -> dict[str, Path]:
    dag = graph.to_networkx()
    texts = {
        "Tetrad": f"Graph Nodes:\n{';'.join(dag)}\n\nGraph Edges:\n"
        + "".join(f"{i}. {u} --> {v}\n" for i, (u, v) in enumerate(dag.edges, 1)),
        "bnlearn": "".join(f"[{v}|{':'.join(dag.pred[v])}]".replace("|]", "]") for v in dag),
        "edge list": "from,to\n" + "".join(f"{u},{v}\n" for u, v in dag.edges),
        "matrix": "\n".join(map(",".join, [dag, *(["01"[v in dag[u]] for v in dag] for u in dag)])),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    written = {name: graph.save(folder / f"g.{name.lower()}") for name in ("dagitty", "DOT", "GML")}
    return written | {name: folder / name for name in texts}


def edge_list(path: Path) -> object:
    with path.open() as file:
        return nx.DiGraph(list(csv.reader(file))[1:])


def matrix(path: Path) -> object:
    return nx.from_numpy_array(np.loadtxt(path, delimiter=",", skiprows=1), create_using=nx.DiGraph)


PEERS = {
    "DOT": ("networkx.nx_agraph.read_dot", nx.nx_agraph.read_dot),
    "GML": ("networkx.read_gml", nx.read_gml),
    "edge list": ("csv and networkx", edge_list),
    "matrix": ("numpy.loadtxt and networkx", matrix),
}


def _rows(size: int, folder: Path) -> Iterator[Row]:
    graph = generated(size)
    paths = files(graph, folder)
    for name, path in paths.items():
        assert set(load_graph(path).directed) == set(graph.directed)
        peer, read = PEERS.get(name, ("", None))
        seconds = call(partial(load_graph, path))
        yield Row(f"load_graph, {name}, {size} vertices", seconds, peer, read and call(partial(read, path)))
    yield Row(f"swig() as text, {size} vertices", call(lambda: str(swig(graph))))
    yield Row(
        f"swig() as SVG, {size} vertices",
        call(lambda: swig(graph).picture().svg()),
        "Graphviz dot",
        call(lambda: pygraphviz.AGraph(str(paths["DOT"])).draw(format="svg", prog="dot")),
    )
    for command, options in (("graph", []), ("swig", []), ("swig", ["-o", folder / "g.svg"])):
        run = swigsat(command, paths["dagitty"], *options)
        yield Row(f"`{command}{' -o g.svg' * bool(options)}`, {size} vertices", run.seconds, megabytes=run.megabytes)


def rows() -> Iterator[Row]:
    for size in (20, 1000):
        with tempfile.TemporaryDirectory() as folder:
            yield from _rows(size, Path(folder))
