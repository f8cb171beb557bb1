"""Two positive models that agree on the observed data and differ on an effect, built from a hedge.

Every variable is a few bits, and each bit is the parity of some of its parents' bits, flipped by noise. In the first
model parity flows through the whole hull into the district. In the second the district ignores the rest of the hull,
and one of its vertices is noisier by as much as the rest was. Unless something is set, each hidden cause enters
twice and cancels, so both give the district's parity the same bias, and the data show nothing else. Setting a
treatment leaves a hidden cause uncancelled in the first model alone. More bits carry the parity to the outcomes.

The parity idea is the usual one for hedges. The noise, and the separate bits, make the models positive and keep
the carrying from disturbing the hull.
"""

import math
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise, product
from typing import cast

from swigsat.common.budget import spend
from swigsat.common.errors import InternalError
from swigsat.common.examples import Mechanism, MixedGraph
from swigsat.identification.effects import Hedge
from swigsat.identification.kernels import narrowing
from swigsat.reference.graph import Graph, Node
from swigsat.reference.kernels import Effect, Names, district
from swigsat.reference.probability import parents_in
from swigsat.reference.separation import Path, open_path
from swigsat.reference.surgery import cut_out

_BIAS = Fraction(1, 2)  # the chance that a bit is not flipped, less the chance that it is
Owner = str | tuple[str, str]  # a vertex, or the hidden cause of a ↔ edge


@dataclass(eq=False)
class _Bit:
    """With no inputs at all, a fair coin."""

    owner: Owner
    inputs: list["_Bit"] = field(default_factory=list)
    first_only: list["_Bit"] = field(default_factory=list)
    second_bias: Fraction = _BIAS
    is_coin: bool = False


def _tree(roots: Iterable[str], step: Callable[[str], Iterable[Node]], within: Set[str]) -> dict[str, str | None]:
    """Breadth first: each vertex reached, nearest first, with the one that it was reached from."""
    source: dict[str, str | None] = dict.fromkeys(sorted(roots))
    queue = list(source)
    for v in queue:
        for u in map(str, step(v)):
            if u in within and u not in source:
                source[u] = v
                queue.append(u)
    return source


