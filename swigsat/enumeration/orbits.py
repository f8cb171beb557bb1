"""List the cases that meet a goal with a solver, one for each class up to renaming.

The solver sees topologically numbered graphs only. After each solution, all of its topological renumberings are
ruled out at once. Those that give the solution back are its automorphisms.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection
from itertools import combinations
from typing import NamedTuple

import numpy as np

from swigsat.common.budget import spend
from swigsat.common.errors import Exhausted
from swigsat.engines.bounded import Search
from swigsat.engines.solvers import SolverName
from swigsat.enumeration.space import Case, Indices, Space, copies
from swigsat.kernel.circuit import ON
from swigsat.kernel.statement import Statement
from swigsat.kernel.terms import Term

MAX_NUMBERINGS = 200_000  # each is a clause that the solver keeps
_TOO_MANY = (
    f"the examples have more than {MAX_NUMBERINGS:,} topological numberings, which is the limit for the solver; "
    "try fewer vertices, or a more selective definition"
)


class Orbit(NamedTuple):
    case: Case
    labelled: int  # how many labelled cases it stands for


def numberings(space: Space, case: Case) -> tuple[Indices, int]:
    """The renamings that keep the numbering topological, and how many each stands for.

    Vertices that can be swapped without changing the case are kept in their order, which spares all the orders
    of, say, the isolated ones.
    """
    n = space.size
    if space.numbering:
        return space.renaming(np.arange(n)[None]), 1
    earlier = [0] * n
    for u, v in space.solution(case).edges.directed:
        earlier[v] |= 1 << u
    pairs = list(combinations(range(n), 2))
    swaps = np.array([[{u: v, v: u}.get(w, w) for w in range(n)] for u, v in pairs], dtype=np.intp).reshape(-1, n)
    first_twin = list(range(n))
    for (u, v), swapped in zip(pairs, copies(case, space.renaming(swaps)), strict=True):
        if swapped == case:
            earlier[v] |= 1 << u
            first_twin[v] = first_twin[u]

    orders, placed = np.zeros((1, 0), dtype=np.intp), np.zeros(1, dtype=np.intp)
    bits, needs = 1 << np.arange(n), np.array(earlier)
    for _ in range(n):
        start, vertex = np.nonzero(placed[:, None] & (needs | bits) == needs)
        if len(start) > MAX_NUMBERINGS:
            raise Exhausted(_TOO_MANY)
        orders, placed = np.column_stack([orders[start], vertex]), placed[start] | bits[vertex]
    return space.renaming(orders), math.prod(map(math.factorial, Counter(first_twin).values()))


def orbit_of(space: Space, case: Case) -> tuple[Orbit, Collection[Case]]:
    """The case's orbit, and its members whose numbering is topological."""
    renaming, repeats = numberings(space, case)
    seen = Counter(copies(case, renaming))
    spend(len(renaming))
    return Orbit(max(seen), math.factorial(space.size) // (seen[case] * repeats)), seen


def orbits(
    statement: Statement, goal: Term, space: Space, solver: SolverName, status: Callable[[str], None]
) -> list[Orbit]:
    search = Search(statement, goal, space.size, solver)
    variables = [(slot, bit) for slot, bit in enumerate(space.literals(search.problem.world)) if bit > ON]
    found: list[Orbit] = []
    blocked = 0
    while solution := search.find():
        orbit, seen = orbit_of(space, space.case(solution))
        spend(100 + 2 * len(seen))
        if (blocked := blocked + len(seen)) > MAX_NUMBERINGS:
            raise Exhausted(_TOO_MANY)
        found.append(orbit)
        status(f"the solver has found {len(found):,} examples up to renaming")
        if not variables:
            break
        search.problem.constraints += [[-bit if copy[slot] else bit for slot, bit in variables] for copy in seen]
    return sorted(found)
