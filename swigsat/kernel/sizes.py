"""The clauses which say that a term is true of some graph with exactly n vertices.

Vertices are numbered in a topological order, which is also the first Order parameter; no graph is lost by that.
Each quantifier over subsets or orders, and each atom, starts as a free *guess*. Refinements then tie a guess to
the truth. All of them hold when every guess is right, so if the clauses have no solution, there is no such graph.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Annotated, NamedTuple

import msgspec

from swigsat.common.errors import Rejected
from swigsat.common.examples import MixedGraph
from swigsat.kernel.atoms import Atom, Shape, ground
from swigsat.kernel.circuit import OFF, ON, Circuit, Clause
from swigsat.kernel.statement import Statement
from swigsat.kernel.terms import Term
from swigsat.kernel.translate import Environment, Translation, Vector, World, constant, order_vector

MAX_SIZE = 16
MAX_GIVEN_SIZE = 100
Index = Annotated[int, msgspec.Meta(ge=0)]
Pair = tuple[Index, Index]


class Edges(NamedTuple):
    """A graph on the vertices 0 to size − 1, with each edge from the lower number to the higher."""

    size: int
    directed: frozenset[tuple[int, int]]
    bidirected: frozenset[tuple[int, int]]


def numbered(graph: MixedGraph) -> Edges:
    """The graph with each vertex replaced by its place in the list, which must be a topological order."""
    place = {name: number for number, name in enumerate(graph.vertices)}
    edges = graph.directed + graph.bidirected
    if not 0 < len(place) == len(graph.vertices) or not all(u != v and u in place and v in place for u, v in edges):
        raise Rejected("the graph has no vertex, a repeated one, a loop, or an edge to an unknown vertex")
    directed = frozenset((place[u], place[v]) for u, v in graph.directed)
    if any(u >= v for u, v in directed):
        raise Rejected("the graph's vertices are not listed in a topological order")
    arcs = frozenset((min(place[u], place[v]), max(place[u], place[v])) for u, v in graph.bidirected)
    return Edges(len(place), directed, arcs)


class Instance(msgspec.Struct, tag="instance", forbid_unknown_fields=True):
    """If a quantifier's body holds at this value, the quantifier holds. A set is its members, an order its ranks."""

    guess: Index
    value: list[Index]


class Lesson(msgspec.Struct, tag="lesson", forbid_unknown_fields=True):
    """An atom that holds on a graph holds on its subgraphs. One that fails there fails on its supergraphs.

    `inputs` has a 0 or 1 for each variable in the atom's shape. Only a probability model can justify a lesson.
    """

    guess: Index
    inputs: str
    directed: list[Pair]
    bidirected: list[Pair]
    holds: bool


@dataclass(frozen=True)
class Quantifier:
    literal: int
    term: Term
    env: Environment
    witnessed: int  # the body, at free variables of its own


@dataclass(frozen=True)
class AtomGuess:
    literal: int
    shape: Shape
    inputs: list[int]


