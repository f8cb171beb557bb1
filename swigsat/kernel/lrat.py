"""Check that clauses have no solution, from an LRAT proof that uses unit propagation only.

Clauses are numbered from 1. A line of the proof is `number literals 0 hints 0`. With its literals taken as false,
each hinted clause in turn must force a literal, until one has every literal false.
"""

from collections.abc import Iterable, Sequence

from swigsat.common.budget import check_time
from swigsat.common.errors import Rejected
from swigsat.kernel.circuit import Clause


def check_refutation(clauses: Sequence[Clause], proof: Iterable[str], about: str) -> None:
    known: dict[int, Clause] = dict(enumerate(clauses, 1))
    for position, line in enumerate(proof, 1):
        check_time()
        try:
            number, *rest = map(int, line.split())
            end = rest.index(0)
            false = set(rest[:end])
            follows = rest[-1] == 0 and _conflicts(false, map(known.__getitem__, rest[end + 1 : -1]))
        except (ValueError, KeyError):
            raise Rejected(f"{about}: line {position} of the proof is malformed or cites a missing clause") from None
        if not follows:
            raise Rejected(f"{about}: line {position} of the proof does not follow from the clauses that it cites")
        if not end:
            return
        known[number] = rest[:end]
    raise Rejected(f"{about}: the proof ends before it reaches a contradiction")


def _conflicts(false: set[int], hints: Iterable[Clause]) -> bool:
    for clause in hints:
        forced = 0
        for literal in clause:
            if literal not in false:
                if forced and forced != literal:
                    return False
                forced = literal
        if not forced:
            return True
        false.add(-forced)
    return False
