"""The rule of induction, which proves that no graph of any size satisfies a theory.

A vertex's *type* says which of the theory's sets it is in. The clauses here describe the types of a few vertices,
the *points*: any vertex HERE, a neighbour THERE, and each vertex that the theory names.

A *step* is a term pa(S), ch(S), sib(S) or some(S). A vertex is in one only if it has a witness in S. Following
witnesses, and unfolding least fixed points, ends after finitely many moves. A *lemma* is a clause on the types of
the members of a step. To prove some lemmas together, show that each holds HERE if all held along the way to the
witness THERE. That is one propositional obligation. The proof is done when the facts and lemmas leave no type.
"""

from collections.abc import Callable, Sequence
from itertools import combinations

from swigsat.common.budget import spend
from swigsat.common.errors import Rejected
from swigsat.kernel.circuit import OFF, ON, Circuit, Clause
from swigsat.kernel.terms import CONVERSE, Term
from swigsat.kernel.theory import Theory, is_step, named_member

HERE, THERE = "here", "there"
Point = str | Term

# The step's digest, and literals: "+d" or "-d" says that the member is, or is not, in the set with digest d,
# and "+d@v" or "-d@v" says so of the named vertex with digest v.
Lemma = tuple[str, list[str]]


class Induction:
    def __init__(self, theory: Theory) -> None:
        self.theory, self.circuit = theory, Circuit()
        terms = [term for term in theory.terms.values() if term.sort != "order"]
        self.bits = [term for term in terms if term.op not in ("or", "and", "not") and not named_member(term)]
        self.steps = [term for term in terms if is_step(term)]
        self.named = [term for term in terms if term.sort == "vertex"]
        self.points: list[Point] = [HERE, THERE, *self.named]
        self._literals: dict[tuple[Term, Point | None], int] = {}
        self.known: list[Clause] = [clause for point in self.points for clause in self._facts(point)]
        self.known += self._uniqueness()
        self.edges = {direction: self._edge(direction) for direction in CONVERSE}

    def literal(self, term: Term, point: Point) -> int:
        """That the point is in the set."""
        key = (term, None if term.is_truth else point)
        if key not in self._literals:
            if term.op in ("or", "and", "not"):
                self._literals[key] = self._connect(term, [self.literal(part, point) for part in term.args])
            elif vertex := named_member(term):
                self._literals[key] = self.literal(term.args[0], vertex)
            else:
                self._literals[key] = ON if term is point else self.circuit.new_variable()
        return self._literals[key]

    def _connect(self, term: Term, parts: list[int]) -> int:
        return (
            -parts[0] if term.op == "not" else self.circuit.any(parts) if term.op == "or" else self.circuit.all(parts)
        )

    def derivation(self, root: Term, point: Point, reached: Callable[[Term], int]) -> int:
        """That the point is in the set for a reason that is not circular, if `reached` tells which steps it is in."""
        memo: dict[tuple[Term, frozenset[Term]], int] = {}

        def derive(term: Term, unfolding: frozenset[Term]) -> int:
            if term.is_truth or term.op not in ("or", "and", "least", *CONVERSE):
                return self.literal(term, point)
            if term.op in CONVERSE:
                return reached(term)
            if term in unfolding:
                return OFF
            if (term, unfolding) not in memo:
                spend()
                if term.op == "least":
                    memo[term, unfolding] = derive(self.theory.equations[term], unfolding | {term})
                else:
                    memo[term, unfolding] = self._connect(term, [derive(part, unfolding) for part in term.args])
            return memo[term, unfolding]

        return derive(root, frozenset())

    def _facts(self, point: Point) -> list[Clause]:
        clauses: list[Clause] = [[self.literal(fact, point)] for fact in self.theory.facts]
        for fixed, equation in self.theory.equations.items():
            left, right = self.literal(fixed, point), self.literal(equation, point)
            reason = self.derivation(fixed, point, lambda step: self.literal(step, point))
            clauses += [(-left, right), (left, -right), (-left, reason)]
        for step in self.steps:
            if step.op == "some":
                clauses.append((-self.literal(step.args[0], point), self.literal(step, point)))
        return clauses

    def _uniqueness(self) -> list[Clause]:
        """A point that is a named vertex has that vertex's type."""
        clauses: list[Clause] = []
        for point, vertex in combinations(self.points, 2):
            if isinstance(vertex, Term):
                same = self.literal(vertex, point)
                spend(len(self.bits))
                if isinstance(point, Term):
                    clauses.append((same, -self.literal(point, vertex)))
                for bit in self.bits:
                    if not bit.is_truth:
                        mine, its = self.literal(bit, point), self.literal(bit, vertex)
                        clauses += [(-same, -mine, its), (-same, mine, -its)]
        return clauses

    def _edge(self, direction: str) -> int:
        """What holds of two types if THERE can witness a step of this direction HERE."""
        if direction == "some":
            return ON
        broken = [(self.literal(vertex, HERE), self.literal(vertex, THERE)) for vertex in self.named]
        for step in self.steps:
            if step.op == direction:
                broken.append((self.literal(step.args[0], THERE), -self.literal(step, HERE)))
            if step.op == CONVERSE[direction]:
                broken.append((self.literal(step.args[0], HERE), -self.literal(step, THERE)))
        return -self.circuit.any([self.circuit.all(pair) for pair in broken])

    def arrival(self, step: Term, reached: Callable[[Term], int]) -> int:
        """That THERE is a witness for the step HERE."""
        return self.circuit.all([self.edges[step.op], self.derivation(step.args[0], THERE, reached)])

    def clause(self, lemma: Lemma, point: Point) -> list[int]:
        literals = []
        for text in lemma[1]:
            digest, _, name = text[1:].partition("@")
            term, vertex = self.theory.term(digest), self.theory.term(name) if name else None
            if text[0] not in "+-" or term.sort == "order" or (vertex and vertex.sort != "vertex"):
                raise Rejected(f"{text!r} is not a literal of a lemma")
            literals.append(self.literal(term, vertex or point) * (1 if text[0] == "+" else -1))
        return literals

    def step_of(self, lemma: Lemma) -> Term:
        step = self.theory.term(lemma[0])
        if not is_step(step):
            raise Rejected("a lemma is about something other than a step")
        return step

    def obligation(self, lemmas: Sequence[Lemma]) -> list[Clause]:
        """Clauses that have no solution if the lemmas follow by induction."""
        by_step: dict[Term, list[Lemma]] = {}
        for lemma in lemmas:
            by_step.setdefault(self.step_of(lemma), []).append(lemma)

        def hold(step: Term, point: Point) -> int:
            return self.circuit.all([self.circuit.any(self.clause(lemma, point)) for lemma in by_step.get(step, [])])

        hypothesis = {step: self.circuit.all([self.literal(step, THERE), hold(step, THERE)]) for step in self.steps}
        failures = [self.circuit.all([self.arrival(s, hypothesis.__getitem__), -hold(s, HERE)]) for s in by_step]
        return self.circuit.cnf([*self.known, [OFF, *failures]])

    def consequences(self, lemma: Lemma) -> list[Clause]:
        """What a proved lemma says of each point."""
        return [[-self.literal(self.step_of(lemma), point), *self.clause(lemma, point)] for point in self.points]

    def accept(self, lemmas: Sequence[Lemma]) -> None:
        """Call this once their obligation is refuted."""
        self.known += [clause for lemma in lemmas for clause in self.consequences(lemma)]

    def contradiction(self) -> list[Clause]:
        """Clauses that have no solution if no type is left."""
        return self.circuit.cnf(self.known)
