"""Boolean circuits of shared AND gates, and their clauses. A literal is a signed number, as in DIMACS."""

from collections.abc import Iterable, Sequence

from swigsat.common.budget import spend
from swigsat.common.errors import Exhausted

ON, OFF = 1, -1
MAX_GATES = 1_000_000
Clause = Sequence[int]


class Circuit:
    def __init__(self) -> None:
        self.size = ON
        self.gates: dict[int, tuple[int, ...]] = {ON: ()}  # each after its inputs
        self._shared: dict[tuple[int, ...], int] = {}

    def new_variable(self) -> int:
        self.size += 1
        if not self.size & 1023:
            spend(512)
            if self.size > MAX_GATES:
                raise Exhausted(f"the circuit is past the limit of {MAX_GATES:,} gates")
        return self.size

    def all(self, literals: Iterable[int]) -> int:
        inputs = set(literals)
        if OFF in inputs:
            return OFF
        inputs.discard(ON)
        if len(inputs) < 2:
            return inputs.pop() if inputs else ON
        key = tuple(sorted(inputs))
        gate = self._shared.get(key)
        if gate is None:
            if any(-literal in inputs for literal in key):
                return OFF
            gate = self._shared[key] = self.new_variable()
            self.gates[gate] = key
        return gate

    def any(self, literals: Iterable[int]) -> int:
        return -self.all([-literal for literal in literals])

    def cone(self, literals: Iterable[int], known: set[int]) -> list[int]:
        """The variables that the literals depend on, inputs first, except the `known` ones, which then gain them."""
        found = []
        stack = list(literals)
        while stack:
            variable = abs(stack.pop())
            if variable not in known:
                known.add(variable)
                found.append(variable)
                stack += self.gates.get(variable, ())
        return sorted(found)

    def definitions(self, variables: Iterable[int]) -> list[Clause]:
        """Tseitin's clauses for those that are gates."""
        clauses: list[Clause] = []
        for gate in variables:
            inputs = self.gates.get(gate)
            if inputs is not None:
                clauses += [(-gate, literal) for literal in inputs]
                clauses.append((gate, *[-literal for literal in inputs]))
        return clauses

    def cnf(self, constraints: Sequence[Clause]) -> list[Clause]:
        """The constraints, after the definitions of the gates that they use."""
        used = self.cone((literal for clause in constraints for literal in clause), set())
        return [*self.definitions(used), *constraints]
