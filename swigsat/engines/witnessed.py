"""A smaller circuit for one size, in which the solver guesses the fixed points that have a simple witness.

To show that a least fixed point is small, any set that its equation does not enlarge will do. Likewise, any set
that the equation does not shrink shows a greatest fixed point to be large. Neither needs the kernel's rounds of
iteration. The clauses have a solution exactly when the kernel's do, and certificates still use the kernel's.
"""

from swigsat.engines.polarity import occurrences
from swigsat.kernel.circuit import OFF
from swigsat.kernel.sizes import SizeProblem
from swigsat.kernel.statement import Statement
from swigsat.kernel.terms import FIXED_POINTS, Term, by_digest
from swigsat.kernel.translate import Environment, Vector


def _fixed_points(goal: Term) -> set[tuple[tuple[Term, ...], bool]]:
    """The equations of each fixed point, and whether iterating them helps the goal; if it hinders, a guess will do."""
    seen = occurrences([goal], lambda term: term.args)
    return {(term.args, positive == (term.op == "least")) for term, positive in seen if term.op in FIXED_POINTS}


class WitnessedProblem(SizeProblem):
    """For goals without atoms or quantifiers over subsets and orders, whose refinements a certificate must replay.

    A small `width` makes it a quick, partial search: no edge spans more than that many places in the numbering,
    and iterations are cut short where that can only lose solutions.
    """

    def __init__(self, statement: Statement, goal: Term, size: int, width: int) -> None:
        self._width = width
        self._uses = _fixed_points(goal)
        self._guessed: dict[tuple[object, ...], list[Vector]] = {}
        super().__init__(statement, goal, size)

    def _edge(self, u: int, v: int) -> int:
        return OFF if v - u > self._width else super()._edge(u, v)

    def _rounds(self, fixed_point: Term) -> int:
        partial = self._width < self.size - 1 and (fixed_point.args, False) not in self._uses
        # In one round a walk can take a step in each component.
        return self.size // len(fixed_point.bound) + 1 if partial else super()._rounds(fixed_point)

    def _fixed_point(self, term: Term, env: Environment) -> list[Vector]:
        if (term.args, True) in self._uses:
            return super()._fixed_point(term, env)
        key = (term.op, term.args, *(env[v] for v in by_digest(term.free)))
        if key not in self._guessed:
            self._guessed[key] = sets = [self._unknown("set") for _ in term.bound]
            scope, sign = {**env, **dict(zip(term.bound, sets, strict=True))}, 1 if term.op == "least" else -1
            for guess, body in zip(sets, term.args, strict=True):
                self.constraints += [
                    (sign * g, -sign * b) for g, b in zip(guess, self.vector(body, scope), strict=True)
                ]
        return self._guessed[key]
