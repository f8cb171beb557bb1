"""The meaning of the names in encodings/primitives.py, and of `any`, `all`, `len` and `set`."""

import ast
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from swigsat.kernel.binders import close, fixed_point, is_positive, member, some, substitute, where
from swigsat.kernel.elaborate import Closure, Elaborator, Scope
from swigsat.kernel.operators import Mistake, as_type, describe, expect, truth
from swigsat.kernel.syntax import COMPREHENSIONS
from swigsat.kernel.terms import EMPTY, FALSE, TRUE, Term, complement, join, make, meet
from swigsat.kernel.values import (
    LAYERS,
    Counterfactuals,
    Graph,
    Model,
    Order,
    Probability,
    Range,
    Set,
    Size,
    Truth,
    Variables,
)


def _comprehension(value: Any, name: str) -> Closure:
    if not isinstance(value, Closure) or not isinstance(value.node, COMPREHENSIONS):
        raise Mistake(f"{name} takes a comprehension, as in {name}(... for v in S), not {describe(value)}")
    return value


def _pieces(source: Set) -> list[tuple[int, Term]]:
    """The parts to loop over. An empty set has one, so that the loop's body is still type-checked."""
    return list(source.pieces()) or [(0, EMPTY)]


def _exists(at: Elaborator, loops: Sequence[ast.comprehension], scope: Scope, test: Callable[[Scope], Term]) -> Term:
    """Whether the test holds for some values of the loop variables that meet the loops' conditions."""
    if not loops:
        return test(scope)
    loop = loops[0]

    def body(value: Set | Order) -> Term:
        assert isinstance(loop.target, ast.Name)
        inner = scope.inner({loop.target.id: value})
        return meet(*(at.truth(condition, inner) for condition in loop.ifs), _exists(at, loops[1:], inner, test))

    def for_member(layer: int, piece: Term) -> Term:
        if piece.sort == "vertex":
            return body(Set.vertex(layer, piece))
        with at.binding("vertex") as (v,):
            return some(meet(piece, where(v, body(Set.vertex(layer, v)))))

    source = at.value(loop.iter, scope)
    if isinstance(source, Set):
        return join(*(for_member(*piece) for piece in _pieces(source)))
    if not isinstance(source, Range):
        message = f"a loop ranges over a set, `subsets(S)` or `orders(G)`, not {describe(source)}"
        raise scope.owner.source.error(loop.iter, message)
    if isinstance(source.of, Graph):
        with at.binding("order") as (order,):
            return close("exists", [order], [meet(source.of.is_sorted_by(Order(order)), body(Order(order)))])
    with at.binding("set", "set") as chosen:
        random, fixed = (EMPTY if whole is EMPTY else v for v, whole in zip(chosen, source.of.layers, strict=True))
        found = body(Set(random, fixed))
        for v, whole in zip(chosen, source.of.layers, strict=True):
            found = close("exists", [v], [whole, found]) if v in found.free else found
        return found


def _any(at: Elaborator, value: Any, negate: Callable[[Term], Term] = lambda term: term) -> Truth:
    closure = _comprehension(value, "all" if negate is complement else "any")
    node = closure.node
    return Truth(negate(_exists(at, node.generators, closure.scope, lambda scope: negate(at.truth(node.elt, scope)))))


def _set(at: Elaborator, value: Any = None) -> Set:
    if value is None:
        return Set()
    closure = _comprehension(value, "set")

    def members(layer: int, u: Term) -> Term:
        def is_element(scope: Scope) -> Term:
            return member(u, at.typed(closure.node.elt, scope, "Vertex", "a member of {...}").layers[layer])

        return where(u, _exists(at, closure.node.generators, closure.scope, is_element))

    with at.binding("vertex") as (u,):
        random, fixed = (members(layer, u) for layer in LAYERS)
    return Set(random, fixed)


def _fixed_point(at: Elaborator, function: Any, op: str) -> Set | tuple[Set, ...]:
    node = expect(function, Closure, f"the argument of {op}", "a lambda").node
    names = [parameter.arg for parameter in node.args.args] if isinstance(node, ast.Lambda) else []
    if not names:
        raise Mistake(f"{op} takes a lambda of one or more sets")

    def bodies(randoms: Sequence[Term], fixeds: Sequence[Term]) -> tuple[list[Term], list[Term]]:
        result = at.call_lambda(function, *map(Set, randoms, fixeds), role=op)
        results = result if isinstance(result, tuple) and len(names) > 1 else (result,)
        if len(results) != len(names) or not all(isinstance(part, Set) for part in results):
            wanted = "a set" if len(names) == 1 else f"a tuple of {len(names)} sets"
            raise Mistake(f"the lambda of {op} must return {wanted}, not {describe(result)}")
        return [part.random for part in results], [part.fixed for part in results]

    with at.binding(*["set"] * (2 * len(names))) as variables:  # type: ignore[arg-type]
        randoms, fixeds = variables[: len(names)], variables[len(names) :]
        random_bodies, fixed_bodies = bodies(randoms, [EMPTY] * len(names))
        if any(body is not EMPTY for body in fixed_bodies):
            random_bodies, fixed_bodies = bodies(randoms, fixeds)
        for name, *layers in zip(names, randoms, fixeds, strict=True):
            if not all(is_positive(body, layers) for body in random_bodies + fixed_bodies):
                raise Mistake(f"{name} may occur only positively in {op}, but here more {name} can give a smaller set")
        # Fixed halves enter only where they must, whichever fixed point the random halves take.
        halves = dict(zip(fixeds, fixed_point("least", fixeds, fixed_bodies), strict=True))
        solved = fixed_point(op, randoms, [substitute(body, halves) for body in random_bodies])
        values = dict(zip(randoms, solved, strict=True))
        sets = tuple(Set(values[r], substitute(halves[f], values)) for r, f in zip(randoms, fixeds, strict=True))
    return sets[0] if len(sets) == 1 else sets


