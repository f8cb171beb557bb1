"""What a proof for every size may assume: the goal, and instances of a few axioms.

A *fact* is a term that holds at every vertex. An axiom names a rule and the terms to apply it to, by digest.
Those terms must have come up already, so that a certificate never brings a term of its own. Each instance is true
in every finite acyclic graph, once the witnesses that it names are chosen well.
"""

from collections.abc import Callable, Iterable

from swigsat.common.budget import spend
from swigsat.common.errors import Exhausted, Rejected
from swigsat.kernel.binders import applied, components, fixed_point, member, some, subset, unfolded
from swigsat.kernel.terms import (
    ALL,
    CONVERSE,
    FIXED_POINTS,
    Term,
    complement,
    iff,
    implies,
    join,
    make,
    meet,
    step,
    subterms,
    variable,
)

MAX_TERMS = 5000
Axiom = tuple[str, list[str]]


def named_member(term: Term) -> Term | None:
    """If the term says that one named vertex is in a set: that vertex."""
    if term.op == "some" and term.args[0].op == "and":
        return next((part for part in term.args[0].args if part.sort == "vertex"), None)
    return None


def is_step(term: Term) -> bool:
    """Whether the term is true only where some vertex bears witness to it: a neighbour, or for `some`, any."""
    return term.op in CONVERSE and not named_member(term)


def picked(members: Term, end: str) -> Term:
    return make("pick", [members], ("vertex", end))


def beyond(direction: str, source: Term) -> Term:
    """The proper ancestors or descendants of a set."""
    further = variable(1, "set")
    return step(direction, fixed_point("least", [further], [join(source, step(direction, further))])[0])


def _require(condition: bool) -> None:
    if not condition:
        raise Rejected("an axiom is applied to the wrong kind of term")


def _pick(end: str, direction: str) -> Callable[[Term], Term]:
    def rule(members: Term) -> Term:
        """A set with a member has a first one and a last one."""
        _require(members.sort != "order")
        vertex = picked(members, end)
        extreme = meet(implies(vertex, members), complement(meet(members, beyond(direction, vertex))))
        return implies(some(members), extreme)

    return rule


def _acyclic(vertex: Term) -> Term:
    """No vertex is its own proper ancestor or descendant."""
    _require(vertex.sort == "vertex")
    return complement(meet(vertex, join(beyond("pa", vertex), beyond("ch", vertex))))


def _ancestors(*sets: Term) -> Term:
    """Parents are proper ancestors. This says little, but gives the ancestors of some sets a name."""
    return implies(step("pa", _union(sets)), beyond("pa", _union(sets)))


def _at(comprehension: Term, vertex: Term) -> Term:
    """A vertex is in {v | φ(v)} exactly when φ holds of it."""
    _require(comprehension.op == "where" and vertex.sort == "vertex")
    return implies(vertex, iff(comprehension, applied(comprehension, vertex)))


def _body_at(quantifier: Term, values: Iterable[Term]) -> Term:
    """The body at an order, or at the part of a union of sets that is in the quantifier's range."""
    _require(quantifier.op == "exists")
    values = list(values)
    if quantifier.bound[0].sort == "order":
        _require([value.sort for value in values] == ["order"])
        return applied(quantifier, values[0])
    return applied(quantifier, meet(_union(values), quantifier.args[0]))


def _union(sets: Iterable[Term]) -> Term:
    sets = list(sets)
    _require(all(part.sort != "order" for part in sets))
    return join(*sets)


def _witness(quantifier: Term) -> Term:
    """If some subset or order will do, name one."""
    _require(quantifier.op == "exists")
    return implies(quantifier, _body_at(quantifier, [make("chosen", [quantifier], (quantifier.bound[0].sort,))]))


def _example(quantifier: Term, *values: Term) -> Term:
    """If this subset or order will do, some will."""
    return implies(_body_at(quantifier, values), quantifier)


def _coinduction(greatest: Term, *sets: Term) -> Term:
    """A set that the equation does not shrink lies within the greatest fixed point (Knaster and Tarski).

    The set is the union of those given, or with none, all vertices.
    """
    _require(greatest.op == "greatest")
    candidate = _union(sets) if sets else ALL
    values = [candidate if component is greatest else component for component in components(greatest)]
    return implies(subset(candidate, applied(greatest, *values, part=greatest.label)), implies(candidate, greatest))


def _total_order(first: Term, second: Term) -> Term:
    """An order is irreflexive, transitive and total."""
    _require(first.op == second.op == "before" and first.args[0] is second.args[0])
    u, v = first.args[1], second.args[1]
    not_later = member(u, join(second, v))
    return meet(complement(meet(u, first)), implies(meet(not_later, first), second), join(not_later, member(v, first)))


RULES: dict[str, tuple[Callable[..., Term], int]] = {  # with the number of terms, or −1 for one or more
    "first": (_pick("first", "pa"), 1),
    "last": (_pick("last", "ch"), 1),
    "acyclic": (_acyclic, 1),
    "ancestors": (_ancestors, -1),
    "at": (_at, 2),
    "witness": (_witness, 1),
    "example": (_example, -1),
    "coinduction": (_coinduction, -1),
    "total order": (_total_order, 2),
}


class Theory:
    def __init__(self, goal: Term, axioms: Iterable[Axiom] = ()) -> None:
        self.facts: list[Term] = []
        self.axioms: list[Axiom] = []
        self.terms: dict[str, Term] = {}  # every term that the facts lead to, by digest
        self.equations: dict[Term, Term] = {}  # for each fixed point, its right side
        self._add(goal)
        self.terms |= {term.digest: term for term in subterms(goal) if term.op == "param"}  # also inside binders
        for axiom in axioms:
            self.assume(axiom)

    def term(self, digest: str) -> Term:
        if digest not in self.terms:
            raise Rejected("the proof speaks of a set that this claim does not have")
        return self.terms[digest]

    def assume(self, axiom: Axiom) -> None:
        name, digests = axiom
        rule, arity = RULES.get(name, (None, 0))
        if rule is None or not digests or arity not in (-1, len(digests)):
            raise Rejected(f"there is no axiom {name!r} on {len(digests)} terms")
        self._add(rule(*map(self.term, digests)))
        self.axioms.append(axiom)

    def parts(self, term: Term) -> tuple[Term, ...]:
        """The terms on which this one's value rests. A binder other than a fixed point is opaque."""
        if term.op in FIXED_POINTS:
            return (self.equations[term],)
        return term.args if term.op in ("or", "and", "not", "before", *CONVERSE) else ()

    def _add(self, fact: Term) -> None:
        self.facts.append(fact)
        pending = [fact]
        while pending:
            term = pending.pop()
            if term.digest in self.terms:
                _require(self.terms[term.digest] is term)
                continue
            spend()
            if len(self.terms) >= MAX_TERMS:
                raise Exhausted(f"it would have to follow more than {MAX_TERMS:,} sets")
            self.terms[term.digest] = term
            if term.op in FIXED_POINTS:
                self.equations[term] = unfolded(term)
            pending += self.parts(term)