class SizeProblem(Translation):
    """For all graphs of the size, or only for the one that is `given`."""

    def __init__(self, statement: Statement, goal: Term, size: int, given: Edges | None = None) -> None:
        self.circuit, self.size = Circuit(), size
        self.constraints: list[Clause] = []
        self.guesses: list[Quantifier | AtomGuess] = []
        self._atoms: dict[Shape, int] = {}
        directed, bidirected = ([[OFF] * size for _ in range(size)] for _ in range(2))
        for u, v in combinations(range(size), 2):
            if given:
                directed[u][v], arc = constant([(u, v) in given.directed, (u, v) in given.bidirected])
            else:
                directed[u][v], arc = self._edge(u, v), self._edge(u, v) if statement.mixed else OFF
            bidirected[u][v] = bidirected[v][u] = arc
        numbering = next((term for term in statement.parameters.values() if term.sort == "order" and not given), None)
        parameters = {
            term: order_vector(range(size)) if term is numbering else self._unknown(term.sort)
            for term in statement.parameters.values()
        }
        super().__init__(self.circuit, World(directed, bidirected, parameters), self._guess_atom)
        self.root = self.truth(goal, {})
        self.constraints.append([self.root])

    def cnf(self) -> list[Clause]:
        return self.circuit.cnf(self.constraints)

    def _edge(self, u: int, v: int) -> int:
        return self.circuit.new_variable()

    def _unknown(self, sort: str) -> Vector:
        n = self.size
        if sort != "order":
            bits = tuple(self.circuit.new_variable() for _ in range(n))
            if sort == "vertex":
                self.constraints += [bits, *((-a, -b) for a, b in combinations(bits, 2))]
            return bits
        earlier = [OFF] * (n * n)
        for u, v in combinations(range(n), 2):
            earlier[u * n + v] = self.circuit.new_variable()
            earlier[v * n + u] = -earlier[u * n + v]
        for u, v, w in permutations(range(n), 3):
            if u < v and u < w:  # a tournament without 3-cycles is a total order
                self.constraints.append((-earlier[u * n + v], -earlier[v * n + w], -earlier[w * n + u]))
        return tuple(earlier)

    def exists(self, term: Term, env: Environment) -> int:
        literal = self.circuit.new_variable()
        witnessed = self.instance(term, env, self._unknown(term.bound[0].sort))
        self.constraints += [(-literal, witnessed), (literal, -witnessed)]
        self.guesses.append(Quantifier(literal, term, {v: env[v] for v in term.free}, witnessed))
        return literal

    def _guess_atom(self, shape: Shape) -> int:
        if shape not in self._atoms:
            self._atoms[shape] = literal = self.circuit.new_variable()
            self.guesses.append(AtomGuess(literal, shape, sorted({abs(bit) for bit in shape.literals()} - {ON})))
        return self._atoms[shape]

    def instantiate(self, instance: Instance) -> int:
        """Add the refinement, and return the literal of the body."""
        guess = self._guess(instance.guess)
        if not isinstance(guess, Quantifier):
            raise Rejected(f"guess {instance.guess} is not a quantifier")
        if guess.term.bound[0].sort == "set":
            value = constant([v in instance.value for v in range(self.size)])
        elif sorted(instance.value) == list(range(self.size)):
            value = order_vector(instance.value)
        else:
            raise Rejected(f"{instance.value} is not an order of {self.size} vertices")
        body = self.instance(guess.term, guess.env, value)
        self.constraints.append((-body, guess.literal))
        return body

    def learn(self, lesson: Lesson) -> tuple[Atom, Edges]:
        """Add the refinement, and return what it takes on trust: the atom, and the graph that it was judged on."""
        guess = self._guess(lesson.guess)
        edges = Edges(self.size, frozenset(lesson.directed), frozenset(lesson.bidirected))
        if not isinstance(guess, AtomGuess) or len(lesson.inputs) != len(guess.inputs):
            raise Rejected(f"guess {lesson.guess} is not an atom with {len(lesson.inputs)} inputs")
        if not all(u < v < self.size for u, v in edges.directed | edges.bidirected):
            raise Rejected("a lesson's graph is not numbered in a topological order")
        inputs = [v if bit == "1" else -v for v, bit in zip(guess.inputs, lesson.inputs, strict=True)]
        present, absent = self.edge_literals(edges)
        unless = [*absent, guess.literal] if lesson.holds else [-edge for edge in (*present, guess.literal)]
        self.constraints.append([*(-literal for literal in inputs), *unless])
        return ground(guess.shape, {ON, *inputs}.__contains__), edges

    def edge_literals(self, edges: Edges) -> tuple[Sequence[int], Sequence[int]]:
        """The literals of the edges that the graph has, and of those that it lacks."""
        present: list[int] = []
        absent: list[int] = []
        for matrix, chosen in ((self.world.directed, edges.directed), (self.world.bidirected, edges.bidirected)):
            for u, v in combinations(range(self.size), 2):
                (present if (u, v) in chosen else absent).append(matrix[u][v])
        return present, [literal for literal in absent if literal != OFF]

    def _guess(self, index: int) -> Quantifier | AtomGuess:
        if index >= len(self.guesses):
            raise Rejected(f"there is no guess {index}")
        return self.guesses[index]
