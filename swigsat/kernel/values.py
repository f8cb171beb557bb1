"""The values of the claims language as terms, and the operations on sets and graphs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from swigsat.kernel.binders import fresh, member, some, subset, substitute, where
from swigsat.kernel.terms import (
    ALL,
    EMPTY,
    FALSE,
    TRUE,
    Term,
    complement,
    iff,
    join,
    make,
    meet,
    minus,
    operands,
    step,
    variable,
)

RANDOM, FIXED = LAYERS = (0, 1)
HEAD = variable(0, "vertex")  # in a graph's relations, the vertex that an edge leads to


@dataclass(frozen=True)
class Truth:
    term: Term
    of_sets: bool = False  # made by `and` or `or` from sets alone, where Python would give one of the sets


@dataclass(frozen=True)
class Set:
    """The random halves and the fixed halves in a set, each layer as a set of the claim's vertices."""

    random: Term = EMPTY
    fixed: Term = EMPTY
    is_vertex: bool = False

    @staticmethod
    def vertex(layer: int, term: Term) -> "Set":
        return Set(term, EMPTY, True) if layer == RANDOM else Set(EMPTY, term, True)

    @property
    def layers(self) -> tuple[Term, Term]:
        return self.random, self.fixed

    def combine(self, operation: Callable[[Term, Term], Term], other: "Set") -> "Set":
        return Set(operation(self.random, other.random), operation(self.fixed, other.fixed))

    def within(self, other: "Set") -> Term:
        return meet(subset(self.random, other.random), subset(self.fixed, other.fixed))

    def equals(self, other: "Set") -> Term:
        return meet(self.within(other), other.within(self))

    def has_member(self) -> Term:
        return join(some(self.random), some(self.fixed))

    def pieces(self) -> Iterator[tuple[int, Term]]:
        """Layers and terms that make up the set, with each named vertex on its own."""
        for layer, term in enumerate(self.layers):
            parts = operands(term, "or")
            yield from ((layer, part) for part in parts if part.sort == "vertex")
            if rest := [part for part in parts if part.sort != "vertex"]:
                yield layer, join(*rest)


@dataclass(frozen=True)
class Order:
    term: Term

    def before(self, vertex: Set) -> Set:
        if vertex.random.sort == "vertex":
            return Set(make("before", [self.term, vertex.random]))
        u, v = fresh(["vertex", "vertex"], self.term, vertex.random)
        return Set(where(u, some(meet(vertex.random, where(v, member(u, make("before", [self.term, v])))))))


@dataclass(frozen=True)
class Size:
    """A number: a constant, plus the size of a set."""

    constant: int = 0
    of: Set = Set()

    def exceeds(self, other: "Size", by: int) -> Term:
        """Whether this number is at least `other + by`."""
        if self.of.layers == other.of.layers:
            return TRUE if self.constant >= other.constant + by else FALSE
        mine = [term for term in self.of.layers if term is not EMPTY]
        theirs = [term for term in other.of.layers if term is not EMPTY]
        needed = other.constant + by - self.constant
        if not mine and theirs:
            return complement(other.exceeds(self, 1 - by))
        if not theirs and needed <= 1:
            return TRUE if needed <= 0 else self.of.has_member()
        if not theirs and needed == 2 and len(mine) == 1:  # in a form that induction can use
            (v,) = fresh(["vertex"], mine[0])
            return some(meet(mine[0], where(v, some(minus(mine[0], v)))))
        # |S| - |T| >= k is |S| + |complement of T| >= k + n.
        return make("count", [*mine, *map(complement, theirs)], (needed, len(theirs)))


Relation = tuple[tuple[Term, ...], ...]  # by the layers of tail and head: the tails of the edges to HEAD


def _relation(tails: Callable[[int, int], Term]) -> Relation:
    return tuple(tuple(tails(tail, head) for head in LAYERS) for tail in LAYERS)


def _apart_from(v: Term, term: Term) -> Term:
    """A simpler term that agrees with this one except perhaps at `v`."""
    if term.op in ("or", "and") and v in term.free and not term.is_truth:
        return (join if term.op == "or" else meet)(*(_apart_from(v, part) for part in term.args))
    return EMPTY if term is v else ALL if term is complement(v) else term


