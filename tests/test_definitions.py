"""Each definition in encodings/ agrees with the reference's function of the same name."""

import random

import networkx as nx
import pytest
from random_claims import evaluated_by_kernel, random_bindings
from small_graphs import isomorphism_classes

from swigsat.kernel.program import Program, library, standard_names
from swigsat.kernel.statement import normalize
from swigsat.kernel.syntax import Source, annotation, parse
from swigsat.reference.graph import Graph
from swigsat.reference.interpreter import Interpreter
from swigsat.reference.separation import dsep

GRAPHS = [
    g for mixed, most in ((False, 5), (True, 4)) for n in range(1, most + 1) for g in isomorphism_classes(n, mixed)
]
DERIVED = [name for name in standard_names() if not library()[name].is_primitive]

# Graphs with fixed halves, with vertices missing, and with ↔ edges that no step of G gives.
HOSTS = {"plain": "G", "split": "fix(swig(G, M1), M2 - M1)", "projected": "project(swig(G, M1 & M2), M2 - M1)"}


def question(name, host):
    """A def that reveals all of the definition's result, through probe vertices u and w."""
    node = library()[name].node
    kinds = [annotation(parameter) for parameter in node.args.args]
    returns = node.returns.id
    host = "G" if returns == "Probability" else HOSTS[host]
    extra = "" if host == "G" else " | fixed(M1 & M2)"
    arguments = [
        host if kind == "Graph" else f"p{i}" + extra * (kind == "Set" and i == 1) for i, kind in enumerate(kinds)
    ]
    parameters = "".join(f", p{i}: {kind}" for i, kind in enumerate(kinds) if kind != "Graph")
    probes = {
        "bool": ["r"],
        "Set": ["u in r", "fixed(u) in r"],
        "Graph": [
            "u in vertices(r)",
            "u in pa(r, w)",
            "fixed(u) in pa(r, w)",
            "u in ch(r, fixed(w))",
            "u in sib(r, w)",
        ],
        "Probability": ["r == P(G, u)"],
    }[returns]
    head = f"(G: Admg, M1: Set, M2: Set, u: Vertex, w: Vertex{parameters}):\n    r = {name}({', '.join(arguments)})"
    return "".join(f"def probe{i}{head}\n    return {probe}\n" for i, probe in enumerate(probes))


def factors(identity):
    formula = getattr(identity.left, "of", identity.left)
    return getattr(identity.left, "over", None), set(getattr(formula, "factors", [formula]))


def test_the_classes_are_all_there():
    assert [len(isomorphism_classes(n, False)) for n in range(1, 6)] == [1, 2, 6, 31, 302]
    assert len(isomorphism_classes(4, True)) == 1567


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("name", DERIVED)
def test_encoding_agrees_with_reference(name, host):
    rng = random.Random(f"{name} {host}")
    program = Program.parse(Source(question(name, host), name))
    statements = [normalize(program, probe) for probe in program.definitions]
    for graph in GRAPHS if host == "plain" else rng.sample(GRAPHS, 300):
        bindings, reference = random_bindings(rng, graph, statements[0]), Graph.of(graph)
        for statement in statements:
            formulas = [], []
            by_kernel = evaluated_by_kernel(statement, statement.assumptions, graph, bindings, formulas[0].append)
            by_reference = Interpreter(program, reference, formulas[1].append).evaluate(statement.name, bindings)
            assert by_kernel == by_reference.assumed, (statement.definition.text, graph, bindings)
            assert list(map(factors, formulas[0])) == list(map(factors, formulas[1]))


def test_separation_agrees_with_networkx():
    rng = random.Random(0)
    for graph in GRAPHS:
        roles = {v: rng.choice("XYZ.") for v in graph.vertices}
        X, Y, Z = ({v for v in roles if roles[v] == role} for role in "XYZ")
        assert dsep(Graph.of(graph), X, Y, Z) == nx.is_d_separator(graph.to_networkx(), X, Y, Z)


def test_the_encodings_are_in_the_language_and_cite_a_source():
    for source in {definition.source.name: definition.source for definition in library().values()}.values():
        if not source.name.endswith("primitives.py"):
            assert parse(source, library())
    for name in DERIVED:
        assert "Source: " in library()[name].doc, name
