"""The normal form: every term denotes a set of the claim's vertices.

A truth value is the set of all vertices or of none, so `and`, `or` and `not` serve both. Graph operations are
gone; only steps along the edges of the claim's own graph are left. Equal terms are the same object.

    or, and, not      union, intersection, complement; `not` stands only on the other kinds
    param, var        a parameter of the claim; a variable of a binder
    pa, ch, sib       one step from a set
    some              whether a set has a member
    before            the vertices before one vertex in an order
    count             whether the sizes of some sets add up to a threshold
    where             the vertices v that make a truth value true
    least, greatest   one component of a simultaneous fixed point
    exists            whether some subset of a range, or some total order, makes a truth value true
    pick, chosen      a witness, named by an axiom of induction
    equal, independent, ...   an atom that only a probability model can judge; see atoms.py
"""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Any, Literal
from weakref import WeakValueDictionary

from swigsat.common.budget import spend
from swigsat.common.errors import Exhausted

MAX_DEPTH = 400
Sort = Literal["vertex", "set", "order"]
CONVERSE = {"pa": "ch", "ch": "pa", "sib": "sib", "some": "some"}
FIXED_POINTS = ("least", "greatest")
ATOMS = ("equal", "independent")
_TRUTH_VALUED = ("some", "count", "exists", *ATOMS)
_NAMES = ("param", "var", "pick", "chosen")


class Term:
    """A node of the normal form. Build one with the functions of this module and of binders.py."""

    __slots__ = (
        "__weakref__", "args", "bound", "complement", "costly", "depth", "digest", "free", "height", "is_truth",
        "label", "op", "sort",
    )  # fmt: skip

    def __init__(self, op: str, label: Any, args: tuple["Term", ...], bound: tuple["Term", ...]) -> None:
        self.op, self.label, self.args, self.bound = op, label, args, bound
        self.sort: Sort = label[0] if op in _NAMES else "set"
        self.is_truth: bool = op in _TRUTH_VALUED or (op in ("or", "and", "not") and all(a.is_truth for a in args))
        inside = frozenset[Term]().union(*(a.free for a in args)).difference(bound)
        self.free: frozenset[Term] = frozenset([self]) if op == "var" else inside
        self.height: int = max((a.height for a in args), default=0) + bool(bound)
        self.depth: int = max((a.depth for a in args), default=0) + 1
        self.costly: bool = op in ("exists", *ATOMS) or any(a.costly for a in args)
        self.complement: Term | None = None
        # Depends on the structure alone, so it orders and names terms the same way in every run.
        text = f"{op} {label} {[a.digest for a in args]} {[v.digest for v in bound]}"
        self.digest: str = blake2b(text.encode(), digest_size=8).hexdigest()
        if self.depth > MAX_DEPTH:
            raise Exhausted(f"its normal form is nested more than {MAX_DEPTH} deep")

    def __repr__(self) -> str:
        if self.op in ("param", "var"):
            return ".".join(map(str, self.label[1:]))
        binds = "".join(f"{v!r}: " for v in self.bound)
        return f"{self.op}{'' if self.label is None else [self.label]}({binds}{', '.join(map(repr, self.args))})"


_interned: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


def make(op: str, args: Iterable[Term] = (), label: Any = None, bound: tuple[Term, ...] = ()) -> Term:
    """The term with exactly this structure, unsimplified."""
    parts = tuple(by_digest(args) if op in ("or", "and") else args)
    # Keyed by identity, so that the table keeps no term alive. A live term keeps its parts alive.
    key = (op, label, tuple(map(id, parts)), tuple(map(id, bound)))
    term = _interned.get(key)
    if term is None:
        term = _interned[key] = Term(op, label, parts, bound)
    return term


def by_digest(terms: Iterable[Term]) -> list[Term]:
    """Costly terms come last, so that an evaluation can often skip them."""
    return sorted(terms, key=lambda term: (term.costly, term.digest))


