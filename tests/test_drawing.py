import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from small_graphs import random_graph

from swigsat.common.errors import InputError
from swigsat.common.examples import Example, MixedGraph
from swigsat.drawing.examples import draw_example
from swigsat.drawing.labels import wrapped
from swigsat.drawing.parts import COLOURS
from swigsat.drawing.picture import Edge, Label, Node, Picture
from swigsat.drawing.routing import samples
from swigsat.graphs.load import load_graph
from swigsat.graphs.model import CausalGraph
from swigsat.swigs.splitting import swig

SVG = "{http://www.w3.org/2000/svg}"


def groups(picture, kind):
    """The SVG's nodes or edges, by title."""
    found = ElementTree.fromstring(picture.svg()).iter(f"{SVG}g")
    return {group.find(f"{SVG}title").text: group for group in found if kind in group.get("class").split()}


def text_of(group):
    return "".join("".join(text.itertext()) for text in group.iter(f"{SVG}text"))


def test_a_swig_looks_as_in_the_paper():
    picture = swig("H [latent]; A <- H -> Y; A -> Y; A <-> Y", "A").picture()
    nodes = groups(picture, "node")
    assert {name: text_of(group) for name, group in nodes.items()} == {"H": "H", "A": "A", "a": "a", "Y": "Y(a)"}
    assert nodes["a"].find(f"{SVG}path").get("stroke") == nodes["a"].find(f"{SVG}text").get("fill") == "#D0021B"
    assert nodes["H"].find(f"{SVG}path").get("fill") == "#D4D4D4"
    heads = {title: len(group.findall(f"{SVG}polygon")) for title, group in groups(picture, "edge").items()}
    assert heads == {"H → A": 1, "H → Y": 1, "a → Y": 1, "A ↔ Y": 2}


def _random_pictures(placed):
    rng = random.Random(5)
    for _ in range(25):
        shape = random_graph(rng, rng.randint(2, 7), 0.35, 0.15)
        positions = {v: (rng.randint(0, 3), rng.random()) for v in shape.vertices if placed and rng.random() < 0.9}
        graph = CausalGraph(tuple(shape.vertices), tuple(shape.directed), tuple(shape.bidirected), positions=positions)
        yield swig(graph, rng.sample(shape.vertices, rng.randint(1, 2))).picture().scene


@pytest.mark.parametrize("placed", [False, True])
def test_nodes_keep_apart_and_edges_meet_their_own_halves(placed):
    edges = obstructed = 0
    for scene in _random_pictures(placed):
        body = {body.node.name: body for body in scene.bodies}
        for a, b in combinations(scene.bodies, 2):
            apart, room = a.centre - b.centre, (a.size + b.size) / 2
            assert abs(apart.real) > room.real or abs(apart.imag) > room.imag
        for stroke in scene.strokes:
            start = stroke.heads[1][0] if stroke.edge.kind == "bidirected" else stroke.curve[0][0]
            for point, end in ((start, stroke.edge.tail), (stroke.heads[0][0], stroke.edge.head)):
                assert body[end].holds(point, 2) and not body[end].holds(point, -2)
            points = samples(stroke.curve).tolist()
            offsets = [point - scene.top_left for point in points]
            assert all(0 < p.real < scene.size.real and 0 < p.imag < scene.size.imag for p in offsets)
            edges += 1
            obstructed += any(other.holds(point, -1) for other in scene.bodies for point in points)
    assert obstructed <= edges / 25


def test_positions_are_kept_up_to_the_scale_of_each_axis():
    graph = load_graph('a [pos="0,0"]; b [pos="1,0.5"]; c [pos="4,2"]; d; a -> b -> c -> d')
    a, b, c, _ = (body.centre for body in graph.picture().scene.bodies)
    assert (b - a).real > 0 and (b - a).imag > 0 and c - a == pytest.approx(4 * (b - a))


@pytest.mark.parametrize("name", ["<script>&amp;", r"\input{x}$%#_^~", "]]>\"'", "漢字"])
def test_names_stay_text(name):
    picture = Picture([Node(name, note=name), Node("b\0\x1b")], [Edge(name, "b\0\x1b")], caption=name)
    assert text_of(groups(picture, "node")[name]) == name * 2
    tikz = picture.tikz()
    assert r"\input" not in tikz and not re.search(r"(?<!\\)[%#&~^]", tikz)
    assert len(re.findall(r"(?<!\\)\$", tikz)) == 2 * tikz.count(r"\node")


def test_long_labels_wrap_and_lose_nothing():
    label = Label("total_number_of_previous_admissions", ("WarmUpExercises", Label("x1", value="0"), "y" * 45))
    lines = ["".join(run.text for run in line) for line in wrapped(label)]
    assert "".join(lines) == f"total_number_of_previous_admissions(WarmUpExercises,x1=0,{'y' * 45})".replace(
        ",x", ", x"
    )
    assert max(map(len, lines)) <= 30


def test_a_dynamic_swig_with_a_path():
    natural = Node("A", half=Node("A+", Label("A", ("g",), "+")), roles=("conditioned",))
    picture = Picture([Node("L"), natural, Node("Y")], [Edge("L", "A"), Edge("A", "A+", "dashed"), Edge("A+", "Y")])
    picture = picture.highlighting(["Y", "<-", "A+", "<-", "A"])
    assert set(groups(picture, "highlighted")) == {"A → A+", "A+ → Y"}
    assert set(groups(picture, "dashed")) == {"A → A+"} and "$A^{+}(g)$" in picture.tikz()
    with pytest.raises(InputError, match="no edge L <-> A"):
        picture.highlighting(["L", "<->", "A"])


def test_a_counterexample():
    graph = MixedGraph(["a", "z", "y"], [("a", "z"), ("a", "y")], [("z", "y")])
    example = Example(graph, {"a": ["a"], "Z": ["z"], "W": [], "order": ["a", "z", "y"]})
    picture = draw_example(example, ["fixed(a)", "->", "z", "<->", "y"], conditioned=["z"])
    assert set(groups(picture, "highlighted")) == {"a → z", "z ↔ y"}
    assert {name: text_of(group) for name, group in groups(picture, "conditioned").items()} == {"z": "zin Z"}
    assert picture.caption == "order: a, z, y\nempty: W\nopen path: fixed(a) -> z <-> y"


def test_files_and_notebooks(cli, tmp_path):
    paths = [tmp_path / f"g{suffix}" for suffix in (".svg", ".tikz", ".tex")]
    assert cli("graph", "A->Y", *(f"-o{path}" for path in paths)).status == 0
    svg, tikz, tex = (path.read_text("utf-8") for path in paths)
    assert svg == load_graph("A->Y")._repr_svg_()
    assert tikz.startswith(r"\begin{tikzpicture}") and tikz in tex and tex.startswith(r"\documentclass")
    assert set(re.findall(r"swig([a-z]+)", tikz)) == set(COLOURS)


def test_limits():
    large = CausalGraph(tuple(map(str, range(2000))))
    assert large._repr_svg_() is None
    with pytest.raises(InputError, match="too large"):
        large.picture().svg()
    names = tuple(map(str, range(70)))
    with pytest.raises(InputError, match="too tangled"):
        CausalGraph(names, tuple(combinations(names, 2))).picture().svg()
