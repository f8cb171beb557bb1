"""Certificates of `swigsat check`. Whatever must be shown is derived here from the claim's text."""

import ast
from collections.abc import Iterator
from functools import cache
from typing import Literal

from swigsat.checker.envelope import Envelope
from swigsat.common.errors import Rejected
from swigsat.common.examples import Example
from swigsat.common.records import Record
from swigsat.kernel.circuit import Clause
from swigsat.kernel.induction import Induction, Lemma
from swigsat.kernel.lrat import check_refutation
from swigsat.kernel.program import Program, library
from swigsat.kernel.sizes import MAX_SIZE, Edges, Instance, Lesson, SizeProblem
from swigsat.kernel.statement import Statement, normalize
from swigsat.kernel.syntax import Source, statements
from swigsat.kernel.theory import Axiom, Theory
from swigsat.reference.confirm import RandomPoints, confirm, outcome, with_digits

Smallest = Literal["proved", "tested", "unknown"]


class SizeProof(Record):
    """That no graph of one size is an example."""

    refinements: list[Instance | Lesson]
    lrat: list[str]


class Step(Record):
    lemmas: list[Lemma]
    lrat: list[str]


class InductionProof(Record):
    axioms: list[Axiom]
    steps: list[Step]
    contradiction: list[str]


class ClaimEnvelope(Envelope, kw_only=True):
    source: str
    definitions: dict[str, str]
    example: Example | None  # the counterexample; for a claim that holds, a case that meets its assumptions
    seed: int


class Certificate(ClaimEnvelope, kw_only=True):
    n: int | None
    smallest: Smallest | None  # for `refuted`: how well it is known that no counterexample is smaller
    sizes: list[SizeProof]  # for 1 vertex, 2 vertices, ...
    induction: list[InductionProof]  # for each of the statement's cases


def _meaning(function: ast.stmt) -> list[str]:
    """A definition, apart from its docstring, comments and layout."""
    if not isinstance(function, ast.FunctionDef):
        return []
    parts = [function.args, *function.decorator_list, *filter(None, [function.returns]), *statements(function)]
    return [function.name, *map(ast.dump, parts)]


def read_statement(certificate: ClaimEnvelope) -> Statement:
    program = Program.parse(Source(certificate.source, "the certificate's source"))
    if not program.own(certificate.claim).is_claim:
        raise Rejected(f"{certificate.claim!r} is not a claim")
    for name, text in certificate.definitions.items():
        given = [_meaning(node) for node in Source(text, f"the certificate's definition of {name!r}").parse().body]
        if name not in library() or given != [_meaning(library()[name].node)]:
            raise Rejected(f"its definition of {name!r} differs from swigsat's standard one")
    for definition in program.standard_used_by(certificate.claim):
        if definition.name not in certificate.definitions:
            raise Rejected(f"it lacks the definition of {definition.name!r}")
    return normalize(program, certificate.claim)


def obligations(certificate: Certificate, statement: Statement) -> Iterator[tuple[str, list[Clause], list[str]]]:
    """Each set of clauses that must have no solution, with its name and its proof. Lessons are tested on the way."""
    for case, (goal, proof) in enumerate(zip(statement.cases, certificate.induction, strict=False), 1):
        rules = Induction(Theory(goal, proof.axioms))
        for number, step in enumerate(proof.steps, 1):
            yield f"case {case} step {number}", rules.obligation(step.lemmas), step.lrat
            rules.accept(step.lemmas)
        yield f"case {case} contradiction", rules.contradiction(), proof.contradiction

    for size, search in enumerate(certificate.sizes, 1):
        yield f"size {size}", searched_clauses(certificate, statement, search, size), search.lrat


def searched_clauses(
    certificate: ClaimEnvelope, statement: Statement, search: SizeProof, size: int, given: Edges | None = None
) -> list[Clause]:
    @cache
    def points(edges: Edges) -> RandomPoints:
        return RandomPoints(with_digits(edges), certificate.seed)

    goal = statement.assumptions if certificate.verdict == "vacuous" else statement.violation
    problem = SizeProblem(statement, goal, size, given)
    for refinement in search.refinements:
        if isinstance(refinement, Instance):
            problem.instantiate(refinement)
            continue
        atom, edges = problem.learn(refinement)
        if points(edges).holds(atom) != refinement.holds:
            raise Rejected(f"size {size}: a lesson is wrong about {atom} on {points(edges).graph}")
    return problem.cnf()


def _check_form(certificate: Certificate, statement: Statement) -> None:
    """That the certificate has the parts which its verdict needs, for the sizes that it names."""
    verdict, n, searched = certificate.verdict, certificate.n, len(certificate.sizes)
    if verdict not in ("proved", "refuted", "vacuous", "tested" if statement.has_atoms else "bounded"):
        raise Rejected(f"this claim cannot be certified as {verdict!r}")
    if len(certificate.induction) != (cases := len(statement.cases) * (verdict == "proved")):
        raise Rejected(f"the verdict {verdict!r} needs {cases} proofs by induction, not {len(certificate.induction)}")
    size = len(certificate.example.graph.vertices) if certificate.example else 0
    if max(size, searched) > MAX_SIZE:
        raise Rejected(f"it is past the limit of {MAX_SIZE} vertices")
    smallest = None
    if verdict == "refuted":
        fits = n == size > searched
        smallest = "unknown" if searched < size - 1 else "tested" if statement.has_atoms else "proved"
    else:
        fits = n is None and not searched if verdict == "proved" else n == searched > 0
    if not fits:
        raise Rejected(f"it gives the size {n}, which is not what its graph and its {searched} size proofs show")
    if certificate.smallest != smallest:
        raise Rejected(f"it says {certificate.smallest!r} of being the smallest, but shows {smallest!r}")


def check_example(certificate: ClaimEnvelope, statement: Statement) -> None:
    program, name, example = statement.program, statement.name, certificate.example
    if (certificate.verdict == "vacuous") != (example is None):
        raise Rejected("an example that meets the assumptions goes with every verdict but 'vacuous'")
    if example and certificate.verdict == "refuted":
        if confirm(program, name, example)[1] != example.differences:
            raise Rejected("the values that it records are not those of its model")
    elif example:
        result = outcome(program, name, example)
        if result.violated or not result.assumed or example.model or example.differences or example.dependences:
            raise Rejected("its example does not meet both the assumptions and the conclusion")


def redefinitions(statement: Statement) -> list[str]:
    names = statement.program.redefined_by(statement.name)
    return [f"its own definition of {name!r} differs from swigsat's standard one" for name in names]


def check(certificate: Certificate) -> list[str]:
    statement = read_statement(certificate)
    _check_form(certificate, statement)
    check_example(certificate, statement)
    for about, clauses, proof in obligations(certificate, statement):
        check_refutation(clauses, proof, about)
    return redefinitions(statement)
