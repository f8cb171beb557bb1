"""LRAT proofs from CaDiCaL, cut down to the lines that the contradiction needs."""

import tempfile
from collections.abc import Sequence

import pysolvers
from pysat.solvers import Cadical195

from swigsat.common.budget import check_time
from swigsat.common.errors import InternalError
from swigsat.engines.solvers import load, run
from swigsat.kernel.circuit import Clause


def refute(clauses: Sequence[Clause]) -> list[str]:
    """The proof that the clauses, which are known to have no solution, have none."""
    # A proof of an incremental run does not check, so the solver is fresh. PySAT's `with_proof` starts the trace
    # before options can be set, so its two lines are repeated here.
    with Cadical195() as solver:
        solver.configure({"lrat": 1, "binary": 0})
        solver.prfile = tempfile.TemporaryFile()  # noqa: SIM115 (the solver closes it)
        solver.prfp = pysolvers.cadical195_tracepr(solver.cadical, solver.prfile)
        load(solver, clauses)
        if run(solver, size=len(clauses) // 3):
            raise InternalError("clauses that had no solution have one when solved again for their proof")
        pysolvers.flushpr(solver.prfp)
        solver.prfile.seek(0)
        derived: dict[int, bytes] = {}
        for line in solver.prfile:
            check_time()
            number, _, rest = line.partition(b" ")
            if not rest.startswith(b"d"):
                derived[int(number)] = rest
                if rest.startswith(b"0 "):
                    break
    return _trimmed(derived, len(clauses))


def _trimmed(derived: dict[int, bytes], inputs: int) -> list[str]:
    needed: dict[int, tuple[bytes, list[int]]] = {}
    pending = list(derived)[-1:]
    while pending:
        check_time()
        number = pending.pop()
        if number in derived and number not in needed:
            literals, _, hints = (b" " + derived[number]).partition(b" 0 ")
            needed[number] = literals, list(map(int, hints.split()[:-1]))
            pending += needed[number][1]
    # CaDiCaL numbers input clauses and those it derives while reading them in one sequence.
    given = (number for number in range(1, inputs + len(derived) + 1) if number not in derived)
    order = [*given, *sorted(needed)]
    renumbered = dict(zip(order, map(str, range(1, len(order) + 1)), strict=True))
    proof = []
    for number in sorted(needed):
        check_time()
        literals, cited = needed[number]
        proof.append(f"{renumbered[number]}{literals.decode()} 0 {' '.join(map(renumbered.__getitem__, cited))} 0")
    return proof
