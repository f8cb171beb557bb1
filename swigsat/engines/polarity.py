"""Which terms of a theory help its facts by being true, and which by being false.

A step that only helps by being false needs no witness, and an axiom about it would be wasted.
"""

from collections.abc import Callable, Iterable

from swigsat.kernel.terms import Term
from swigsat.kernel.theory import Theory


def occurrences(roots: Iterable[Term], parts: Callable[[Term], Iterable[Term]]) -> set[tuple[Term, bool]]:
    """Each term that the roots lead to, and whether by an even number of negations."""
    seen: set[tuple[Term, bool]] = set()
    pending = [(root, True) for root in roots]
    while pending:
        term, positive = entry = pending.pop()
        if entry not in seen:
            seen.add(entry)
            pending += [(part, positive != (term.op == "not")) for part in parts(term)]
    return seen


def needed_true(theory: Theory) -> set[Term]:
    return {term for term, positive in occurrences(theory.facts, theory.parts) if positive}


def needed_false(theory: Theory) -> set[Term]:
    return {term for term, positive in occurrences(theory.facts, theory.parts) if not positive}
