"""Choose the axioms for induction: theories from the plainest to the richest."""

from collections.abc import Callable, Iterator
from itertools import product
from operator import methodcaller

from swigsat.engines.polarity import needed_false, needed_true
from swigsat.kernel.terms import FIXED_POINTS, Term, join, subterms
from swigsat.kernel.theory import Theory, beyond, is_step, picked

_MOST_CLOSURES = 2
_MOST_ENDS = 7
_MOST_PICKS = 3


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
                    self.assume(self.end, nonempty.args[0])
                    self.assume("at", comprehension, picked(nonempty.args[0], self.end))
        for first, second in product(self.having("before"), repeat=2):
            if first.args[0] is second.args[0]:
                self.assume("total order", first, second)

    def instantiate(self, vertices: list[Term]) -> None:
        """Apply the universal quantifiers to what has a name."""
        for quantifier in self.having("exists", needed_false(self.theory)):
            for value in self.of_sort(quantifier.bound[0].sort):
                self.assume("example", quantifier, value)
        for comprehension, vertex in product(self.having("where"), vertices):
            self.assume("at", comprehension, vertex)

    def guess_subsets(self) -> None:
        """Try the sets that separators are usually made of: the whole range, closures, and ancestors."""
        closures = self.having("least")
        for quantifier in self.having("exists", needed_false(self.theory)):
            if quantifier.bound[0].sort == "set":
                whole, body = quantifier.args
                parameters = self.having("param")
                ends = [term for term in subterms(body) if term in parameters and term.sort != "order"]
                ends = [term for term in ends if term is not whole]
                if ends:
                    self.assume("ancestors", *ends)
                    self.assume("example", quantifier, beyond("pa", join(*ends)))
                for value in [*closures[:_MOST_CLOSURES], whole]:
                    if value.digest in self.theory.terms:
                        self.assume("example", quantifier, value)

    def compare_fixed_points(self) -> None:
        """Try to show that a greatest fixed point which should be small holds one which should be large."""
        for small in self.having("greatest", needed_false(self.theory)):
            for large in self.having("greatest", needed_true(self.theory)):
                if small is not large:
                    self.assume("coinduction", small, large)

    def name_ends(self) -> None:
        """Use that the graph is finite and acyclic. The goal, being true, stands for the set of all vertices."""
        for members in [self.theory.facts[0], *self.of_sort("set"), *self.having("least")][:_MOST_ENDS]:
            self.assume(self.end, members)

    def fill_fixed_points(self) -> None:
        """Try to show that a greatest fixed point holds every vertex."""
        for small in self.having("greatest", needed_false(self.theory)):
            self.assume("coinduction", small)

    def extend_fixed_points(self) -> None:
        """Try to show that a greatest fixed point holds what it starts from, together with one parameter."""
        parameters = [term for term in self.having("param") if term.sort != "order"]
        for small in self.having("greatest", needed_false(self.theory)):
            unions = (term for term in subterms(*small.args) if term.op == "or" and term.free)
            starts = dict.fromkeys(part for union in unions for part in union.args if not part.free)
            for start, parameter in product(starts, parameters):
                if start.digest in self.theory.terms:
                    self.assume("coinduction", small, start, parameter)


def theories(goal: Term) -> Iterator[Theory]:
    """Each is a new object. A later one may repeat an earlier one's axioms."""

    def theory(*moves: Callable[[Hints], None], end: str = "last") -> Theory:
        hints = Hints(goal, end)
        hints.name_witnesses()
        for move in moves:
            move(hints)
        hints.name_witnesses()
        return hints.theory

    def at_witnesses(hints: Hints) -> None:
        hints.instantiate(hints.having("pick"))
        hints.compare_fixed_points()

    def at_all_names(hints: Hints) -> None:
        hints.instantiate(hints.of_sort("vertex"))
        hints.compare_fixed_points()

    yield theory()
    yield theory(at_witnesses)
    yield theory(at_all_names)
    yield theory(Hints.guess_subsets)
    yield theory(Hints.fill_fixed_points, Hints.name_witnesses, at_witnesses)
    yield theory(at_witnesses, end="first")
    for nonempty in Hints(goal, "last").nonempty_sets()[:_MOST_PICKS]:
        pick = methodcaller("assume", "last", nonempty.args[0])
        yield theory(pick, at_witnesses)
        yield theory(pick, at_witnesses, Hints.extend_fixed_points)
    yield theory(at_all_names, Hints.extend_fixed_points)
    for end in ("last", "first"):
        yield theory(Hints.name_ends, end=end)
        yield theory(Hints.name_ends, at_witnesses, end=end)
