"""Decide a claim on a user's own graph, over all values of its other parameters."""

from dataclasses import replace

import networkx as nx

from swigsat.checker.kinds import claim_on_graph as checker
from swigsat.checker.kinds.claim import SizeProof
from swigsat.claims.inquiry import Inquiry, Listener, Options
from swigsat.claims.result import Result
from swigsat.claims.witness import with_names
from swigsat.common.errors import InputError
from swigsat.common.examples import Example, MixedGraph
from swigsat.engines.bounded import Search
from swigsat.engines.refutation import refute
from swigsat.graphs.model import CausalGraph
from swigsat.kernel.sizes import MAX_GIVEN_SIZE, numbered
from swigsat.kernel.statement import Statement
from swigsat.kernel.terms import Term
from swigsat.reference.surgery import project


def _as_parameter(given: CausalGraph, statement: Statement) -> MixedGraph:
    """An Admg is the graph's latent projection. A Dag has all its vertices."""
    graph = project(given.reference, set(given.latent) if statement.mixed else set())
    if not 0 < len(graph.vertices) <= MAX_GIVEN_SIZE:
        raise InputError(
            f"a claim can be tried on a graph of 1 to {MAX_GIVEN_SIZE} vertices, not {len(graph.vertices)}"
        )
    if given.bidirected and not statement.mixed:
        u, v = given.bidirected[0]
        raise InputError(
            f"{statement.name} is about a Dag, but the graph has {u} <-> {v}; give its graph the type Admg"
        )
    order = list(map(str, nx.lexicographical_topological_sort(graph.directed, key=given.vertices.index)))
    pairs = [(u, v) for position, u in enumerate(order) for v in order[position + 1 :]]
    return MixedGraph(
        order, *([pair for pair in pairs if part.has_edge(*pair)] for part in (graph.directed, graph.bidirected))
    )


class OneGraph(Inquiry):
    def __init__(self, statement: Statement, options: Options, listener: Listener) -> None:
        super().__init__(statement, options, listener)
        assert options.graph
        self.graph = _as_parameter(options.graph, statement)
        self.blank = replace(self.blank, only_on=self.graph)
        if hidden := ", ".join(options.graph.latent):
            fate = "were projected out" if statement.mixed else "count as ordinary ones, since the claim is about a Dag"
            self.blank = self.blank.noting(f"note: the latent vertices ({hidden}) {fate}")

    def find(self, goal: Term) -> tuple[Example | None, Search]:
        self.status("searching the values of its parameters")
        search = Search(self.statement, goal, len(self.graph.vertices), self.options.solver, given=numbered(self.graph))
        found = list(filter(None, [search.find()]))
        if found:
            search.shrink(found.append)
        return with_names(found[-1], self.graph.vertices) if found else None, search

    def decide(self) -> Result:
        example, search = self.find(self.statement.violation)
        proof = None
        if example:
            result = self.refuted_by(example)
            example = result.counterexample
        else:
            result = replace(self.blank, verdict="tested" if self.statement.has_atoms else "proved", n=search.size)
            example, of_assumptions = self.find(self.statement.assumptions)
            if not example:
                result, search = replace(result, verdict="vacuous"), of_assumptions
            proof = SizeProof(search.refinements, refute(search.problem.cnf()))
        if result.verdict == "unknown":
            return result
        certificate = checker.Certificate(
            **self.envelope("claim_on_graph", result, example), graph=self.graph, search=proof
        )
        return self.submitted(result, certificate, checker.check, f"{result.claim} on {self.graph}")
