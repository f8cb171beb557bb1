"""Write a claim's clauses, or a certificate's obligations and proofs, for outside tools."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from swigsat.checker.envelope import SUFFIX, file_name
from swigsat.checker.kinds.claim import Certificate, obligations, read_statement
from swigsat.checker.verify import load
from swigsat.claims.inquiry import Options
from swigsat.common.budget import deep_recursion
from swigsat.common.errors import InputError, Rejected
from swigsat.common.files import PathLike, write_whole
from swigsat.engines.bounded import Search
from swigsat.engines.export import dimacs, drup, smtlib
from swigsat.kernel.circuit import OFF, Clause
from swigsat.kernel.program import Program
from swigsat.kernel.statement import normalize


def _write(
    folder: PathLike, claim: str, part: str, clauses: Sequence[Clause], comments: list[str], **proofs: str
) -> list[Path]:
    stem = f"{file_name(claim).removesuffix(SUFFIX)}.{part.replace(' ', '-')}"
    contents = {"cnf": dimacs(clauses, comments), "smt2": smtlib(clauses, comments), **proofs}
    return [write_whole(Path(folder) / f"{stem}.{suffix}", text) for suffix, text in contents.items()]


def export_claim(path: PathLike, name: str, n: int, folder: PathLike) -> list[Path]:
    """Write clauses that have a solution exactly when the claim has a counterexample with n vertices.

    A claim about probabilities, subsets or orders is searched first, and the clauses hold what that learned. They
    then have a solution in the same cases, but not every solution is a counterexample.
    """
    Options(max_n=n)
    statement = normalize(Program.read(path), name)
    with deep_recursion():
        search = Search(statement, statement.violation, n)
        if search.problem.guesses:
            search.find()
    world = search.problem.world
    legend = [f"{name}: a counterexample with {n} vertices, numbered in a topological order"]
    for symbol, matrix in (("->", world.directed), ("<->", world.bidirected)):
        legend += [
            f"variable {matrix[u][v]}: {u} {symbol} {v}" for u, v in combinations(range(n), 2) if matrix[u][v] != OFF
        ]
    for parameter, term in statement.parameters.items():
        if term.sort != "order":
            legend += [f"variable {bit}: {v} in {parameter}" for v, bit in enumerate(world.parameters[term])]
    return _write(folder, name, f"size {n}", search.problem.cnf(), legend)


def export_certificate(path: PathLike, folder: PathLike) -> list[Path]:
    """Write each set of clauses that the checker derives from a certificate, and the certificate's proof of it."""
    written: list[Path] = []
    try:
        certificate = load(path)
        if not isinstance(certificate, Certificate):
            raise Rejected("only the certificates of `swigsat check` can be exported")
        with deep_recursion():
            for part, clauses, proof in obligations(certificate, read_statement(certificate)):
                comments = [f"{certificate.claim}: {part}; these clauses must have no solution"]
                lrat = "".join(f"{line}\n" for line in proof)
                written += _write(folder, certificate.claim, part, clauses, comments, lrat=lrat, drup=drup(proof))
    except Rejected as error:
        raise InputError(f"{path}: {error}") from None
    return written