def _shrunk(G: Graph, hedge: Hedge, A: Names, anchor: str) -> Hedge:
    """A hedge within this one that keeps the anchor and has no vertex to spare, since tables grow with it."""
    D, hull = hedge.district, hedge.hull
    for v in reversed(_tree({anchor}, G.bidirected.neighbors, hull)):
        if v in hull and v != anchor:
            spend(len(hull) // 2)
            part = district(G, {anchor}, D - {v})
            if (smaller := narrowing(G, part, hull - {v})[-1]) & A:
                D, hull = part, smaller
    return Hedge(D, hull)


class _Circuit:
    def __init__(self) -> None:
        self.bits: list[_Bit] = []

    def bit(self, owner: Owner, is_coin: bool = False) -> _Bit:
        self.bits.append(_Bit(owner, is_coin=is_coin))
        return self.bits[-1]

    def add_hedge(self, G: Graph, hedge: Hedge, anchor: str) -> dict[str, _Bit]:
        """Returns the bits of the district."""
        D, own = hedge.district, {v: self.bit(v) for v in sorted(hedge.hull)}
        own[anchor].second_bias = _BIAS ** (len(hedge.hull - D) + 1)

        def feed(source: _Bit, v: str, from_outside: bool) -> None:
            (own[v].first_only if v in D and from_outside else own[v].inputs).append(source)

        for u, child in _tree(D, G.directed.predecessors, hedge.hull).items():
            if child is not None:
                feed(own[u], child, from_outside=True)
        spanning = _tree(D, G.bidirected.neighbors, hedge.hull) | _tree({anchor}, G.bidirected.neighbors, D)
        for u, v in spanning.items():
            if v is not None:
                cause = self.bit((min(u, v), max(u, v)), is_coin=True)
                for end in (u, v):
                    feed(cause, end, from_outside=u not in D)
        return {v: own[v] for v in sorted(D)}

    def carry(self, bits: dict[str, _Bit], starts: Iterable[str], onward: dict[str, str | None]) -> None:
        """Add each start's bit into the next vertex's, and so on to the end of the forest."""
        passed = set()
        for v in starts:
            while v not in passed and (child := onward[v]) is not None:
                passed.add(v)
                if child not in bits:
                    bits[child] = self.bit(child)
                bits[child].inputs.append(bits[v])
                v = child

    def add_path(self, path: Path, end: _Bit, to_given: dict[str, str | None]) -> None:
        """Tie the first vertex to the last, given the colliders: each source on the path is a coin used twice."""
        bits = [*(self.bit(str(v)) for v in path.nodes[:-1]), end]
        for (left, right), edge in zip(pairwise(bits), path.edges, strict=True):
            if edge == "<->":
                cause = self.bit(cast(Owner, tuple(sorted([left.owner, right.owner]))), is_coin=True)
                left.inputs.append(cause)
                right.inputs.append(cause)
            else:
                source, target = (left, right) if edge == "->" else (right, left)
                target.inputs.append(source)
        for bit in bits[:-1]:
            bit.is_coin = not bit.inputs
            if len(bit.inputs) == 2:
                self.carry({str(bit.owner): bit}, [str(bit.owner)], to_given)

    def support(self, G: Graph) -> MixedGraph:
        feeds = {(source.owner, bit.owner) for bit in self.bits for source in bit.inputs + bit.first_only}
        directed = sorted((u, v) for u, v in feeds if isinstance(u, str) and isinstance(v, str))
        hidden = sorted({bit.owner for bit in self.bits if isinstance(bit.owner, tuple)})
        return MixedGraph(list(map(str, G.directed)), directed, hidden)

    def mechanisms(self, support: MixedGraph, first: bool) -> dict[str, Mechanism]:
        names: dict[Owner, str] = {pair: name for name, pair in support.hidden_causes().items()}
        causes = parents_in(support)
        owned: dict[str, list[_Bit]] = {name: [] for name in causes}
        for bit in self.bits:
            owned[names.get(bit.owner, str(bit.owner))].append(bit)

        def row(name: str, values: dict[_Bit, int]) -> list[str]:
            chances = []
            for bit in owned[name]:
                parity = sum(values[source] for source in bit.inputs + bit.first_only * first) % 2
                bias = Fraction(0) if bit.is_coin else (_BIAS if first else bit.second_bias) * (-1) ** parity
                chances.append([(1 + bias) / 2, (1 - bias) / 2])
            return [str(math.prod(cell)) for cell in product(*chances)] if chances else ["1/2", "1/2"]

        def mechanism(name: str) -> Mechanism:
            read = [bit for parent in causes[name] for bit in owned[parent]]
            spend(2 ** (len(read) + len(owned[name])))
            settings = product((0, 1), repeat=len(read))
            return Mechanism(causes[name], [row(name, dict(zip(read, values, strict=True))) for values in settings])

        return {name: mechanism(name) for name in causes}


def countermodels(G: Graph, effect: Effect, hedge: Hedge) -> tuple[MixedGraph, list[dict[str, Mechanism]]]:
    """The edges that the models use, and the models."""
    Y, W, relevant = effect.outcome, effect.given, effect.relevant(G)
    to_outcome = _tree(Y, G.directed.predecessors, relevant - W)
    to_given = _tree(W, G.directed.predecessors, relevant)
    onward, path = to_given | to_outcome, None
    nearest_first = _tree(effect.do & hedge.hull, G.bidirected.neighbors, hedge.hull)
    anchor = next((v for v in nearest_first if v in hedge.district and v in to_outcome), None)
    if anchor is None:  # the district reaches only what is given, and bears on an outcome through an open path
        path = open_path(cut_out(G.keeping(relevant), W), Y, hedge.district, W - hedge.district)
        if path is None:
            raise InternalError(f"no open path joins the outcomes to the district {sorted(hedge.district)}")
        anchor = str(path.nodes[-1])
        if path.edges[-1] == "<-":
            onward[anchor] = None
    circuit = _Circuit()
    bits = circuit.add_hedge(G, _shrunk(G, hedge, effect.do, anchor), anchor)
    circuit.carry(bits, list(bits), onward)
    if path:
        circuit.add_path(path, bits[anchor], to_given)
    support = circuit.support(G)
    return support, [circuit.mechanisms(support, first) for first in (True, False)]