EMPTY = FALSE = make("or")
ALL = TRUE = make("and")


def parameter(name: str, sort: Sort) -> Term:
    return make("param", label=(sort, name))


def variable(index: int, sort: Sort) -> Term:
    return make("var", label=(sort, index))


def operands(term: Term, op: str) -> tuple[Term, ...]:
    """The term read as an `or` or an `and` of any number of parts."""
    return term.args if term.op == op else (term,)


def _connect(op: str, parts: Iterable[Term], absorbing: Term) -> Term:
    flat = {operand for part in parts for operand in operands(part, op)}
    negated = [part.args[0] for part in flat if part.op == "not"]
    if absorbing in flat or not flat.isdisjoint(negated):
        return absorbing
    if op == "and":
        for v in by_digest(negated):
            if v.op == "var" and v.sort == "vertex" and any(not positions(part, {v: SAME}) & SAME for part in flat):
                flat.remove(complement(v))
    return flat.pop() if len(flat) == 1 else make(op, flat)


def join(*parts: Term) -> Term:
    return _connect("or", parts, ALL)


def meet(*parts: Term) -> Term:
    return _connect("and", parts, EMPTY)


def complement(term: Term) -> Term:
    if term.complement is None:
        if term.op == "not":
            term.complement = term.args[0]
        elif term.op in ("or", "and"):
            term.complement = (meet if term.op == "or" else join)(*map(complement, term.args))
        else:
            term.complement = make("not", [term])
    return term.complement


def minus(left: Term, right: Term) -> Term:
    return meet(left, complement(right))


def implies(left: Term, right: Term) -> Term:
    return join(complement(left), right)


def iff(left: Term, right: Term) -> Term:
    return TRUE if left is right else meet(implies(left, right), implies(right, left))


def step(direction: str, source: Term) -> Term:
    return EMPTY if source is EMPTY else make(direction, [source])


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct subterm once, in an order that depends on the structure alone."""
    seen: set[Term] = set()
    stack = list(reversed(roots))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack += reversed(term.args)


# Where a vertex can lie relative to another. The claim's graph is acyclic, so these exclude each other.
SAME, ANCESTOR, DESCENDANT, UNRELATED = 1, 2, 4, 8
ANYWHERE = SAME | ANCESTOR | DESCENDANT | UNRELATED


def positions(term: Term, known: Mapping[Term, int]) -> int:
    """A bound on where the term's members lie relative to one vertex, given such bounds on some variables.

    It shows that a relation has no loops (SAME is absent) or that a set is empty (the bound is 0).
    """
    memo: dict[Term, int] = dict(known)

    def bound_on(part: Term) -> int:
        if part not in memo:
            memo[part] = ANYWHERE if part.free.isdisjoint(known) and part is not EMPTY else computed(part)
        return memo[part]

    def computed(part: Term) -> int:
        if part.op in ("or", "and"):
            found = 0 if part.op == "or" else ANYWHERE
            for bound in map(bound_on, part.args):
                found = found | bound if part.op == "or" else found & bound
            return found
        if part.op in CONVERSE:
            source = bound_on(part.args[0])
            if part.op == "sib" and source == SAME:
                return ANYWHERE & ~SAME
            onward = {"pa": ANCESTOR, "ch": DESCENDANT}.get(part.op)
            return source and (onward if onward and not source & ~(SAME | onward) else ANYWHERE)
        if part.op == "least":
            return least_positions(part.bound, part.args, known)[int(part.label)]
        return ANYWHERE

    return bound_on(term)


def least_positions(variables: tuple[Term, ...], bodies: tuple[Term, ...], known: Mapping[Term, int]) -> list[int]:
    """`positions` for each component of a least fixed point."""
    current = [0] * len(variables)
    while True:
        spend()
        scope = {**known, **dict(zip(variables, current, strict=True))}
        grown = [bound | positions(body, scope) for bound, body in zip(current, bodies, strict=True)]
        if grown == current:
            return current
        current = grown
