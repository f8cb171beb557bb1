"""A claim, or a definition with annotated parameters, in normal form."""

import ast
from collections import ChainMap
from dataclasses import dataclass
from typing import Any

from swigsat.common.budget import deep_recursion, effort
from swigsat.common.errors import Exhausted, OutOfTime
from swigsat.kernel.elaborate import Elaborator, Scope
from swigsat.kernel.primitives import PRIMITIVES
from swigsat.kernel.program import Program
from swigsat.kernel.syntax import GRAPH_TYPES, Definition, annotation, assumed, statements
from swigsat.kernel.terms import ATOMS, FALSE, Sort, Term, complement, meet, minus, operands, parameter, subterms
from swigsat.kernel.values import Graph, Order, Set

MAX_EFFORT = 120_000
_SORTS: dict[str | None, Sort] = {"Vertex": "vertex", "Set": "set", "Order": "order"}


@dataclass(frozen=True)
class Statement:
    """For a plain def, `assumptions` is its result and `conclusion` is false: its examples are the violations."""

    program: Program
    definition: Definition
    mixed: bool  # whether the graph may have ↔ edges
    parameters: dict[str, Term]
    assumptions: Term  # with them, that each Order parameter is topological
    conclusion: Term

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def text(self) -> str:
        """The definition, with the user's own that it uses."""
        return "\n\n".join(definition.text for definition in self.program.own_used_by(self.name))

    @property
    def sorts(self) -> dict[str, Sort]:
        return {name: term.sort for name, term in self.parameters.items()}

    @property
    def violation(self) -> Term:
        return minus(self.assumptions, self.conclusion)

    @property
    def cases(self) -> list[Term]:
        """The ways to violate the claim: one for each `assert`, and for each direction of an equivalence."""
        return [meet(self.assumptions, failure) for failure in operands(complement(self.conclusion), "or")]

    @property
    def has_atoms(self) -> bool:
        return any(term.op in ATOMS for term in subterms(self.assumptions, self.conclusion))


def normalize(program: Program, name: str) -> Statement:
    definition = program.own(name)
    try:
        with deep_recursion(), effort(MAX_EFFORT, f"its normal form takes more than {MAX_EFFORT:,} steps"):
            return _normalize(program, definition)
    except OutOfTime:
        raise
    except (Exhausted, RecursionError) as error:
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise definition.source.error(definition.node, f"{name!r} is past a limit: {reason}") from None


def _normalize(program: Program, definition: Definition) -> Statement:
    node, source = definition.node, definition.source
    for argument in node.args.args:
        if annotation(argument) not in (*GRAPH_TYPES, *_SORTS):
            raise source.error(argument, f"{argument.arg!r} needs a type: Dag, Admg, Vertex, Set or Order")
    graphs = [argument for argument in node.args.args if annotation(argument) in GRAPH_TYPES]
    if len(graphs) != 1:
        place = graphs[1] if graphs else node
        raise source.error(place, f"{node.name!r} needs exactly one graph parameter, of type Dag or Admg")
    mixed = annotation(graphs[0]) == "Admg"
    graph = Graph.of_claim(mixed)
    parameters = {a.arg: parameter(a.arg, _SORTS[annotation(a)]) for a in node.args.args if a not in graphs}
    values: dict[str, Any] = {
        name: Order(term) if term.sort == "order" else Set(term, is_vertex=term.sort == "vertex")
        for name, term in parameters.items()
    }
    assumptions = [graph.is_sorted_by(value) for value in values.values() if isinstance(value, Order)]
    conclusions = [] if definition.is_claim else [FALSE]
    elaborator = Elaborator(program, graph, PRIMITIVES, calls=[node])
    scope = Scope(definition, ChainMap({graphs[0].arg: graph, **values}))
    for statement in statements(node):
        if condition := statement.value if isinstance(statement, ast.Return) else assumed(statement):
            assumptions.append(elaborator.truth(condition, scope))
        elif isinstance(statement, ast.Assert):
            conclusions.append(elaborator.truth(statement.test, scope))
        else:
            elaborator.execute(statement, scope)
    return Statement(program, definition, mixed, parameters, meet(*assumptions), meet(*conclusions))
