"""Each format as it is written by programs and by people."""

import csv
import io
import random

import networkx as nx
import pytest
from small_graphs import random_graph

from swigsat.common.errors import InputError
from swigsat.graphs import GraphWarning
from swigsat.graphs.load import load_graph, parse_graph

pytestmark = pytest.mark.filterwarnings("ignore::swigsat.graphs.GraphWarning")

TRIANGLE = {
    "dagitty": 'dag {\nbb="0,0,1,1"\nL [pos="0,0"]\nL -> { A -> Y }\n}\n',
    "dagitty without braces": "A <- L -> Y\nA -> Y\n",
    "legacy list": "A 1 @0,1\nY 1 @2,1\nL 1 @1,0\n\nL A Y @2,0\nA Y\n",
    "legacy matrix": "L 1\nA 1\nY 1\n\n0 1 1\n0 0 1\n0 0 0\n",
    "dot": 'strict digraph "g" {\n// a comment\nnode [shape=box]\nL -> {A, Y}\nA:e -> "Y" [label=<<b>x</b>>]\n}\n',
    "gml": 'graph [\ndirected 1\nnode [ id 0 label "L" ]\nnode [ id 1 label "A" ]\nnode [ id 2 label "Y" ]\n'
    "edge [ source 0 target 1 ]\nedge [ source 0 target 2 ]\nedge [ source 1 target 2 ]\n]\n",
    "tetrad": "Graph Nodes:\nL;A;Y\n\nGraph Edges:\n1. L --> A dd nl\n2. Y <-- L\n3. A --> Y\n"
    "\nGraph Attributes:\nBIC: 1\n",
    "bnlearn": "[L][A|L]\n[Y|A:L]\n",
    "edge list": "from,to\nL,A\nL,Y\nA,Y\n",
    "matrix": "L,A,Y\n0,1,1\n0,0,1\n0,0,0\n",
}
SAVED = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "padded": lambda text: ("\n \n" + text.replace("\n", "  \n") + "\n\n").encode(),
    "fenced": lambda text: f"```text\n{text}```\n".encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
}


