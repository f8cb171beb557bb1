"""The question whether some ordering and covariates meet a sequential criterion, and its orderings as clauses."""

from collections.abc import Iterable, Sequence, Set
from hashlib import blake2b
from itertools import pairwise, permutations, product

import msgspec
import networkx as nx

from swigsat.common.budget import check_time
from swigsat.common.errors import Exhausted, InputError
from swigsat.common.examples import MixedGraph
from swigsat.common.formulas import Formula, quoted
from swigsat.common.records import Record
from swigsat.kernel.circuit import OFF, ON, Circuit, Clause
from swigsat.reference.fixing import identified
from swigsat.reference.g_methods import Step, g_formula, steps
from swigsat.reference.graph import Graph
from swigsat.reference.primitives import fixed
from swigsat.reference.regimes import regime_steps, under_rules
from swigsat.reference.relatives import an
from swigsat.reference.separation import Path, open_path
from swigsat.reference.surgery import project, swig

MAX_VERTICES = 5_000
MAX_EDGES = 100_000
MAX_CLAUSES = 2_000_000
_LONGEST_GRAPH_TEXT = 160


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


class Rule(Record):
    """What a regime reads to assign one treatment: measured variables, and the values assigned to treatments."""

    natural: list[str]
    assigned: list[str]

    @property
    def inputs(self) -> list[str]:
        return [*self.natural, *(f"{b}+" for b in self.assigned)]

    def __str__(self) -> str:
        return ", ".join([*map(quoted, self.natural), *(f"{quoted(b)}+" for b in self.assigned)]) or "nothing"


class Question(Record, omit_defaults=True):
    """Without `rules` the criterion is `g_criterion`, and with them `regime_criterion`."""

    graph: MixedGraph
    latent: list[str]
    treatments: list[str]
    outcomes: list[str]
    rules: dict[str, Rule] | None = None
    time_order: tuple[str, ...] = ()  # vertices that must keep this order
    sequence: list[str] | None = None  # the one ordering to check: treatments, covariates and outcomes

    def __str__(self) -> str:
        subject = "some ordering" if self.sequence is None else f"the ordering {_listed(self.sequence)}"
        keeping = f" that keeps to {_listed(self.time_order)}" if self.time_order else ""
        criterion = "g_criterion" if self.rules is None else "regime_criterion"
        effect = f"{_listed(self.treatments)} on {_listed(self.outcomes)}"
        if self.rules:
            effect += f" ({'; '.join(f'{quoted(a)}+ reads {rule}' for a, rule in self.rules.items())})"
        graph = str(self.graph) + (f" with {_listed(self.latent)} latent" if self.latent else "")
        if len(graph) > _LONGEST_GRAPH_TEXT:
            digest = blake2b(msgspec.json.encode([self.graph, self.latent]), digest_size=8).hexdigest()
            graph = f"a graph of {len(self.graph.vertices)} vertices ({digest})"
        return f"{subject}{keeping} meets {criterion} for {effect} in {graph}"


class Obstacle(Record):
    """No past that holds all of `holding` and none of `lacking` separates the treatment from the targets."""

    treatment: str
    holding: list[str]
    lacking: list[str]


