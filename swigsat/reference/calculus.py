"""Rules 1 to 3 of the generalized po-calculus: which rule an equation is an instance of, and whether it is allowed."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass

from swigsat.common.errors import InputError
from swigsat.common.formulas import Formula, Identity, P, Product, Sum, Variables, as_text, parts, terms
from swigsat.reference.fixing import fixing_sequence
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Names, descendants, district, listed
from swigsat.reference.primitives import fixed
from swigsat.reference.separation import Path, open_path
from swigsat.reference.surgery import fix, swig


@dataclass(frozen=True)
class Application:
    """One use of a rule. It is allowed if there is no open path."""

    rule: int | None  # None for consistency, which needs no separation
    separation: str
    path: Path | None
    world: P  # the term in whose graph the separation must hold
    given: Names

    def __str__(self) -> str:
        if self.rule is None:
            return f"consistency: {self.separation}"
        if self.path:
            return f"Rule {self.rule} needs {self.separation}, but {self.path} is open"
        return f"Rule {self.rule}: {self.separation}"


def names(group: Variables) -> Names:
    return frozenset(v.vertex for v in group)


def obstacle_to_fixing(G: Graph, M: Set[str]) -> str:
    """Why M has no valid fixing sequence, or nothing if it has one."""
    sequence = fixing_sequence(G, M)
    left = G.vertices.difference(sequence)
    reasons = [
        f"{listed([v])} shares a district with its descendant "
        + listed([min(district(G, {v}, left) & descendants(G, {v}, left) - {v})])
        for v in sorted(left & M)
    ]
    after = f"after fixing {listed(sequence)}, " if sequence else ""
    return after + "; ".join(reasons) if reasons else ""


def refuse_outside(intervenable: Set[str] | None, treatments: Set[str], subject: str) -> None:
    if intervenable is not None and (outside := treatments - intervenable):
        allowed = f"only {listed(intervenable)} can be set" if intervenable else "nothing can be set"
        raise InputError(f"{subject} sets {listed(outside)}, but {allowed}, so those counterfactuals do not exist")


def refuse_undefined(G: Graph, identity: Identity, intervenable: Set[str] | None) -> None:
    for term in dict.fromkeys([*terms(identity.left), *terms(identity.right)]):
        refuse_outside(intervenable, names(term.do), as_text(term))
        if term.fix and (reason := obstacle_to_fixing(swig(G, names(term.do)), names(term.fix))):
            raise InputError(f"{as_text(term)} is not defined, since its set cannot be fixed: {reason}")
        if both := names(term.fix) & names(term.outcome | term.given):
            raise InputError(f"{as_text(term)} fixes {listed(both)}, which is then no longer random")


def application(G: Graph, left: P, right: P) -> Application | None:
    """The rule that turns either term into the other, if there is one. Both must be defined."""
    more, less = sorted([left, right], key=lambda term: (len(term.do), len(term.given)), reverse=True)
    if (more.outcome, more.fix) != (less.outcome, less.fix) or not less.do <= more.do:
        return None
    if any(len(names(t.outcome | t.given)) < len(t.outcome) + len(t.given) for t in (more, less)):
        return None
    Y, W, C = names(more.outcome), names(more.given), more.do - less.do
    if C and C <= more.given == less.given:
        return Application(None, f"{listed(names(C))} is given at the value that is set", None, more, W)
    if not C and less.given < more.given:
        rule, W, apart = 1, names(less.given), names(more.given - less.given)
    elif C and less.given == more.given | C and W.isdisjoint(names(C)):
        rule, apart = 2, names(C)
    elif C and less.given == more.given:
        rule, Y, W, apart = 3, Y | W, frozenset(), names(C)  # on numerator and denominator both
    else:
        return None
    B, M = names(more.do), names(more.fix)
    path = open_path(fix(swig(G, B), M), Y, fixed(apart) if rule == 3 else apart, W)
    statement = f"{listed(Y)} ⊥ {f'fixed({listed(apart)})' if rule == 3 else listed(apart)}"
    where = (f"the SWIG of {listed(B)}" if B else "the graph") + (f" after fixing {listed(M)}" if M else "")
    return Application(rule, f"{statement}{f' | {listed(W)}' if W else ''} in {where}", path, more, W)


def _changes(left: Formula, right: Formula) -> Iterator[tuple[Formula, Formula]]:
    """The innermost parts in which two formulas differ. The order of factors does not count."""
    mine, theirs = parts(left), parts(right)
    if isinstance(left, Product) and isinstance(right, Product):
        mine, theirs = (
            tuple(sorted((Counter(one) - Counter(another)).elements(), key=_pairing))
            for one, another in ((mine, theirs), (theirs, mine))
        )
    unlike = type(left) is not type(right) or len(mine) != len(theirs)
    if unlike or isinstance(left, P) or (isinstance(left, Sum) and isinstance(right, Sum) and left.over != right.over):
        yield from [(left, right)] * (left != right)
    else:
        for pair in zip(mine, theirs, strict=True):
            yield from _changes(*pair)


def _pairing(formula: Formula) -> list[list[str]]:
    """No rule changes an outcome, so factors pair up by theirs."""
    return sorted(sorted(map(str, term.outcome)) for term in terms(formula))


def applications(G: Graph, identity: Identity) -> list[Application]:
    """The rules that turn one side into the other, term by term. Empty if that is not how the sides differ."""
    found = []
    for left, right in _changes(identity.left, identity.right):
        if not (isinstance(left, P) and isinstance(right, P) and (use := application(G, left, right))):
            return []
        found.append(use)
    return found