def edges(graph):
    return "; ".join(sorted(f"{u}{arrow}{v}" for u, arrow, v in graph.edges))


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", TRIANGLE)
def test_the_content_decides_the_format_however_it_is_saved(tmp_path, kind, saved):
    (tmp_path / "graph").write_bytes(SAVED[saved](TRIANGLE[kind]))
    graph = load_graph(tmp_path / "graph")
    assert (sorted(graph.vertices), edges(graph), graph.warnings) == (["A", "L", "Y"], "A->Y; L->A; L->Y", ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A->M; M->Y; A<->Y", "A->M; A<->Y; M->Y"),
        ("A → M ← B ↔ A", "A->M; A<->B; B->M"),
        ("a->b, c->d", "a->b; c->d"),
        ("dag{ x->m m->y x->m }", "m->y; x->m"),
        ("x->o o->y", "o->y; x->o"),
        ("PDAG { {a b} -> {c -> d} }", "a->c; a->d; b->c; b->d; c->d"),
        ('"Body " + "mass" -> "say \\"a\\"" -> "5%20"', 'Body mass->say "a"; say "a"->5%20'),
        ("Diät -> Tod # the end\n/* x -> y */", "Diät->Tod"),
        ("Dia\u0308t -> y; x -> Diät", "Diät->y; x->Diät"),
        ('dag "a name" { edge [color=red] subgraph s { a -> b } }', "a->b"),
        ("digraph { a <-> b; 2x -> c.d }", "2x->c.d; a<->b"),
        ("digraph { a -> b [dir=both]; a -> b; c -> a [dir=back]; a -> d [style=invis] }", "a->b; a->c; a<->b"),
        ("digraph { a -> c; edge [dir=both]; a -> b }", "a->c; a<->b"),
        ("digraph { edge [dir=both]; a -> b }", "a<->b"),
        ("digraph { 0 [label=X]; 1 [label=Y]; 0 -> 1 [dir=both, arrowtail=none] }", "X->Y"),
        ('digraph { "%change" -> b }', "%change->b"),
        ("a 1\nb 1\n\na b\nb a", "a<->b"),
        (
            "Body mass E @0,0\nBody 1 @1,0\nx%2Fy O @2,0\n\nBody mass x%2Fy\nBody Body mass",
            "Body mass->x/y; Body->Body mass",
        ),
        ("1 E @0,0\n0 O @1,0\n\n1 0", "1->0"),
        ('graph[directed 1node[id "a"]node[id "b"]edge[source "a" target "b"]edge[source "a" target "b"]]', "a->b"),
        ('[1] "[A][B|A]"', "A->B"),
        ("to;from\nA;B", "B->A"),
        ("A B\nB C", "A->B; B->C"),
        ("v,w,e\nA,B,->\nB,C,<->", "A->B; B<->C"),
        ("name,direction,to\nA,->,B\nB,NA,NA", "A->B"),
        ("sep=;\nSource;Target;Weight\nA;B;0,5\n;;\n", "A->B"),
        (",A,B,C\nA,,1,\nB,,,1\nC,,,", "A->B; B->C"),
        ("C,B,A,\n0,1,0,A\n1,0,0,B\n0,0,0,C", "A->B; B->C"),
    ],
)
def test_is_read_as_meant(text, expected):
    graph = parse_graph(text)
    assert (edges(graph), graph.warnings) == (expected, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dag { Body mass -> y }", '"Body mass" in double quotes'),
        ("x -> Body mass; Body mass -> y", '"Body mass" in double quotes'),
        ("Body mass [exposure]; x -> y", '"Body mass" in double quotes'),
        ("digraph { Body mass -> y }", '"Body mass" in double quotes'),
        ("dag { a-b }", "a-b is ambiguous"),
        ("X[t] -> Y", "brackets needs double quotes"),
        ("a, b -> c", "comma"),
        ("x -> #rooms\ny -> z", "starts with #"),
        ("a o-> b", "a o-> b has a circle"),
        ("pag { a @-@ b }", "a @-@ b has a circle"),
        ("a -> b\nb -- c", "line 2: the edge b -- c is undirected"),
        ("graph { a -- b }", "undirected"),
        ("digraph { a -> b [dir=none] }", "undirected"),
        ("digraph { a -> b [dir=both, arrowtail=odot] }", "circle"),
        ("digraph { a [latent=maybe] }", "neither true nor false"),
        ("digraph {\na -> b\nc -> }", "line 3"),
        ("a -> b -> c -> a; c -> y", "cycle: a -> b -> c -> a"),
        ('digraph { "" -> b }', "no name"),
        ("a <-> a", "from a to itself"),
        ("dag { a -> b }\ndag { c -> d }", "line 2: there is a second graph"),
        ("dag { a -> b } c -> d", "edge outside the graph"),
        ("dag {\na -> { b\n", "line 2: this { is never closed"),
        ('"a -> b', "never closed"),
        ("x E @0,0\nyy O @1,1\n\nx y", "line 4: 'y' is not among the vertices listed above; did you mean 'yy'"),
        ("a 1\nb 1\n\n0 1\n1 0", "cycle"),
        ("graph [ node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 ] ]", "directed 1"),
        ("graph [ directed 1 node [ id 0 ] edge [ source 0 target 7 ] ]", "target 7"),
        ('graph [ directed 1 node [ id 0 label "a" ] node [ id 1 label "a" ] ]', "two vertices are named 'a'"),
        ("Graph Nodes:\nX;Y\n\nGraph Edges:\n1. X --> Z", "line 5: 'Z' is not among"),
        ("Graph Nodes:\nX;Y\n\nGraph Edges:\n1. X --- Y", "undirected"),
        ("[A][B|C]", "'C', a parent of B"),
        ("alpha,beta\nC,D\nD,E", "header or an edge"),
        ("node1,node2\nnode2,node3", "header or an edge"),
        ("from,to,weight\nA,B,0", "weight of 0"),
        ("from,to\nA,B,C", "more cells"),
        ("A,B,C\n0,1,0\n1,0,0\n0,0,0", "undirected edge or a cycle"),
        ("A,B,C,D\n0,1,0,0\n0,0,1,0", "not square"),
        ("A,B,C,D\n0,1,0,0\n0,0,,0\n0,0,0,0\n0,0,0,0", "line 3: the entry '' in the column 'C'"),
        ('<?xml version="1.0"?>', "not read"),
        (" \n", "empty"),
    ],
)
def test_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError) as refusal:
        parse_graph(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("M [uobserved]; M -> Y", "did you mean 'unobserved'"),
        ("digraph { U [latnet=true]; U -> Y }", "did you mean 'latent'"),
        ("digraph { U [style=dashed]; U -> Y }", "read as observed"),
        ("a -> b [exposure]", "marks nothing"),
        ("U [latent=0]; U -> Y", "ignores the value"),
        ("x -> Body mass -> y", "read as two vertices"),
        ("Age -> x; age -> y", "read as two vertices"),
        ("a title\ndag { a -> b }", "'a title'"),
        ("mag { a -> b }", "read as a DAG"),
        ("A,B\n0,0.7\n0,0", "from its row to its column"),
        ("from,to,n\nA,B,2\nTotal,,2", "totals"),
    ],
)
def test_doubts_are_warnings(text, warning):
    with pytest.warns(GraphWarning, match=warning):
        assert len(load_graph(text).warnings) == 1