def _graph(at: Elaborator, nodes: Set, directed: Any, bidirected: Any) -> Graph:
    def edge_test(function: Any) -> Callable[[Set, Set], Term]:
        return lambda u, v: truth(at.call_lambda(function, u, v, role="an edge condition of graph"))

    with at.binding("vertex", "vertex") as (u, v):
        for function in (directed, bidirected):  # type-checked even if there are no nodes
            edge_test(function)(Set.vertex(0, u), Set.vertex(0, v))
        return Graph.define(nodes, u, v, edge_test(directed), edge_test(bidirected))


def _disjoint(_: Elaborator, *sets: Set) -> Truth:
    return Truth(complement(join(*(a.combine(meet, b).has_member() for a, b in combinations(sets, 2)))))


def _probability(at: Elaborator, graph: Graph, *groups: Variables) -> Probability:
    if graph != at.graph:
        raise Mistake("P takes the claim's own graph; use `do=` for an intervention and `fix=` for a kernel")
    do, fix = (Set(join(group.first, group.second)) for group in groups[2:])
    defined = TRUE if fix == Set() else at.standard("_can_fix", graph, do, fix).term
    return Probability(make("p", [part for group in groups for part in (group.first, group.second)]), defined)


def _independent(at: Elaborator, graph: Graph, model: Model, *sides: Counterfactuals) -> Truth:
    if graph != at.graph:
        raise Mistake("independent takes the claim's own graph; use `at` for an intervention")
    flat = ([term for S, world in side.parts for term in (S, world.first, world.second)] for side in sides)
    return Truth(make("independent", [make("side", terms) for terms in flat], model.name))


def _product(at: Elaborator, value: Any) -> Probability:
    closure = _comprehension(value, "Product")

    def factors(loops: Sequence[ast.comprehension], scope: Scope) -> Probability:
        if not loops:
            factor: Probability = at.typed(closure.node.elt, scope, "Probability", "a factor of Product")
            return factor
        loop, terms, undefined = loops[0], [], FALSE
        assert isinstance(loop.target, ast.Name)
        source = at.typed(loop.iter, scope, "Set", "the range of Product")
        for layer in (layer for layer in LAYERS if layer == 0 or source.fixed is not EMPTY):
            with at.binding("vertex") as (v,):
                inner = scope.inner({loop.target.id: Set.vertex(layer, v)})
                taken = meet(member(v, source.layers[layer]), *(at.truth(test, inner) for test in loop.ifs))
                factor = factors(loops[1:], inner)
                terms.append(close("each", [v], [make("when", [taken, factor.term])]))
                undefined = join(undefined, some(where(v, meet(taken, complement(factor.defined)))))
        return Probability(make("times", terms), complement(undefined))

    return factors(closure.node.generators, closure.scope)


PRIMITIVES: dict[str, Callable[..., Any]] = {
    "any": _any,
    "all": lambda at, value: _any(at, value, complement),
    "set": _set,
    "len": lambda _, value: Size(0, as_type(value, "Set", "the argument of len")),
    "vertices": lambda _, G: Set(G.nodes.random),
    "nodes": lambda _, G: G.nodes,
    "pa": lambda _, G, S: G.neighbours("pa", S),
    "ch": lambda _, G, S: G.neighbours("ch", S),
    "sib": lambda _, G, S: G.neighbours("sib", S),
    "with_sib": lambda _, G, S: S.combine(join, G.neighbours("sib", S, loops=True)),
    "fixed": lambda _, S: Set(EMPTY, join(*S.layers), S.is_vertex),
    "graph": _graph,
    "least": lambda at, function: _fixed_point(at, function, "least"),
    "greatest": lambda at, function: _fixed_point(at, function, "greatest"),
    "disjoint": _disjoint,
    "before": lambda _, order, v: order.before(v),
    "subsets": lambda _, S: Range(S),
    "orders": lambda _, G: Range(G),
    "P": _probability,
    "other": lambda _, S: Variables(second=S.random),
    "Sum": lambda _, S, e: Probability(make("sum", [S.first, S.second, e.term]), e.defined),
    "Product": _product,
    "at": lambda _, S, A: Counterfactuals(((S.random, A),)),
    "independent": _independent,
}
