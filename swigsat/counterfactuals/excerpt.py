"""On a graph too large to test, look for a counterexample in a part of it, with all other vertices constant.

Finding none shows nothing.
"""

import math

import networkx as nx
from msgspec.structs import replace

from swigsat.common.counterfactuals import Counterfactual, Dependence, ModelName, ResponseModel, Unit
from swigsat.common.examples import MixedGraph
from swigsat.counterfactuals.witness import MAX_RESPONSES, find_dependence
from swigsat.kernel.worlds import Dag
from swigsat.reference.graph import Graph
from swigsat.reference.implication import Diagram, Question
from swigsat.reference.separation import open_path
from swigsat.reference.surgery import swig

_MAX_SOURCES = 30


def _likely_vertices(question: Question, named: set[str]) -> set[str]:
    """Those that the statement names, and those on short paths that could make its two sides dependent."""
    parents = question.diagram.dag.parents
    G = Graph(parents, ((u, v) for v in parents for u in parents[v]))
    left, right, given = ({item.term.vertex for item in side} for side in question.statement)
    treatments = {v for side in question.statement for item in side for v, _ in item.term.settings}
    found = set(named)
    for graph in (G, swig(G, treatments)):
        found.update(map(str, path.nodes) if (path := open_path(graph, left, right, given)) else ())
    for source in sorted(found)[:_MAX_SOURCES]:
        before = dict(nx.bfs_predecessors(G.directed, source))
        for vertex in named:
            while vertex in before:
                found.add(vertex := str(before[vertex]))
    return found


def _lifted(dag: Dag, model: ResponseModel) -> ResponseModel:
    """A vertex with one state adds no setting, so the responses stay as they are."""
    parents, states = {v: list(dag.parents[v]) for v in dag.parents}, dict.fromkeys(dag.parents, 1) | model.states
    others = {v: math.prod(states[u] for u in parents[v]) for v in parents if v not in model.states}
    if model.factors or len(model.units) * sum(others.values()) > MAX_RESPONSES:
        return ResponseModel(parents, states, factors=model.factors or [model.units])
    zeros = {v: [0] * settings for v, settings in others.items()}
    return ResponseModel(parents, states, [Unit(unit.p, unit.responses | zeros) for unit in model.units])


def dependence_in_part(question: Question, model: ModelName) -> Dependence | None:
    dag, mixed = question.diagram.dag, question.diagram.mixed
    terms = (part for part in question.statement.parts() if isinstance(part, Counterfactual))
    named = {vertex for term in terms for vertex in (term.vertex, *dict(term.settings))}
    kept = _likely_vertices(question, named)
    edges = [(u, v) for v in dag.parents if v in kept for u in dag.parents[v] if u in kept]
    part = MixedGraph([v for v in (*dag.hidden, *mixed.vertices) if v in kept], edges, [])
    smaller = Question(Diagram(part), question.statement)
    found = find_dependence(smaller, model, smaller.state_space(2))
    return replace(found, model=_lifted(dag, found.model)) if found else None
