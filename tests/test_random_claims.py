"""Seeded random claims, decided in more than one way. Set SWIGSAT_SEEDS for a longer hunt."""

import os
import random

import pytest
from random_claims import evaluated_by_kernel, random_bindings, random_claim, statement_of
from small_graphs import random_graph

from swigsat.claims.witness import named
from swigsat.common.budget import deep_recursion
from swigsat.engines.bounded import Search
from swigsat.engines.induction import Prover
from swigsat.engines.solvers import PySat
from swigsat.kernel.sizes import SizeProblem
from swigsat.reference.confirm import outcome
from swigsat.reference.graph import Graph
from swigsat.reference.interpreter import Interpreter

SEEDS = range(*map(int, os.environ.get("SWIGSAT_SEEDS", "0 4").split()))


@pytest.fixture(autouse=True)
def room():
    with deep_recursion():
        yield


@pytest.mark.parametrize("seed", SEEDS)
def test_the_normal_form_means_what_the_text_does(seed):
    rng = random.Random(seed)
    for _ in range(100):
        text = random_claim(rng, exotic=0.45, depth=rng.randint(2, 4))
        statement = statement_of(text)
        for _ in range(8):
            graph = random_graph(rng, rng.randint(1, 4), 0.5, 0.35 * statement.mixed)
            bindings = random_bindings(rng, graph, statement)
            expected = Interpreter(statement.program, Graph.of(graph), None).evaluate("c", bindings)
            found = [
                evaluated_by_kernel(statement, goal, graph, bindings)
                for goal in (statement.assumptions, statement.violation)
            ]
            assert found == [expected.assumed, expected.violated], (text, graph, bindings)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_induction_proves_has_no_counterexample(seed):
    """Induction runs first and alone, so that it meets false claims too."""
    rng, proved, refuted = random.Random(seed), 0, 0
    for _ in range(60):
        text = random_claim(rng, exotic=rng.choice([0, 0.3]))
        statement = statement_of(text)
        has_proof = Prover(statement.cases).attempt(0.4, 60) is not None
        solution = next(filter(None, (Search(statement, statement.violation, n).find() for n in range(1, 5))), None)
        assert not (has_proof and solution), text
        assert not solution or outcome(statement.program, "c", named(statement, solution)).violated, text
        proved, refuted = proved + has_proof, refuted + bool(solution)
    assert proved >= 5 and refuted >= 15


@pytest.mark.parametrize("seed", SEEDS)
def test_the_solvers_and_the_encodings_agree(seed):
    rng = random.Random(seed)
    for _ in range(25):
        text = random_claim(rng, exotic=0.3)
        statement = statement_of(text)
        for n in (2, 3):
            answers = [
                Search(statement, statement.violation, n, solver).find() is not None for solver in ("cadical", "z3")
            ]
            plain = SizeProblem(statement, statement.violation, n)
            if not plain.guesses:
                solver = PySat(plain.circuit)
                solver.add(plain.constraints)
                answers.append(solver.solve())
            assert len(set(answers)) == 1, (text, n)
