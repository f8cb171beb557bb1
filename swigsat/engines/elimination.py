"""Find lemmas that leave no type, by trying to build a graph and learning from each failure.

This is type elimination, done lazily. Ask the solver for types that meet the theory. Each step that a type is in
needs a finite chain of witnesses, whose own steps need theirs. If every type finds its chains, the method is
stuck. If one cannot, property-directed reachability (Bradley's IC3) finds an inductive reason, which is a lemma
that rules out that type and many like it.

A type is a bit mask over *features*: sets at the vertex itself, truth values, and sets at *pinned* vertices.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from swigsat.common.budget import spend
from swigsat.engines.polarity import needed_true
from swigsat.engines.solvers import PySat
from swigsat.kernel.circuit import ON
from swigsat.kernel.induction import HERE, THERE, Induction, Lemma, Point
from swigsat.kernel.terms import Term
from swigsat.kernel.theory import Theory, named_member

_DIGITS = bytes.maketrans(b"\0\1", b"01")


@lru_cache(maxsize=4096)
def _positions(mask: int) -> list[int]:
    return [i for i, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]


class Arrival(NamedTuple):
    """A type's witness, and the steps through which the witness was reached."""

    here: int
    witness: int
    needs: frozenset[Term]


@dataclass(eq=False)
class Block:
    """No member of the step has a type with `type & mask == value`."""

    step: Term
    mask: int
    value: int
    obstacle: Arrival | None = None  # why it could not be extended to longer chains

    def covers(self, step: Term, kind: int) -> bool:
        return step is self.step and kind & self.mask == self.value


