"""The definition that a function is held to, and the inputs of each size with the answers that it wants."""

import ast
import random
from collections import ChainMap
from collections.abc import Sequence
from itertools import islice
from typing import Any

from swigsat.claims.functions import program_of
from swigsat.common.budget import deep_recursion
from swigsat.common.errors import Exhausted, InputError, nearest
from swigsat.common.examples import Example
from swigsat.common.files import PathLike
from swigsat.enumeration.comparison import Criterion
from swigsat.enumeration.job import Job, Settings
from swigsat.enumeration.listing import Listing
from swigsat.enumeration.space import Case, Space, all_permutations, copies
from swigsat.kernel.program import Program, library, standard_names
from swigsat.kernel.statement import Statement, normalize
from swigsat.kernel.syntax import GRAPH_TYPES, Definition, Source, annotation
from swigsat.kernel.terms import Term, complement, meet
from swigsat.reference.confirm import RandomPoints
from swigsat.reference.graph import Graph
from swigsat.reference.interpreter import Interpreter

Answer = bool | frozenset[str]
_GRAPHS = ("Graph", *GRAPH_TYPES)
_WRAPPER = "_audited_call"


def _located(criterion: Criterion, file: PathLike | None) -> tuple[Program, Definition]:
    """A name is looked up in the file, and then among the standard ones."""
    if callable(criterion) and criterion.__module__ != "swigsat.logic":
        program = program_of(criterion)
        return program, program.own(criterion.__name__)
    name = criterion.__name__ if callable(criterion) else criterion
    program = Program.parse(Source("", "<audit>")) if file is None or callable(criterion) else Program.read(file)
    known = [*program.definitions, *standard_names()]
    if name not in known:
        place = "no standard definition" if file is None else f"{file}: neither it nor a standard definition"
        raise InputError(f"{place} is named {name!r}{nearest(name, known)}")
    return program, program.definitions.get(name) or library()[name]


def _kinds(definition: Definition) -> list[str]:
    kinds = ["Graph" if annotation(a) in _GRAPHS else str(annotation(a)) for a in definition.node.args.args]
    if definition.is_claim or kinds.count("Graph") != 1 or not {*kinds} <= {"Graph", "Vertex", "Set", "Order"}:
        raise InputError(
            f"{definition.name!r} cannot be used in an audit: that takes a def, not a claim, whose parameters are "
            "one graph and others of type Vertex, Set or Order"
        )
    return kinds


class Target:
    def __init__(self, against: Criterion, assuming: Criterion | None, file: PathLike | None, dags: bool) -> None:
        self.program, definition = _located(against, file)
        self.name, self.kinds = definition.name, _kinds(definition)
        self.parameters = [argument.arg for argument in definition.node.args.args]
        result = ast.unparse(definition.node.returns) if definition.node.returns else "bool"
        if result not in ("bool", "Set"):
            raise InputError(f"{self.name!r} gives a {result}, but an audit compares truth values or sets")
        condition = None if assuming is None else _located(assuming, file)
        written = [annotation(a) for d in (definition, *(condition or ())[1:]) for a in d.node.args.args]
        self.mixed, self.gives_set = not dags and "Dag" not in written, result == "Set"

        arguments = ", ".join(self.parameters)
        sets = [name for name, kind in zip(self.parameters, self.kinds, strict=True) if kind in ("Vertex", "Set")]
        self.statement = self._wrapped(self.program, "True" if self.gives_set else f"{self.name}({arguments})")
        if condition:
            if _kinds(condition[1]) != self.kinds:
                raise InputError(f"{condition[1].name!r} must take what {self.name!r} does: {', '.join(self.kinds)}")
            self.scope, allowed = f" that meet {condition[1].name}", (condition[0], f"{condition[1].name}({arguments})")
        elif definition.topic and len(sets) > 1:  # the standard criteria are meant for disjoint sets
            self.scope = f" with {', '.join(sets)} disjoint"
            allowed = Program.parse(Source("", "<audit>")), f"disjoint({', '.join(sets)})"
        else:
            self.scope, allowed = "", (self.program, "True")
        self.allowed = self._wrapped(*allowed)
        self.tested = self.statement.has_atoms or self.allowed.has_atoms

    def _wrapped(self, program: Program, expression: str) -> Statement:
        """The expression as a definition over the audit's kind of graph."""
        types = ({"Graph": "Admg" if self.mixed else "Dag"}.get(kind, kind) for kind in self.kinds)
        signature = ", ".join(map("{}: {}".format, self.parameters, types))
        text = f"{program.source.text}\ndef {_WRAPPER}({signature}):\n    return {expression}\n"
        return normalize(Program.parse(Source(text, program.source.name, program.source.origins)), _WRAPPER)

    def reference_answer(self, example: Example) -> Answer:
        graph = Graph.of(example.graph)
        arguments: list[Any] = [
            graph if kind == "Graph" else (tuple if kind == "Order" else frozenset)(example.bindings[name])
            for name, kind in zip(self.parameters, self.kinds, strict=True)
        ]
        with deep_recursion():
            interpreter = Interpreter(self.program, graph, RandomPoints(example.graph).holds)
            value = interpreter.function(self.name, ChainMap())(*arguments)
        return frozenset(map(str, value)) if self.gives_set else bool(value)

    def inputs(self, size: int, labelled: bool, limit: int) -> tuple[Space, Sequence[tuple[Case, bool]]]:
        """The simplest first, each with whether the definition is true of it."""
        allowed, holds = self.allowed.violation, self.statement.violation

        def cases(goal: Term, room: int) -> list[Case]:
            listing = Listing(Job(self.statement, size, not labelled, goal), "all", Settings())
            found = list(islice(listing.cases(), room + 1))
            if len(found) > room:
                raise Exhausted(f"the inputs with {size} vertices are past the limit of {limit:,}")
            return found

        space = Space(size, self.mixed, self.statement.sorts)
        inputs = [(case, True) for case in cases(meet(allowed, holds), limit)]
        inputs += [(case, False) for case in cases(meet(allowed, complement(holds)), limit - len(inputs))]
        inputs.sort(key=lambda entry: space.cost(entry[0]))
        if not labelled:  # a function must not get away with assuming that the names are in a topological order
            rng, renaming = random.Random(size), space.renaming(all_permutations(size))
            inputs = [(next(copies(case, renaming[None, rng.randrange(len(renaming))])), true) for case, true in inputs]
        return space, inputs
