"""Choose the axioms for induction: theories from the plainest to the richest."""

from collections.abc import Iterator
from itertools import product

from swigsat.engines.polarity import needed_false, needed_true
from swigsat.kernel.terms import FIXED_POINTS, Term, subterms
from swigsat.kernel.theory import Theory, is_step, picked


class Hints:
    def __init__(self, goal: Term, end: str) -> None:
        self.theory, self.end = Theory(goal), end
        self.instantiated: set[Term] = set()

    def assume(self, rule: str, *terms: Term) -> None:
        axiom = (rule, [term.digest for term in terms])
        if axiom not in self.theory.axioms:
            known = len(self.theory.terms)
            self.theory.assume(axiom)
            if rule == "at":
                self.instantiated.update(list(self.theory.terms.values())[known:])

    def having(self, op: str, among: set[Term] | None = None) -> list[Term]:
        return [term for term in self.theory.terms.values() if term.op == op and (among is None or term in among)]

    def of_sort(self, sort: str) -> list[Term]:
        names = [term for term in self.theory.terms.values() if term.op in ("param", "pick", "chosen")]
        return [term for term in names if term.sort == sort]

    def nonempty_sets(self) -> list[Term]:
        return [term for term in self.having("some", needed_true(self.theory)) if is_step(term)]

    def comprehensions_in(self, nonempty: Term) -> list[Term]:
        """Those that decide a vertex's membership of the set without a step to another vertex."""
        # An instance of a fixed point's comprehension mentions the fixed point again, and so on for ever.
        through = ("or", "and", "not", *(() if nonempty in self.instantiated else FIXED_POINTS))
        seen: dict[Term, None] = {}
        pending = list(nonempty.args)
        while pending:
            term = pending.pop()
            if term not in seen and not term.is_truth:
                seen[term] = None
                pending += self.theory.parts(term) if term.op in through else ()
        return [term for term in seen if term.op == "where"]

    def name_witnesses(self) -> None:
        """Remove the existential quantifiers, and say what is known of the orders."""
        size = -1
        while size < len(self.theory.axioms):
            size = len(self.theory.axioms)
            for quantifier in self.having("exists", needed_true(self.theory)):
                self.assume("witness", quantifier)
            for nonempty in self.nonempty_sets():
                for comprehension in self.comprehensions_in(nonempty):
                    self.assume(self.end, nonempty)
                    self.assume("at", comprehension, picked(nonempty, self.end))
        for first, second in product(self.having("before"), repeat=2):
            if first.args[0] is second.args[0]:
                self.assume("total order", first, second)

    def instantiate(self, vertices: list[Term]) -> None:
        """Apply the universal quantifiers to what has a name."""
        for quantifier in self.having("exists", needed_false(self.theory)):
            is_order = quantifier.bound[0].sort == "order"
            for value in self.of_sort("order") if is_order else [*self.of_sort("set"), *self.outside(quantifier)]:
                self.assume("example", quantifier, value)
        for comprehension, vertex in product(self.having("where"), vertices):
            self.assume("at", comprehension, vertex)

    def outside(self, binder: Term) -> list[Term]:
        """The largest sets in a binder that do not depend on its variable."""
        closed = (part for term in subterms(*binder.args) if term.free for part in term.args if not part.free)
        found = [part for part in closed if part.digest in self.theory.terms and part.sort != "order"]
        return list(dict.fromkeys(part for part in found if not part.is_truth))

    def compare_fixed_points(self) -> None:
        """Try to show that a greatest fixed point which should be small holds one which should be large."""
        for small in self.having("greatest", needed_false(self.theory)):
            for large in self.having("greatest", needed_true(self.theory)):
                if small is not large:
                    self.assume("coinduction", small, large)

    def extend_fixed_points(self) -> None:
        """Try to show that a greatest fixed point holds what it starts from, together with one parameter."""
        parameters = [term for term in self.having("param") if term.sort != "order"]
        for small in self.having("greatest", needed_false(self.theory)):
            for start, parameter in product(self.outside(small), parameters):
                self.assume("coinduction", small, start, parameter)


def theories(goal: Term) -> Iterator[Theory]:
    """Each is a new object. A later one may repeat an earlier one's axioms."""
    for depth, end in ((0, "last"), (1, "last"), (2, "last"), (1, "first"), (3, "last")):
        hints = Hints(goal, end)
        hints.name_witnesses()
        if depth == 3:
            for nonempty in hints.nonempty_sets():
                hints.assume(end, nonempty)
        if depth >= 1:
            hints.instantiate(hints.of_sort("vertex") if depth >= 2 else hints.having("pick"))
            hints.compare_fixed_points()
        if depth == 3:
            hints.extend_fixed_points()
        hints.name_witnesses()
        yield hints.theory
