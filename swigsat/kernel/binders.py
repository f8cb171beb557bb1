"""Terms that bind variables, substitution, and the rewrites that remove a vertex variable.

Every rewrite here is exact. Where none applies, the binder stays.

A variable in use has an index from 0. Closing a binder renames it after the binder's height, so terms that
differ only in the names of bound variables are the same object, and no inner binder can capture it.
"""

from collections.abc import Mapping, Sequence

from swigsat.common.budget import spend
from swigsat.kernel.terms import (
    ALL,
    CONVERSE,
    EMPTY,
    FALSE,
    FIXED_POINTS,
    SAME,
    TRUE,
    Sort,
    Term,
    complement,
    join,
    least_positions,
    make,
    meet,
    minus,
    operands,
    positions,
    step,
    variable,
)

_BOOLEAN = ("or", "and", "not")


def fresh(sorts: Sequence[Sort], *avoiding: Term) -> tuple[Term, ...]:
    start = max((v.label[1] for term in avoiding for v in term.free), default=0)
    return tuple(variable(max(start, 0) + 1 + offset, sort) for offset, sort in enumerate(sorts))


def _renamed(terms: Sequence[Term], old: Sequence[Term], new: Sequence[Term]) -> tuple[Term, ...]:
    memo = dict(zip(old, new, strict=True))

    def rename(term: Term) -> Term:
        if term.free.isdisjoint(old):
            return term
        if term not in memo:
            spend()
            memo[term] = make(term.op, map(rename, term.args), term.label, term.bound)
        return memo[term]

    return tuple(map(rename, terms))


def close(op: str, variables: Sequence[Term], args: Sequence[Term], label: int | None = None) -> Term:
    """The binder over these variables, unsimplified."""
    height = max(arg.height for arg in args) + 1
    bound = tuple(make("var", label=(v.sort, -height, position)) for position, v in enumerate(variables))
    return make(op, _renamed(args, variables, bound), label, bound)


