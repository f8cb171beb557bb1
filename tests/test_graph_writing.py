"""What is written reads back the same, here and in the format's own library."""

import random
import re

import networkx as nx
import pygraphviz
import pytest
from small_graphs import random_graph

from swigsat.graphs.load import load_graph
from swigsat.graphs.model import MARKS, CausalGraph

pytestmark = pytest.mark.filterwarnings("ignore::swigsat.graphs.GraphWarning")

PIECES = [
    *"ab1 _.-\"'\\\n\r\t\0#%&;,:|@<>{}[]()é\u0308\xa0\u200b\u2028漢😀",
    *["graph", "node", "edge", "subgraph", "dag {", "o", "U", "->", "//", "/*", "&amp;", "%20", "\\N", "[]", "```"],
    *["Graph Nodes:", "graph [ directed 1", "_1", "+INF", "0"],
]


def awkward_graph(rng):
    names = {"".join(rng.choices(PIECES, k=rng.randint(1, 3))) for _ in range(5)}
    names = sorted(name for name in names if name.strip()) or ["a"]
    shape = random_graph(rng, len(names))
    directed, bidirected = (
        [(names[int(u)], names[int(v)]) for u, v in part] for part in (shape.directed, shape.bidirected)
    )
    return CausalGraph(
        tuple(names),
        tuple(directed),
        tuple(bidirected),
        **{mark: tuple(v for v in names if rng.random() < 0.2) for mark in MARKS},
        positions={v: (rng.uniform(-5, 5), rng.choice([0.0, 1e-7, 2.5])) for v in names if rng.random() < 0.7},
    )


def content(graph):
    return {key: sorted(value) for key, value in graph.as_json().items()}, dict(graph.positions)


@pytest.mark.parametrize("suffix", [".txt", ".dot", ".gml"])
def test_round_trips_keep_everything_whatever_the_names(tmp_path, suffix):
    rng = random.Random(3)
    for _ in range(400):
        graph = awkward_graph(rng)
        assert content(load_graph(graph.save(tmp_path / f"g{suffix}"))) == content(graph)


def test_round_trips_through_networkx():
    rng = random.Random(4)
    for _ in range(100):
        graph = awkward_graph(rng)
        assert content(load_graph(graph.to_networkx())) == content(graph)


def test_dagitty_keeps_bends(tmp_path):
    graph = load_graph('a -> b [pos="1,2"]; b <-> a [pos="3,4"]')
    assert load_graph(graph.save(tmp_path / "g.txt")).bends == {("a", "->", "b"): (1, 2), ("a", "<->", "b"): (3, 4)}


def test_networkx_sees_a_bidirected_edge_as_confounding(tmp_path):
    graph = load_graph("A -> B; B <-> C")
    for dag in (graph.to_networkx(), nx.read_gml(graph.save(tmp_path / "g.gml"))):
        assert nx.is_d_separator(dag, "A", "C", set()) and not nx.is_d_separator(dag, "A", "C", {"B"})


def test_graphviz_shows_names_as_they_are(tmp_path):
    names = ("a\\N", "&lt;b&gt;", '"c"', "%d")
    path = CausalGraph(names).save(tmp_path / "g.dot")
    drawn = pygraphviz.AGraph(str(path)).draw(format="svg", prog="dot").decode()
    assert re.findall(r">([^<]*)</text>", drawn) == ["a\\N", "&amp;lt;b&amp;gt;", "&quot;c&quot;", "%d"]


def test_an_unknown_ending_writes_nothing(cli, tmp_path):
    done = cli("graph", "A->Y", "-o", tmp_path / "g.png")
    assert done.status == 2 and ".svg" in done.err and not list(tmp_path.iterdir())
