"""What the kernels of one graph depend on, and which of them make up an effect."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from typing import cast

from swigsat.common.formulas import P, quoted, variables
from swigsat.reference.fixing import reachable
from swigsat.reference.graph import Graph
from swigsat.reference.primitives import pa
from swigsat.reference.relatives import closure

Names = frozenset[str]


def listed(S: Iterable[str]) -> str:
    return ", ".join(map(quoted, sorted(S)))


def parents(G: Graph, S: Set[str]) -> Names:
    """The parents outside S, in a graph without fixed halves."""
    return cast(Names, pa(G, S) - S)


def ancestors(G: Graph, S: Set[str], within: Set[str] | None = None) -> Names:
    return cast(Names, closure(G, S, G.directed.predecessors, within))


def descendants(G: Graph, S: Set[str], within: Set[str] | None = None) -> Names:
    return cast(Names, closure(G, S, G.directed.successors, within))


def district(G: Graph, S: Set[str], within: Set[str] | None = None) -> Names:
    return cast(Names, closure(G, S, G.bidirected.neighbors, within))


def districts(G: Graph, S: Iterable[str]) -> list[Names]:
    """Those of the subgraph on S, in the order in which S first meets them."""
    order = list(S)
    left, found = set(order), []
    for v in order:
        if v in left:
            found.append(district(G, {v}, left))
            left -= found[-1]
    return found


class Walks:
    """Finds Markov blankets among the ancestors of some vertices. A formula can need thousands, so sets are bits."""

    def __init__(self, G: Graph, of: Set[str]) -> None:
        self.order = order = _ancestral_order(G, of)
        self.bits = {v: 1 << place for place, v in enumerate(order)}
        self.up, self.down, self.across = (
            [sum(self.bits.get(str(u), 0) for u in step(v)) for v in order]
            for step in (G.directed.predecessors, G.directed.successors, G.bidirected.neighbors)
        )

    def blanket(self, X: Set[str], among: Set[str], split: Set[str] = frozenset()) -> Names:
        """The smallest part of `among` that separates X from the rest of it: the members at which open walks arrive.

        The vertices in `split` pass nothing to their children.
        """
        start, given, cut = (sum(map(self.bits.__getitem__, S)) for S in (X, among, split))
        useful = (1 << (start | given).bit_length()) - 1  # a walk that passes the last of these cannot come back
        tails, heads, turned, passed = start, 0, 0, cut  # reached against an arrow, and through an arrowhead
        while True:
            turning = (tails & ~given | heads & given) & ~turned
            passing = (tails | heads) & useful & ~given & ~passed
            if not (turning or passing):
                return frozenset(self.order[place] for place in _places((tails | heads) & given))
            turned, passed = turned | turning, passed | passing
            for place in _places(turning):
                tails |= self.up[place] & ~cut
                heads |= self.across[place]
            for place in _places(passing):
                heads |= self.down[place]


def _places(mask: int) -> Iterator[int]:
    while mask:
        yield (place := mask.bit_length() - 1)
        mask ^= 1 << place


def _ancestral_order(G: Graph, of: Set[str]) -> list[str]:
    """The ancestors, parents first. The library's sort would take in the whole graph."""
    placed: dict[str, None] = {}
    pending = [(v, False) for v in sorted(of, reverse=True)]
    while pending:
        v, ready = pending.pop()
        if ready:
            placed[v] = None
        elif v not in placed:
            pending += [(v, True), *((str(u), False) for u in G.directed.predecessors(v) if u not in placed)]
    return list(placed)


@dataclass(frozen=True)
class Effect:
    """p(outcome(a) | given(a)), where a sets `do`. The three sets are disjoint."""

    do: Names
    outcome: Names
    given: Names = frozenset()

    @property
    def term(self) -> P:
        return P(variables(self.outcome), variables(self.given), variables(self.do))

    def __str__(self) -> str:
        given = f", {listed(self.given)}" if self.given else ""
        return f"p({listed(self.outcome)} | do({listed(self.do)}){given})"

    def relevant(self, G: Graph) -> Names:
        """Y*: the random ancestors, in the SWIG, of the outcomes and of what is given."""
        return ancestors(G, self.outcome | self.given, G.vertices - self.do)

    def factors(self, G: Graph) -> list[Names]:
        """The districts of Y* whose kernels the effect depends on.

        Conditioning divides the product of all kernels by its sum over the outcomes. A kernel cancels unless a
        chain of kernels, each sharing with the next a variable that is not given, links it to an outcome.
        """
        relevant = self.relevant(G)
        every = districts(G, sorted(relevant))
        if not self.given:
            return every
        scopes = {D: (D | parents(G, D)) & relevant - self.given for D in every}
        linked, kept = set(self.outcome), set()
        while joining := [D for D in every if D not in kept and not linked.isdisjoint(scopes[D])]:
            kept.update(joining)
            linked.update(*(scopes[D] for D in joining))
        return [D for D in every if D in kept]

    def is_identified(self, G: Graph) -> bool:
        """By Theorem 2 of Ghassami and Shpitser, applied to the kernels that do not cancel.

        A district of G is always reachable.
        """
        return all(district(G, D) == D or reachable(G, D) for D in self.factors(G))