@pytest.mark.parametrize(
    "text",
    [
        "U [u]; A [e]; Y [target, mediator]; U -> A -> Y",
        "U U\nA E\nY O\n\nU A\nA Y",
        'digraph { U [observed="no"]; A [role=treatment]; Y [outcome=true, latent=false]; U -> A -> Y }',
        "digraph { node [latent=1]; U; node [latent=0]; A [exposure=yes]; Y [outcome=1]; U -> A -> Y }",
        'graph [ directed 1 node [ id "U" latent 1 ] node [ id "A" exposure 1 ] node [ id "Y" outcome 1 ] ]',
    ],
)
def test_marks(text):
    graph = parse_graph(text)
    assert (graph.latent, graph.exposure, graph.outcome, graph.warnings) == (("U",), ("A",), ("Y",), ())


def test_tetrad_puts_latent_vertices_in_parentheses():
    assert parse_graph("Graph Nodes:\nX;(L)\n\nGraph Edges:\n1. L --> X").latent == ("L",)


def _tables(graph, rng):
    """As R, pandas and spreadsheets write them."""
    names = graph.vertices
    one, zero = rng.choice([("1", "0"), ("1.0", "0.0"), ("TRUE", "FALSE")])
    entries = [[one if (u, v) in graph.directed else zero for v in names] for u in names]
    labelled = [[u, *row] for u, row in zip(names, entries, strict=True)]
    yield [names, *entries]
    yield [names, *labelled]
    yield [["", *names], *labelled]
    yield [["variable", *names], *rng.sample(labelled, len(names))]
    if graph.directed:
        yield [["from", "to"], *graph.directed]
        yield [["", "Cause", "Effect"], *([i, *edge] for i, edge in enumerate(graph.directed))]


@pytest.mark.parametrize("prefix", ["", "v", "a name, no. "])
def test_random_tables(prefix):
    rng = random.Random(1)
    for _ in range(60):
        graph = random_graph(rng, rng.randint(3, 6), bidirected=0)
        name = dict(
            zip(graph.vertices, [prefix + v for v in rng.sample(graph.vertices, len(graph.vertices))], strict=True)
        )
        graph.vertices, graph.directed = sorted(name.values()), [(name[u], name[v]) for u, v in graph.directed]
        for rows in _tables(graph, rng):
            text = io.StringIO()
            quoting = csv.QUOTE_ALL if "," in prefix else rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
            csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting, lineterminator="\n").writerows(rows)
            assert set(parse_graph(text.getvalue(), "g.csv").directed) == set(graph.directed), text.getvalue()