class Elimination:
    def __init__(self, theory: Theory, pinned: Sequence[Term] = ()) -> None:
        self.rules = rules = Induction(theory)
        self.circuit = rules.circuit
        local = [bit for bit in rules.bits if not bit.is_truth]
        memberships = [term for term in theory.terms.values() if named_member(term)]
        # Earlier features are likelier to end up in lemmas.
        self.features: list[tuple[Term, Term | None]] = [
            *((bit, None) for bit in local),
            *((bit, None) for bit in rules.bits if bit.is_truth),
            *((term, None) for term in memberships),
            *((bit, vertex) for vertex in pinned for bit in local if bit is not vertex),
        ]
        self.everything = (1 << len(self.features)) - 1
        self.shared = self.everything >> len(local) << len(local)  # the features that all vertices agree on
        self.literals = {p: [rules.literal(term, at or p) for term, at in self.features] for p in rules.points}
        self._readers = {
            point: ([abs(bit) - 1 for bit in reversed(row)], sum(1 << i for i, bit in enumerate(row) if bit < 0))
            for point, row in self.literals.items()
        }
        wanted = needed_true(theory)
        self.steps = {step: 1 << self.features.index((step, None)) for step in rules.steps if step in wanted}
        self.reached = {step: self.circuit.new_variable() for step in self.steps}
        self._reached_step = {variable: step for step, variable in self.reached.items()}
        self.arrivals = {step: rules.arrival(step, self.reached.__getitem__) for step in self.steps}
        self.solver = PySat(self.circuit, light=True)
        self.solver.add([*rules.known, *((-self.reached[s], rules.literal(s, THERE)) for s in self.steps)])
        self.solver.define([*self.arrivals.values(), *(bit for row in self.literals.values() for bit in row)])
        # frames[k] holds the blocks known for chains of at most k steps; levels[k] switches on those from k up.
        self.frames: list[list[Block]] = [[]]
        self.levels = [self.circuit.new_variable()]
        # The newest variable, so a solution lists all the others even if no clause mentions them.
        self.solver.add([(ON, self.levels[0]), *((-self.levels[0], -variable) for variable in self.reached.values())])
        self.proved: list[Block] = []
        self.proof: list[list[Lemma]] = []
        self.chains: dict[tuple[Term, int], Arrival] = {}
        self.model: list[int] = []

    def run(self) -> bool:
        """Whether the theory is contradictory. If so, `proof` shows it."""
        roots: list[int] = []
        points: list[Point] = [HERE, *self.rules.named]
        while True:
            # Keeping the same types while they last keeps the chains found so far useful.
            same = [
                bit
                for point, kind in zip(points, roots, strict=False)
                for bit in self.cube(self.everything, kind, point)
            ]
            if not (self.solver.solve(same) or self.solver.solve()):
                return True
            self.model = self.solver.backend.get_model()
            roots = [self.type_at(point) for point in points]
            if self.realize(roots):
                return False

    def realize(self, roots: list[int]) -> bool:
        """Find every chain that these types need; or learn a lemma and return False."""
        queue, seen = deque(roots), set(roots)
        while queue:
            kind = queue.popleft()
            spend(len(self.steps) // 8)
            for step, bit in self.steps.items():
                key = (step, kind & self.shared if step.is_truth else kind)
                if not kind & bit:
                    continue
                lemmas = len(self.proved)
                for length in count(1):
                    if self.has_chain(*key, length):
                        break
                    self.propagate()
                    if len(self.proved) > lemmas:
                        return False
                if self.chains[key].witness not in seen:
                    seen.add(self.chains[key].witness)
                    queue.append(self.chains[key].witness)
        return True

    def has_chain(self, step: Term, kind: int, length: int) -> bool:
        """Whether the type can be in the step. No means that it takes a chain longer than `length`."""
        if (step, kind) in self.chains:
            return True
        if self.is_blocked(step, kind, length):
            return False
        mask = self.shared if step.is_truth else self.everything
        while self.can_arrive(step, mask, kind, length):
            arrival = self.arrival(step)
            if all(self.has_chain(need, arrival.witness, length - 1) for need in self.steps if need in arrival.needs):
                self.chains[step, kind] = arrival
                return True
        self.place(self.generalized(step, self.in_core(mask, kind), kind, length), length)
        return False

    def is_blocked(self, step: Term, kind: int, length: int) -> bool:
        return any(block.covers(step, kind) for frame in self.frames[length:] for block in frame)

    def is_dead(self, kind: int, blocks: Sequence[Block]) -> bool:
        return any(kind & self.steps[block.step] and kind & block.mask == block.value for block in blocks)

    def level(self, length: int) -> int:
        while len(self.levels) <= length:
            self.levels.append(self.circuit.new_variable())
            self.frames.append([])
            self.solver.add([(-self.levels[-2], self.levels[-1])])
        return self.levels[length]

    def cube(self, mask: int, kind: int, point: Point) -> list[int]:
        literals = self.literals[point]
        return [literals[i] if kind >> i & 1 else -literals[i] for i in _positions(mask)]

    def can_arrive(self, step: Term, mask: int, kind: int, length: int, *extra: int) -> bool:
        return self.solver.solve([*extra, self.level(length - 1), self.arrivals[step], *self.cube(mask, kind, HERE)])

    def holds(self, literal: int) -> bool:
        return self.model[abs(literal) - 1] == literal

    def type_at(self, point: Point) -> int:
        places, negated = self._readers[point]
        bits = bytes(map((0).__lt__, map(self.model.__getitem__, places)))
        return int(b"0" + bits.translate(_DIGITS), 2) ^ negated

    def arrival(self, step: Term) -> Arrival:
        """Read the last solution, with as few steps as will explain it."""
        self.model = self.solver.backend.get_model()
        spend(len(self.model) // 300 + len(self.features) // 40)
        first = min(self._reached_step)

        @cache
        def needs(literal: int) -> frozenset[Term]:
            if literal in self._reached_step:
                return frozenset([self._reached_step[literal]])
            inputs = self.circuit.gates.get(abs(literal), ()) if abs(literal) > first else ()
            if literal > 0 or not inputs:
                return frozenset[Term]().union(*map(needs, inputs))
            return min((needs(-part) for part in inputs if self.holds(-part)), key=len)

        return Arrival(self.type_at(HERE), self.type_at(THERE), needs(self.arrivals[step]))

    def in_core(self, mask: int, kind: int) -> int:
        core = self.solver.core()
        return sum(
            1 << i for i, literal in zip(_positions(mask), self.cube(mask, kind, HERE), strict=True) if literal in core
        )

    def generalized(self, step: Term, mask: int, kind: int, length: int) -> Block:
        """Drop features while the block still holds, assuming it of the witness as well."""
        for i in reversed(_positions(mask)):
            if mask >> i & 1:
                smaller = mask & ~(1 << i)
                assumed = self.circuit.new_variable()
                self.solver.add([[-assumed, *self.hypothesis(Block(step, smaller, kind & smaller))]])
                if not self.can_arrive(step, smaller, kind, length, assumed):
                    mask = self.in_core(smaller, kind)
                self.solver.add([[-assumed]])
        return Block(step, mask, kind & mask)

    def hypothesis(self, block: Block) -> list[int]:
        return [-self.reached[block.step], *(-bit for bit in self.cube(block.mask, block.value, THERE))]

    def place(self, block: Block, length: int) -> None:
        self.solver.add([[-self.level(length), *self.hypothesis(block)]])
        for frame in self.frames[: length + 1]:
            frame[:] = [old for old in frame if block.mask & ~old.mask or not block.covers(old.step, old.value)]
            for old in frame:
                if old.obstacle and block.step in old.obstacle.needs and block.covers(block.step, old.obstacle.witness):
                    old.obstacle = None
        self.frames[length].append(block)

    def propagate(self) -> None:
        """Extend blocks to longer chains. Once a frame is empty, those above it hold for chains of any length."""
        for length in count(1):
            if length >= len(self.frames):
                return None
            for block in list(self.frames[length]):
                if block.obstacle or block not in self.frames[length]:
                    continue
                if self.can_arrive(block.step, block.mask, block.value, length + 1):
                    block.obstacle = self.arrival(block.step)
                else:
                    self.place(Block(block.step, block.mask, block.value), length + 1)
            if not self.frames[length]:
                return self.commit(self.frames[length:])

    def commit(self, frames: list[list[Block]]) -> None:
        blocks = [block for frame in frames for block in frame]
        if not blocks:
            return
        for frame in frames:
            frame.clear()
        lemmas = [self.lemma(block) for block in blocks]
        self.solver.add([clause for lemma in lemmas for clause in self.rules.consequences(lemma)])
        self.proved += blocks
        self.proof.append(lemmas)
        for block in (block for frame in self.frames for block in frame):
            if block.obstacle and (
                self.is_dead(block.obstacle.here, blocks) or self.is_dead(block.obstacle.witness, blocks)
            ):
                block.obstacle = None
        chains, self.chains = self.chains, {}
        spend(len(chains) // 4)
        for key, arrival in chains.items():  # each comes after those that it needs
            if not self.is_dead(arrival.witness, blocks) and all(
                (n, arrival.witness) in self.chains for n in arrival.needs
            ):
                self.chains[key] = arrival

    def lemma(self, block: Block) -> Lemma:
        return block.step.digest, [
            f"{'-' if block.value >> i & 1 else '+'}{term.digest}{f'@{at.digest}' if at else ''}"
            for i, (term, at) in enumerate(self.features)
            if block.mask >> i & 1
        ]