@dataclass(frozen=True)
class Graph:
    """A graph's relations may hold loops, which are dropped when it is asked for neighbours."""

    nodes: Set
    directed: Relation
    bidirected: Relation

    @staticmethod
    def of_claim(mixed: bool) -> "Graph":
        def edges(direction: str, present: bool) -> Relation:
            return _relation(lambda tail, head: step(direction, HEAD) if present and tail == head == RANDOM else EMPTY)

        return Graph(Set(ALL), edges("pa", True), edges("sib", mixed))

    @staticmethod
    def define(
        nodes: Set, u: Term, v: Term, directed: Callable[[Set, Set], Term], bidirected: Callable[[Set, Set], Term]
    ) -> "Graph":
        def relation(has_edge: Callable[[Set, Set], Term]) -> Relation:
            def tails(tail: int, head: int) -> Term:
                ends = meet(member(u, nodes.layers[tail]), member(v, nodes.layers[head]))
                if ends is EMPTY:
                    return EMPTY
                found = where(u, meet(ends, has_edge(Set.vertex(tail, u), Set.vertex(head, v))))
                return substitute(_apart_from(v, found) if tail == head else found, {v: HEAD})

            return _relation(tails)

        either_way = relation(lambda a, b: join(bidirected(a, b), bidirected(b, a)))
        return Graph(replace(nodes, is_vertex=False), relation(directed), either_way)

    @staticmethod
    def _tails(relation: Relation, tail: int, head: int, v: Term, loops: bool = False) -> Term:
        found = substitute(relation[tail][head], {HEAD: v})
        return minus(found, v) if tail == head and not loops else found

    def neighbours(self, direction: str, source: Set, loops: bool = False) -> Set:
        relation = self.bidirected if direction == "sib" else self.directed
        u, v = fresh(["vertex", "vertex"], *source.layers, *(term for row in relation for term in row))

        def reached(layer: int, start_layer: int, start: Term) -> Term:
            if start is EMPTY:
                return EMPTY
            if direction != "ch" and start.sort == "vertex":
                return self._tails(relation, layer, start_layer, start, loops)
            if direction == "pa":
                heads = where(v, member(u, self._tails(relation, layer, start_layer, v)))
                return where(u, some(meet(start, heads)))
            return where(v, some(meet(start, self._tails(relation, start_layer, layer, v, loops))))

        random, fixed = (join(*(reached(layer, *start) for start in enumerate(source.layers))) for layer in LAYERS)
        return Set(random, fixed)

    def _terms(self) -> Iterable[Term]:
        return (term for relation in (self.directed, self.bidirected) for row in relation for term in row)

    def equals(self, other: "Graph") -> Term:
        (v,) = fresh(["vertex"], *self._terms(), *other._terms())
        differing = [
            some(complement(iff(self._tails(mine, tail, head, v), self._tails(theirs, tail, head, v))))
            for mine, theirs in ((self.directed, other.directed), (self.bidirected, other.bidirected))
            for tail, head in product(LAYERS, LAYERS)
        ]
        return minus(Set(self.nodes.random).equals(Set(other.nodes.random)), some(where(v, join(*differing))))

    def combine(self, operation: Callable[[Term, Term], Term], other: "Graph") -> "Graph":
        return Graph(
            self.nodes.combine(operation, other.nodes),
            _relation(lambda tail, head: operation(self.directed[tail][head], other.directed[tail][head])),
            _relation(lambda tail, head: operation(self.bidirected[tail][head], other.bidirected[tail][head])),
        )

    def is_sorted_by(self, order: Order) -> Term:
        """Whether the order is topological: the vertices up to each v have all their parents before v."""
        (v,) = fresh(["vertex"], order.term, *self._terms())
        earlier = order.before(Set(v)).random
        return subset(ALL, where(v, subset(self.neighbours("pa", Set(join(earlier, v))).random, earlier)))


@dataclass(frozen=True)
class Variables:
    """Vertices at their first value and at their second."""

    first: Term = EMPTY
    second: Term = EMPTY


@dataclass(frozen=True)
class Counterfactuals:
    """A union of `at` terms: each is some vertices, and the variables that are set."""

    parts: tuple[tuple[Term, Variables], ...]

    def only_if(self, test: Term) -> "Counterfactuals":
        return Counterfactuals(tuple((meet(test, vertices), world) for vertices, world in self.parts))

    def union(self, other: "Counterfactuals") -> "Counterfactuals":
        """One part for each world, so that repeated unions do not grow."""
        worlds: dict[Variables, Term] = {}
        for vertices, world in self.parts + other.parts:
            worlds[world] = join(worlds.get(world, EMPTY), vertices)
        return Counterfactuals(tuple((vertices, world) for world, vertices in worlds.items()))


@dataclass(frozen=True)
class Model:
    name: str


@dataclass(frozen=True)
class Probability:
    term: Term
    defined: Term = TRUE


@dataclass(frozen=True)
class Range:
    """`subsets(S)` or `orders(G)`."""

    of: Set | Graph
