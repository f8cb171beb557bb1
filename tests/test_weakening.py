"""Near misses: each true claim in proofs/, with one assumption dropped."""

import ast
import random
from pathlib import Path

import pytest
from random_claims import random_bindings, statement_of
from small_graphs import isomorphism_classes

from swigsat.claims.witness import named
from swigsat.engines.bounded import Search
from swigsat.engines.induction import Prover
from swigsat.kernel.program import Program
from swigsat.kernel.syntax import assumed
from swigsat.reference.confirm import outcome
from swigsat.reference.graph import Graph
from swigsat.reference.interpreter import Interpreter

PROOFS = Path(__file__).parent.parent / "proofs"
TOPICS = ["separation", "adjustment", "fixing", "g_formula", "further", "sequential", "swigs"]
TRUE_CLAIMS = [
    pytest.param(program, name, id=name)
    for program in (Program.read(PROOFS / f"{topic}.py") for topic in TOPICS)
    for name in program.claims
    if "Expected: proved" in program.own(name).doc and "assume(" in program.own(name).text
]


def weakened(program, name):
    helpers = "".join(helper.text for helper in program.own_used_by(name) if helper.name != name)
    node = ast.parse(program.own(name).text).body[0]
    for line in node.body:
        if condition := assumed(line):
            parts = condition.values if isinstance(getattr(condition, "op", None), ast.And) else [condition]
            for dropped in parts:
                line.value.args = [ast.BoolOp(ast.And(), [ast.Constant(True)] + [p for p in parts if p is not dropped])]
                yield helpers + ast.unparse(node)
            line.value.args = [condition]


@pytest.mark.parametrize(("program", "name"), TRUE_CLAIMS)
def test_a_weakened_claim_is_refuted_or_stays_true(program, name):
    rng = random.Random(name)
    for text in weakened(program, name):
        statement = statement_of(text, name)
        solution = next(filter(None, (Search(statement, statement.violation, n).find() for n in range(1, 5))), None)
        if solution:
            assert outcome(statement.program, name, named(statement, solution)).violated, text
            assert Prover(statement.cases).attempt(0.5, 60) is None, text
            continue
        for graph in [
            g for n in range(1, 4 if statement.mixed else 5) for g in isomorphism_classes(n, statement.mixed)
        ]:
            interpreter = Interpreter(statement.program, Graph.of(graph), None)
            for _ in range(10):
                assert not interpreter.evaluate(name, random_bindings(rng, graph, statement)).violated, text
