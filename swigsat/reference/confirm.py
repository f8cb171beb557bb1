"""Judge an example of a claim with the reference alone."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import TYPE_CHECKING

from swigsat.common.counterfactuals import Implication
from swigsat.common.errors import Rejected
from swigsat.common.examples import Difference, Example, MixedGraph
from swigsat.common.formulas import Identity
from swigsat.common.points import HIDDEN_STATES, hidden_states, state_spaces
from swigsat.kernel.atoms import Atom
from swigsat.kernel.program import Program
from swigsat.kernel.sizes import Edges
from swigsat.kernel.syntax import GRAPH_TYPES, annotation
from swigsat.reference.graph import Graph
from swigsat.reference.implication import Diagram, Question
from swigsat.reference.interpreter import Interpreter, Judge, Outcome

if TYPE_CHECKING:
    from swigsat.reference.probability import Model

MAX_READINGS = 64


class Unshown(Rejected):
    """The example is a counterexample only if an atom holds, and no derivation of that was found."""


class RandomPoints:
    """Tests atoms on one graph at exact random models. NumPy is imported only if one is asked about."""

    def __init__(self, graph: MixedGraph, seed: int = 0) -> None:
        self.graph, self.seed = graph, seed
        self.holds = cache(self._holds)
        self.failing: list[Identity] = []
        self.dependent: list[tuple[Implication, dict[str, int]]] = []  # each with a state space in which it fails

    @cached_property
    def models(self) -> list["Model"]:
        from swigsat.reference.probability import Model, drawn_mechanisms, random_rows

        rows, vertices = random_rows(random.Random(self.seed)), self.graph.vertices
        spaces = (dict(zip(vertices, states, strict=True)) for states in state_spaces(len(vertices)))
        hidden = hidden_states(len(vertices))
        return [Model(self.graph, drawn_mechanisms(self.graph, states, hidden, rows)) for states in spaces]

    @cached_property
    def diagram(self) -> Diagram:
        return Diagram(self.graph)

    def _holds(self, atom: Atom) -> bool:
        return self._implied(atom) if isinstance(atom, Implication) else self._equal(atom)

    def _implied(self, atom: Implication) -> bool:
        """An open path is not taken for an answer here, so that a claim can put completeness to the test."""
        question, vertices = Question(self.diagram, atom.statement), self.graph.vertices
        if question.derivation(atom.model):
            return True
        for states in state_spaces(len(vertices)):
            space = dict.fromkeys(self.diagram.dag.hidden, HIDDEN_STATES) | dict(zip(vertices, states, strict=True))
            if question.failure(atom.model, space, self.seed % 2**64) is not None:
                self.dependent.append((atom, space))
                return False
        return True

    def _equal(self, identity: Identity) -> bool:
        from swigsat.reference.symbolic import derivable

        # A derivation covers every point, and is the quicker of the two. But it takes a kernel for an intervention.
        plain = not identity.has_kernel
        if (plain and derivable(self.graph, identity)) or not any(model.difference(identity) for model in self.models):
            return True
        self.failing.append(identity)
        return False


def with_digits(edges: Edges) -> MixedGraph:
    """A numbered graph with the names that atoms give its vertices."""
    directed, bidirected = ([(str(u), str(v)) for u, v in sorted(pairs)] for pairs in edges[1:])
    return MixedGraph(list(map(str, range(edges.size))), directed, bidirected)


def well_formed(program: Program, name: str, example: Example) -> Graph:
    """The example's graph, once it is known to be acyclic and the bindings to have their parameters' types."""
    given, graph = example.graph, Graph.checked(example.graph)
    if not given.vertices:
        raise Rejected("the graph has no vertex")
    types = {parameter.arg: annotation(parameter) for parameter in program.own(name).node.args.args}
    if "Dag" in types.values() and given.bidirected:
        raise Rejected("the claim is about DAGs, but the graph has a bidirected edge")
    if example.bindings.keys() != {parameter for parameter, kind in types.items() if kind not in GRAPH_TYPES}:
        raise Rejected("the bindings are not for the claim's parameters")
    for parameter, members in example.bindings.items():
        valid = Counter(members) <= Counter(given.vertices) and (types[parameter] != "Vertex" or len(members) == 1)
        if valid and types[parameter] == "Order":
            valid = len(members) == len(given.vertices) and all(
                members.index(u) < members.index(v) for u, v in given.directed
            )
        if not valid:
            raise Rejected(f"the value of {parameter} is not of type {types[parameter]} in this graph")
    return graph


def outcome(program: Program, name: str, example: Example, judge: Judge | None = None) -> Outcome:
    """What the claim says of the example. By default, identities are tested at random points."""
    graph = well_formed(program, name, example)
    return Interpreter(program, graph, judge or RandomPoints(example.graph).holds).evaluate(name, example.bindings)


def confirm(program: Program, name: str, example: Example) -> tuple[Outcome, list[Difference]]:
    """Show that the example refutes the claim, or raise `Rejected`. Also returns the identities that its model breaks.

    An identity is false if it fails in the example's model, and true if it has a derivation. The claim must fail
    whether any other identity is true or false. An independence is judged likewise, by the example's `dependences`.
    """
    well_formed(program, name, example)
    differences: list[Difference] = []
    diagram, used = Diagram(example.graph), set[int]()

    @cache
    def model() -> "Model | None":
        from swigsat.reference.probability import Model

        return None if example.model is None else Model(example.graph, example.model)

    def implied(atom: Implication) -> bool | None:
        question = Question(diagram, atom.statement)
        for number, dependence in enumerate(example.dependences):
            if dependence.statement == str(atom.statement):
                with suppress(Rejected):  # it may be meant for the other model
                    question.confirm_dependence(atom.model, dependence)
                    used.add(number)
                    return False
        return True if question.derivation(atom.model) else None

    @cache
    def shown(identity: Atom) -> bool | None:
        if isinstance(identity, Implication):
            return implied(identity)
        from swigsat.reference.symbolic import derivable

        if (exact := model()) and (difference := exact.difference(identity)):
            differences.append(difference)
            return False
        return derivable(example.graph, identity) or None

    def readings(assumed: dict[Atom, bool]) -> Iterator[tuple[Outcome, dict[Atom, bool]]]:
        reading = dict(assumed)

        def judge(identity: Atom) -> bool:
            known = shown(identity)
            return reading.setdefault(identity, True) if known is None else known

        yield outcome(program, name, example, judge), reading
        guessed = list(reading)[len(assumed) :]
        for position, identity in enumerate(guessed):
            yield from readings({**assumed, **dict.fromkeys(guessed[:position], True), identity: False})

    found = []
    for result, reading in readings({}):
        found.append(result)
        if not found[0].violated:
            raise Rejected(
                "the claim is not false of its counterexample"
                if result.assumed
                else "the counterexample does not meet the assumptions"
            )
        if not result.violated or len(found) > MAX_READINGS:
            raise Unshown(f"it needs {list(reading)[-1]} to hold, which was not shown for all state spaces")
    if example.model is not None and not differences:
        raise Rejected("no identity fails in the counterexample's model")
    if len(used) < len(example.dependences):
        raise Rejected("one of the counterexample's populations breaks none of the claim's independences")
    return found[0], differences
