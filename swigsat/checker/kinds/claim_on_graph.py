"""Certificates of `swigsat check --graph`, whose verdict is about one graph and all values of the other parameters."""

from swigsat.checker.kinds.claim import (
    ClaimEnvelope,
    SizeProof,
    check_example,
    read_statement,
    redefinitions,
    searched_clauses,
)
from swigsat.common.errors import Rejected
from swigsat.common.examples import MixedGraph
from swigsat.kernel.lrat import check_refutation
from swigsat.kernel.sizes import MAX_GIVEN_SIZE, numbered


class Certificate(ClaimEnvelope, kw_only=True):
    graph: MixedGraph  # with its vertices in a topological order
    search: SizeProof | None  # unless refuted


def check(certificate: Certificate) -> list[str]:
    statement, verdict, edges = read_statement(certificate), certificate.verdict, numbered(certificate.graph)
    if verdict not in ("refuted", "vacuous", "tested" if statement.has_atoms else "proved"):
        raise Rejected(f"this claim cannot be certified as {verdict!r} on one graph")
    if edges.size > MAX_GIVEN_SIZE:
        raise Rejected(f"it is past the limit of {MAX_GIVEN_SIZE} vertices")
    if edges.bidirected and not statement.mixed:
        raise Rejected("the claim is about DAGs, but the graph has a bidirected edge")
    if certificate.example and certificate.example.graph != certificate.graph:
        raise Rejected("its example is on another graph")
    if (verdict == "refuted") != (certificate.search is None):
        raise Rejected("a clausal proof goes with every verdict but 'refuted'")
    check_example(certificate, statement)
    if search := certificate.search:
        check_refutation(searched_clauses(certificate, statement, search, edges.size, edges), search.lrat, "the search")
    return [f"the verdict is about one graph only: {certificate.graph}", *redefinitions(statement)]
