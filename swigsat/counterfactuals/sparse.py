"""Use Z3 to find a distribution with few units. With the margins fixed, the model's constraints are linear."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

from swigsat.common.budget import check_time

_EFFORT = 100_000  # Z3's own count of steps, so that the result is the same on every machine
Event = Sequence[bool]  # whether each unit is in it


def fewest_units(chances: Sequence[Fraction], fixed: Sequence[Event], cell: Sequence[Event]) -> list[Fraction]:
    """Chances that keep those of the `fixed` events, and still make P(both) P(given) ≠ P(left) P(right).

    `cell` is those four events. P(given) and P(left) are kept too, which makes the inequality linear.
    """
    import z3

    context = z3.Context()
    unknowns = [z3.Real(f"p{unit}", context) for unit in range(len(chances))]

    def new(event: Event) -> Any:
        return z3.Sum([z3.RealVal(0, context), *compress(unknowns, event)])

    def old(event: Event) -> Any:
        return z3.RealVal(str(sum(compress(chances, event))), context)

    both, given, left, right = cell
    solver = z3.SimpleSolver(context)
    solver.set(rlimit=_EFFORT)
    solver.add(*(p >= 0 for p in unknowns), *(new(event) == old(event) for event in (*fixed, given, left)))
    solver.add(new(both) * old(given) != old(left) * new(right))
    best = list(chances)
    while True:
        check_time()
        solver.add(z3.AtMost(*(p > 0 for p in unknowns), sum(map(bool, best)) - 1))
        if solver.check() != z3.sat:
            return best
        best = [solver.model().eval(p, model_completion=True).as_fraction() for p in unknowns]