def _opened(term: Term, *avoiding: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    variables = fresh([v.sort for v in term.bound], term, *avoiding)
    return variables, _renamed(term.args, term.bound, variables)


def substitute(root: Term, values: Mapping[Term, Term]) -> Term:
    """Replace variables and simplify. A vertex variable takes only a term of sort vertex."""
    memo = dict(values)

    def replaced(term: Term) -> Term:
        if term.free.isdisjoint(values):
            return term
        if term not in memo:
            spend()
            variables, args = _opened(term, *values, *values.values()) if term.bound else ((), term.args)
            memo[term] = _rebuilt(term, variables, tuple(map(replaced, args)))
        return memo[term]

    return replaced(root)


def applied(binder: Term, *values: Term, part: int = -1) -> Term:
    """One argument of a binder, by default its body, with values for its variables."""
    variables, args = _opened(binder, *values)
    return substitute(args[part], dict(zip(variables, values, strict=True)))


def components(fixed: Term) -> tuple[Term, ...]:
    return tuple(make(fixed.op, fixed.args, index, fixed.bound) for index in range(len(fixed.args)))


def unfolded(fixed: Term) -> Term:
    """The right side of a fixed point's equation."""
    return applied(fixed, *components(fixed), part=fixed.label)


def _rebuilt(term: Term, variables: tuple[Term, ...], args: tuple[Term, ...]) -> Term:
    if term.op in _BOOLEAN:
        return _boolean(term.op, args)
    if term.op in CONVERSE:
        return _step(term.op, args[0])
    if term.op == "where":
        return where(variables[0], args[0])
    if term.op in FIXED_POINTS:
        return fixed_point(term.op, variables, args)[int(term.label)]
    return close(term.op, variables, args, term.label) if variables else make(term.op, args, term.label)


def _boolean(op: str, args: Sequence[Term]) -> Term:
    return complement(args[0]) if op == "not" else (join if op == "or" else meet)(*args)


def _step(op: str, source: Term) -> Term:
    return some(source) if op == "some" else step(op, source)


def some(term: Term) -> Term:
    """Whether the set has a member. A graph has at least one vertex, so a truth value stands for itself."""
    parts = operands(term, "and")
    conditions = [part for part in parts if part.is_truth]
    sets = [part for part in parts if not part.is_truth]
    vertex = next((part for part in sets if part.sort == "vertex"), None)
    if vertex:
        return meet(*conditions, *(member(vertex, part) for part in sets))
    return meet(*conditions, make("some", [meet(*sets)])) if sets else term


def member(vertex: Term, root: Term) -> Term:
    memo: dict[Term, Term] = {vertex: TRUE}

    def holds(term: Term) -> Term:
        if term.is_truth:
            return term
        if term not in memo:
            spend()
            if term.op in _BOOLEAN:
                memo[term] = _boolean(term.op, list(map(holds, term.args)))
            elif term.op == "where":
                memo[term] = applied(term, vertex)
            elif vertex.op == "var" and not positions(term, {vertex: SAME}) & SAME:
                memo[term] = FALSE
            else:
                memo[term] = make("some", [make("and", [vertex, term])])
        return memo[term]

    return holds(root)


def subset(left: Term, right: Term) -> Term:
    return complement(some(minus(left, right)))


def fixed_point(op: str, variables: Sequence[Term], bodies: Sequence[Term]) -> tuple[Term, ...]:
    """The least or greatest solution of `variables = bodies`. The bodies must be positive in the variables."""
    equations = dict(zip(variables, bodies, strict=True))
    if op == "least":
        bounds = least_positions(tuple(variables), tuple(bodies), {})
        equations = {v: body if bound else EMPTY for (v, body), bound in zip(equations.items(), bounds, strict=True)}
    results = list(variables)
    # A component that does not mention itself is only an abbreviation.
    while plain := next((v for v, body in equations.items() if v not in body.free), None):
        value = {plain: equations.pop(plain)}
        equations = {v: substitute(body, value) for v, body in equations.items()}
        results = [substitute(result, value) for result in results]
    if not equations:
        return tuple(results)
    solved = components(close(op, list(equations), list(equations.values()), 0))
    return tuple(substitute(result, dict(zip(equations, solved, strict=True))) for result in results)


def is_positive(root: Term, variables: Sequence[Term]) -> bool:
    """Whether the variables occur only where a larger value can only make the term larger."""
    seen: set[tuple[Term, bool]] = set()
    stack = [(root, True)]
    while stack:
        term, positive = entry = stack.pop()
        if entry in seen or term.free.isdisjoint(variables):
            continue
        seen.add(entry)
        if term.op == "var" and positive:
            continue
        if term.op not in (*_BOOLEAN, *CONVERSE, *FIXED_POINTS, "where", "count", "exists"):
            return False
        stack += [(arg, positive != (term.op == "not")) for arg in term.args]
    return True


def where(v: Term, root: Term) -> Term:
    """The vertices that lie in the term when `v` stands for them. For a truth value: those that make it true."""
    memo: dict[Term, Term] = {v: ALL}

    def solved(term: Term) -> Term:
        if v not in term.free:
            return term
        if term not in memo:
            spend()
            if term.op in _BOOLEAN:
                memo[term] = _boolean(term.op, list(map(solved, term.args)))
            elif term.op == "some":
                memo[term] = _reaching(v, term.args[0], ALL)
            elif term.op == "where":
                memo[term] = solved(applied(term, v))
            else:
                memo[term] = close("where", [v], [member(v, term)])
        return memo[term]

    return solved(root)


def _reaching(v: Term, term: Term, target: Term) -> Term:
    """The values of `v` for which the term meets `target`, which does not mention `v`."""
    spend()
    if term.op == "or":
        return join(*(_reaching(v, part, target) for part in term.args))
    parts = operands(term, "and")
    target = meet(target, *(part for part in parts if v not in part.free))
    guard = where(v, meet(*(part for part in parts if v in part.free and part.is_truth)))
    moving = [part for part in parts if v in part.free and not part.is_truth]
    if not moving:
        return meet(guard, some(target))
    if v in moving:
        return meet(guard, target, where(v, meet(*moving)))
    if cases := next((p for p in moving if p.op == "or" and (len(moving) == 1 or _has_guard(v, p))), None):
        others = [part for part in moving if part is not cases]
        return meet(guard, join(*(_reaching(v, meet(case, *others), target) for case in cases.args)))
    if len(moving) == 1 and moving[0].op in CONVERSE:
        return meet(guard, _reaching(v, moving[0].args[0], step(CONVERSE[moving[0].op], target)))
    try:
        return meet(guard, join(*_transposed(meet(*moving), target, (v,)).values()))
    except _NotAdditive:
        return meet(guard, close("where", [v], [some(meet(target, *moving))]))


def _has_guard(v: Term, term: Term) -> bool:
    spend()
    return v in term.free and (term.is_truth or (term.op in _BOOLEAN and any(_has_guard(v, a) for a in term.args)))


class _NotAdditive(Exception):
    pass


def _transposed(term: Term, target: Term, unknowns: tuple[Term, ...]) -> dict[Term, Term]:
    """Run a term that distributes over unions backwards.

    The term meets `target` exactly when some key of the result meets its value. The keys are unknowns, and
    ALL for the part of the term that mentions none.
    """
    spend()
    if term.free.isdisjoint(unknowns):
        return {ALL: some(meet(term, target))}
    if term.op == "var":
        return {term: target}
    if term.op == "or":
        return _merged([_transposed(part, target, unknowns) for part in term.args])
    if term.op in CONVERSE:
        return _transposed(term.args[0], _step(CONVERSE[term.op], target), unknowns)
    if term.op == "and":
        moving, *more = (part for part in term.args if not part.free.isdisjoint(unknowns))
        if not more:
            return _transposed(moving, meet(target, *(part for part in term.args if part is not moving)), unknowns)
    if term.op == "least":
        # Each variable now stands for the vertices from which its component leads to the target.
        variables, bodies = _opened(term, target, *unknowns)
        found = _merged(
            [{variables[term.label]: target}]
            + [_transposed(body, v, unknowns + variables) for v, body in zip(variables, bodies, strict=True)]
        )
        solved = fixed_point("least", variables, [found.pop(v, EMPTY) for v in variables])
        return {key: substitute(value, dict(zip(variables, solved, strict=True))) for key, value in found.items()}
    raise _NotAdditive


def _merged(results: Sequence[Mapping[Term, Term]]) -> dict[Term, Term]:
    keys = dict.fromkeys(key for result in results for key in result)
    return {key: join(*(result.get(key, EMPTY) for result in results)) for key in keys}
