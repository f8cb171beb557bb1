"""Certificates of `swigsat ask`. What must be shown is derived here from the graph and the statement's text."""

from hashlib import blake2b

from swigsat.checker.envelope import Envelope
from swigsat.common.counterfactuals import MODEL_TITLES, Dependence, ModelName
from swigsat.common.errors import Rejected
from swigsat.common.examples import MixedGraph
from swigsat.common.records import Record
from swigsat.kernel.independence import read_statement
from swigsat.reference.graph import Graph
from swigsat.reference.implication import Derivation, Diagram, Question

MAX_STATES = 100
MAX_TESTS = 8


class OpenPath(Record):
    vertices: list[str]
    edges: list[str]  # "->", "<-" or "<->", between each vertex and the next


class Certificate(Envelope, kw_only=True):
    """It has one of `derivation` (proved), `states` (tested), `path` and `dependence` (refuted)."""

    graph: MixedGraph
    statement: str
    model: ModelName
    derivation: Derivation | None = None
    states: list[int] | None = None
    path: OpenPath | None = None
    dependence: Dependence | None = None


def title(statement: str, model: ModelName, graph: MixedGraph) -> str:
    """The certificate's `claim`. A large graph appears as a digest."""
    drawn = str(graph)
    if len(drawn) > 200:
        drawn = f"{len(graph.vertices)} vertices, {blake2b(drawn.encode(), digest_size=8).hexdigest()}"
    return f"{statement} under {MODEL_TITLES[model]} in [{drawn}]"


def seed_for(claim: str) -> int:
    """The random point follows from the question, so a certificate cannot choose it."""
    return int.from_bytes(blake2b(claim.encode(errors="backslashreplace"), digest_size=8).digest())


def check_evidence(certificate: Certificate, question: Question) -> None:
    model, states = certificate.model, certificate.states
    parts = [certificate.derivation, states, certificate.path, certificate.dependence]
    shown = [word for word, part in zip(("proved", "tested", "refuted", "refuted"), parts, strict=True) if part]
    if shown != [certificate.verdict]:
        raise Rejected(f"it does not have exactly the evidence that the verdict {certificate.verdict!r} needs")
    if certificate.derivation and not question.follows(model, certificate.derivation):
        raise Rejected(f"the rule {certificate.derivation.rule!r} does not give the statement")
    if certificate.path:
        question.confirm_path(certificate.path.vertices, certificate.path.edges)
    if certificate.dependence:
        question.confirm_dependence(model, certificate.dependence)
    if states and (len(states) > MAX_TESTS or not all(2 <= count <= MAX_STATES for count in states)):
        raise Rejected(f"it may list up to {MAX_TESTS} numbers of states, each from 2 to {MAX_STATES}")
    for count in states or ():
        if question.failure(model, question.state_space(count), seed_for(certificate.claim)) is not None:
            raise Rejected(f"the statement fails with {count} states")


def check(certificate: Certificate) -> list[str]:
    given, graph = certificate.graph, Graph.checked(certificate.graph)
    if certificate.claim != title(certificate.statement, certificate.model, given):
        raise Rejected("its claim is not its statement, model and graph")
    check_evidence(certificate, Question(Diagram(given, graph), read_statement(certificate.statement, graph.vertices)))
    if certificate.states:
        return [f"it was tested with {' and '.join(map(str, certificate.states))} states only"]
    return []
