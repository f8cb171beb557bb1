"""Which terms of a theory help its facts by being true, and which by being false.

A step that only helps by being false needs no witness, and an axiom about it would be wasted.
"""

from swigsat.kernel.terms import Term
from swigsat.kernel.theory import Theory


def _occurrences(theory: Theory) -> set[tuple[Term, bool]]:
    seen: set[tuple[Term, bool]] = set()
    pending = [(fact, True) for fact in theory.facts]
    while pending:
        term, positive = entry = pending.pop()
        if entry not in seen:
            seen.add(entry)
            pending += [(part, positive != (term.op == "not")) for part in theory.parts(term)]
    return seen


def needed_true(theory: Theory) -> set[Term]:
    return {term for term, positive in _occurrences(theory) if positive}


def needed_false(theory: Theory) -> set[Term]:
    return {term for term, positive in _occurrences(theory) if not positive}