class Problem:
    """A question that is known to be well formed, with what follows from it."""

    def __init__(self, question: Question) -> None:
        given = question.graph
        if len(given.vertices) > MAX_VERTICES or len(given.directed) + len(given.bidirected) > MAX_EDGES:
            raise Exhausted(f"the graph is past the limit of {MAX_VERTICES:,} vertices and {MAX_EDGES:,} edges")
        self.question, self.graph = question, Graph.of(given)
        self.A, self.Y, self.latent = map(frozenset, (question.treatments, question.outcomes, question.latent))
        self.rules = question.rules or {}
        self.inputs = frozenset(v for rule in self.rules.values() for v in rule.natural)
        self.required = self.A | self.Y | self.inputs  # in every formula
        self._check_names()
        self.static = swig(self.graph, self.A)
        reads = {a: {*rule.natural, *fixed(set(rule.assigned))} for a, rule in self.rules.items()}
        self.dynamic = under_rules(self.graph, reads) if reads else self.static
        # Every other ancestor of Y that a formula may use leads to one of these, so they decide the criterion.
        self.targets = self.Y | (self.inputs & an(self.dynamic, self.Y))
        self.precedence: nx.DiGraph[str] = nx.DiGraph()
        self.precedence.add_nodes_from(question.graph.vertices)
        self.precedence.add_edges_from(question.graph.directed)
        _refuse_cycle(self.precedence, "the graph has a cycle")
        for a, rule in self.rules.items():
            self.precedence.add_edges_from((v, a) for v in rule.natural if v != a)
            self.precedence.add_edges_from((b, a) for b in rule.assigned)
        _refuse_cycle(self.precedence, "a rule reads a value that is not known until its treatment is assigned")
        self.precedence.add_edges_from(pairwise(question.time_order))
        _refuse_cycle(self.precedence, "the time order puts an effect before its cause")

    def _check_names(self) -> None:
        question, vertices = self.question, self.graph.vertices
        edges = question.graph.directed + question.graph.bidirected
        named = {*self.required, *self.latent, *question.time_order, *(end for edge in edges for end in edge)}
        if not named <= vertices or len(vertices) < len(question.graph.vertices):
            raise InputError("the question repeats a vertex, or names one that the graph lacks")
        if not (self.A and self.Y and self.A.isdisjoint(self.Y)):
            raise InputError("the question needs treatments and outcomes, with no vertex among both")
        if len(self.A) + len(self.Y) < len(question.treatments) + len(question.outcomes):
            raise InputError("the question repeats a treatment or an outcome")
        assigned = {b for rule in self.rules.values() for b in rule.assigned}
        if question.rules is not None and (self.rules.keys() != self.A or not assigned <= self.A):
            raise InputError("each treatment has one rule, and nothing else has a rule or an assigned value")
        if hidden := self.required & self.latent:
            raise InputError(f"{min(hidden)} is marked latent, but the formula would need it")

    def whole_order(self, sequence: Sequence[str]) -> tuple[str, ...]:
        """An order of every vertex that extends the sequence, which must be one that a formula can use."""
        if len(set(sequence) & self.graph.vertices) < len(sequence):
            raise InputError("the ordering repeats a vertex, or names one that the graph lacks")
        if missing := self.required.difference(sequence):
            raise InputError(f"the ordering leaves out {', '.join(sorted(missing))}")
        if hidden := self.latent.intersection(sequence):
            raise InputError(f"the ordering holds {min(hidden)}, which is marked latent")
        extended = self.precedence.copy()
        extended.add_edges_from(pairwise(sequence))
        _refuse_cycle(extended, "the ordering puts an effect before its cause")
        return self.sorted(extended)

    def sorted(self, precedence: "nx.DiGraph[str]") -> tuple[str, ...]:
        """Where there is a choice: covariates, then treatments, then outcomes, each as the user listed them."""
        question = self.question
        rank = {
            v: place for place, v in enumerate([*question.graph.vertices, *question.treatments, *question.outcomes])
        }
        return tuple(nx.lexicographical_topological_sort(precedence, key=rank.__getitem__))

    def steps(self, sequence: Sequence[str]) -> list[Step]:
        order, measured = tuple(sequence), frozenset(sequence)
        if self.question.rules is None:
            return list(steps(self.static, order, self.A, measured, self.Y))
        return list(regime_steps(self.dynamic, order, self.A, measured - self.A - self.Y, self.Y))

    def meets_criterion(self, sequence: Sequence[str]) -> bool:
        return not any(step.path for step in self.steps(sequence))

    def g_formula(self, sequence: Sequence[str]) -> Formula:
        return g_formula(self.graph, tuple(sequence), self.A, set(sequence) - self.A - self.Y, self.Y)

    def is_identified(self) -> bool:
        """By any formula at all, for treatments that are set to constants."""
        return identified(project(self.graph, self.latent), self.A, self.Y)

    def unblockable(self, a: str, holding: Set[str], lacking: Set[str]) -> Path | None:
        """An obstacle's open path. If any such past separates, so does the one with every ancestor that it may hold."""
        ancestors = an(self.static, {a, *holding, *self.targets}) & self.graph.vertices
        return open_path(self.static, {a}, self.targets - {a}, ancestors - lacking - self.latent - {a})


def _refuse_cycle(precedence: "nx.DiGraph[str]", cause: str) -> None:
    if not nx.is_directed_acyclic_graph(precedence):
        cycle = [edge[0] for edge in nx.find_cycle(precedence)]
        raise InputError(f"{cause}, so it would need {' before '.join([*cycle, cycle[0]])}")


class Orderings:
    """Clauses whose solutions are the ways to choose covariates `among` some vertices, and to place them.

    A criterion sees only what comes before each treatment, so there is a variable for each vertex and treatment.
    """

    def __init__(self, problem: Problem, among: Iterable[str]) -> None:
        precedence, self.treatments = problem.precedence, problem.question.treatments
        named = problem.required.union(among)
        placed, chosen = named.union(*nx.bfs_layers(precedence.reverse(copy=False), named)), named - problem.latent
        edges = [(u, v) for u, v in precedence.edges if v in placed]
        if (len(placed) * len(self.treatments) + len(edges)) * len(self.treatments) > MAX_CLAUSES:
            raise Exhausted(f"ordering these treatments and vertices is past the limit of {MAX_CLAUSES:,} clauses")
        self.circuit = circuit = Circuit()
        self.vertices = [v for v in precedence if v in placed]
        self.used = {
            v: ON if v in problem.required else circuit.new_variable() if v in chosen else OFF for v in self.vertices
        }
        self.ahead: dict[tuple[str, str], int] = {}  # whether the vertex comes before the treatment
        for a in self.treatments:
            known = dict.fromkeys(nx.ancestors(precedence, a), ON) | dict.fromkeys(
                [a, *nx.descendants(precedence, a)], OFF
            )
            for v in self.vertices:
                self.ahead[v, a] = known.get(v) or -self.ahead.get((a, v), 0) or circuit.new_variable()
        self.clauses: list[Clause] = []
        for (u, v), a in product(edges, self.treatments):
            self.require(-self.ahead[v, a], self.ahead[u, a])
        for a, b in permutations(self.treatments, 2):
            check_time()
            for v in self.vertices:
                self.require(-self.ahead[v, a], -self.ahead[a, b], self.ahead[v, b])

    def require(self, *literals: int) -> None:
        if ON not in literals:
            self.clauses.append([literal for literal in literals if literal != OFF] or [OFF])

    def in_past(self, v: str, a: str) -> int:
        return self.circuit.all([self.used[v], self.ahead[v, a]])

    def avoiding(self, obstacle: Obstacle) -> Clause:
        a = obstacle.treatment
        return [*(-self.in_past(v, a) for v in obstacle.holding), *(self.in_past(v, a) for v in obstacle.lacking)]