def test_networkx_graphs():
    graph = nx.MultiDiGraph([("U", "A"), ("A", "Y"), (1, "Y")], outcome="Y", bidirected=[(1, "U")])
    graph.add_nodes_from([("U", {"hidden": True}), ("A", {"exposure": True, "latent": False, "pos": (1, 2)})])
    graph.add_edge("A", "Y", key="bidirected")
    graph.add_edge("Y", 1, type="<->")
    graph.add_edges_from([("A", 1), (1, "A")], bidirected=True)
    graph.latents = {1}
    read = load_graph(graph)
    assert edges(read) == "1->Y; 1<->A; 1<->U; 1<->Y; A->Y; A<->Y; U->A"
    assert (read.latent, read.exposure, read.outcome, read.positions) == (("U", "1"), ("A",), ("Y",), {"A": (1, -2)})


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (nx.Graph([("a", "b")]), "undirected"),
        (nx.DiGraph([("a", "b"), ("b", "a")]), "a <-> b"),
        (nx.DiGraph([(1, "1")]), "two vertices are named '1'"),
        (nx.DiGraph([("a", "b")], latent=["c"]), "'c' is not a vertex"),
        ([("a", "b")], "not list"),
    ],
)
def test_bad_python_graphs(source, cause):
    with pytest.raises(InputError, match=cause):
        load_graph(source)


@pytest.mark.parametrize("name", ["study.txt", "study", "my graph.dot", "data/g[1]", "a--b.csv", "{name}.gml"])
def test_a_mistyped_file_name_is_not_a_graph(cli, name):
    done = cli("graph", name)
    assert done.status == 2 and f"{name}: no such file" in done.err


def test_the_command(cli, recwarn):
    done = cli("graph", "A [exposure]; Y [outcom]; A->M->Y; A<->Y", "--json")
    assert done.lines[0].items() >= {"exposure": ["A"], "outcome": [], "bidirected": [["A", "Y"]]}.items()
    assert done.err.count("did you mean 'outcome'") == 1 and not recwarn
    assert cli("graph", "A->M").out == f"{load_graph('A->M')}\n"


def _names(prefix, count):
    return " ".join(f"{prefix}{i}" for i in range(count))


@pytest.mark.parametrize(
    "text",
    [
        lambda: "dag {" + "{" * 10_000,
        lambda: "digraph {" + "{" * 10_000,
        lambda: "graph [ directed 1 " + "a [ " * 10_000,
        lambda: f"dag {{ {{{_names('a', 3000)}}} -> {{{_names('b', 3000)}}} }}",
        lambda: f"digraph {{ {{{_names('a', 3000)}}} -> {{{_names('b', 3000)}}} }}",
        lambda: f"dag {{ {_names('a', 20_001)} }}",
        lambda: "a -> " + "b" * 1001,
        lambda: "a -> b;" * 600_000,
    ],
)
def test_limits(text):
    with pytest.raises(InputError, match="limit"):
        parse_graph(text())


def test_damaged_files_are_read_or_refused():
    rng = random.Random(2)
    pieces = [*'{}[]()"\\,;:|=@#<>-+%\n\t .01eé', "->", "<->", "--", "/*", "node", "subgraph", "\n\n", "1e999", "NA"]
    read = 0
    for _ in range(6000):
        text = rng.choice(list(TRIANGLE.values()))
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(text) + 1)
            end = start + rng.choice([0, 0, 1, 3, 20])
            text = text[:start] + rng.choice(["", rng.choice(pieces), text[end : end + 12]]) + text[end:]
        try:
            graph = parse_graph(text)
        except InputError:
            continue
        assert nx.is_directed_acyclic_graph(graph.to_networkx())
        read += 1
    assert 500 < read < 5500
