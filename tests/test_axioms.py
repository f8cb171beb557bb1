"""Each axiom of induction is true in small graphs, applied to any terms that it accepts."""

import random

import pytest
from random_claims import random_bindings, random_claim, statement_of, world_of
from small_graphs import random_graph

from swigsat.common.budget import deep_recursion
from swigsat.common.errors import Rejected
from swigsat.kernel.circuit import ON, Circuit
from swigsat.kernel.theory import RULES, Theory
from swigsat.kernel.translate import Translation, constant


class WithWitnesses(Translation):
    """Chooses each witness as the axioms say that it can be chosen."""

    def _compute(self, term, env):
        if term.op == "pick":
            members = [v for v, bit in enumerate(self.vector(term.args[0], env)) if bit == ON] or [0]
            return constant([v == members[-(term.label[1] == "last")] for v in range(self.size)])
        if term.op == "chosen":
            values = list(self.candidates(term.args[0], env))
            return max(values, key=lambda value: self.instance(term.args[0], env, value))
        return super()._compute(term, env)


@pytest.mark.parametrize("seed", range(3))
def test_every_instance_holds(seed):
    rng, used = random.Random(seed), set()
    with deep_recursion():
        for _ in range(80):
            statement = statement_of(random_claim(rng, exotic=0.6))
            theory = Theory(statement.violation)
            for name in rng.sample(sorted(RULES), len(RULES)):
                by_kind = {}
                for digest, term in theory.terms.items():
                    by_kind.setdefault(term.op, []).append(digest)
                for _ in range(300):
                    terms = [rng.choice(kind) for kind in rng.choices(list(by_kind.values()), k=rng.randint(1, 2))]
                    try:
                        theory.assume((name, terms))
                    except Rejected:
                        continue
                    used.add(name)
                    break
            for _ in range(4):
                graph = random_graph(rng, rng.randint(1, 4), 0.5, 0.35 * statement.mixed)
                world = world_of(statement, graph, random_bindings(rng, graph, statement))
                values = WithWitnesses(Circuit(), world, None)
                for axiom, fact in zip(theory.axioms, theory.facts[1:], strict=True):
                    assert set(values.vector(fact, {})) == {ON}, (statement.text, axiom)
                for fixed, equation in theory.equations.items():
                    assert values.vector(fixed, {}) == values.vector(equation, {}), statement.text
    assert used == set(RULES)
