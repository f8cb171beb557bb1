"""Show that an identity holds in every positive model of a graph, whatever the state spaces.

Both sides are written in the model's own conditional probabilities, hidden causes included. Three rules then
simplify them: a distribution sums to one; a factor that does not mention a summed variable moves outside; equal
factors cancel, which positivity allows. Equal results prove the identity. Unequal ones prove nothing.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import networkx as nx

from swigsat.common.budget import check_time, spend
from swigsat.common.examples import MixedGraph
from swigsat.common.formulas import Formula, Identity, Product, Ratio, Sum, Variable, Variables, settings
from swigsat.reference.probability import parents_in


@dataclass(frozen=True)
class _Conditional:
    variable: Variable
    parents: tuple[Variable, ...]
    height = 0

    @cached_property
    def free(self) -> Variables:
        return frozenset([self.variable, *self.parents])


@dataclass(frozen=True)
class _Block:
    """A sum that does not split. Its variables are named after its height, so equal sums are equal objects."""

    bound: Variables
    powers: frozenset[tuple["_Factor", int]]
    height: int

    @cached_property
    def free(self) -> Variables:
        return frozenset(v for factor, _ in self.powers for v in factor.free) - self.bound


_Factor = _Conditional | _Block
_Powers = dict[_Factor, int]  # a product


class _Inexpressible(Exception):
    pass


def _times(*products: Iterable[tuple[_Factor, int]]) -> _Powers:
    total: Counter[_Factor] = Counter()
    for powers in products:
        for factor, power in powers:
            total[factor] += power
    return {factor: power for factor, power in total.items() if power}


def _over(top: _Powers, bottom: _Powers) -> _Powers:
    return _times(top.items(), ((factor, -power) for factor, power in bottom.items()))


def _renamed(powers: Iterable[tuple[_Factor, int]], names: Mapping[Variable, Variable]) -> list[tuple[_Factor, int]]:
    def rename(factor: _Factor) -> _Factor:
        if factor.free.isdisjoint(names):
            return factor
        if isinstance(factor, _Block):
            inside = {old: new for old, new in names.items() if old not in factor.bound}
            return _Block(factor.bound, frozenset(_renamed(factor.powers, inside)), factor.height)
        own, *parents = (names.get(v, v) for v in (factor.variable, *factor.parents))
        return _Conditional(own, tuple(parents))

    return [(rename(factor), power) for factor, power in powers]


class _Algebra:
    def __init__(self, graph: MixedGraph) -> None:
        self.parents = parents_in(graph)
        self.rank = {name: -i for i, name in enumerate(nx.topological_sort(graph.to_networkx()))}  # children first
        self.copies = count(1000)

    def simplified(self, formula: Formula) -> _Powers:
        check_time()
        match formula:
            case Product(factors):
                return _times(*(self.simplified(factor).items() for factor in factors))
            case Ratio(numerator, denominator):
                return _over(self.simplified(numerator), self.simplified(denominator))
            case Sum(over, of):
                powers, left = self.simplified(of), set(over)
                while left:  # one at a time, since each sum can cancel a denominator that blocks the next
                    dividing = {v for factor, power in powers.items() if power < 0 for v in factor.free}
                    variable = min(left, key=lambda v: (v in dividing, self.rank[v.vertex], v))
                    left.remove(variable)
                    powers = self.summed({variable}, powers)
                return powers
        fixed = {v.vertex for v in formula.fix}
        outcome, given = ({v for v in S if v.vertex not in fixed} for S in (formula.outcome, formula.given))
        set_to = settings(formula)
        return _over(self.event(outcome | given, set_to), self.event(given, set_to)) if outcome else {}

    def event(self, event: set[Variable], set_to: Mapping[str, Variable]) -> _Powers:
        values = {v.vertex: v for v in event}
        if len(values) < len(event):
            raise _Inexpressible
        # The variables that are not ancestors of the event would sum to one.
        unseen: dict[str, Variable] = {}
        relevant = sorted(values)
        for name in relevant:
            for parent in self.parents[name]:
                if parent not in set_to and parent not in values:
                    values[parent] = unseen[parent] = Variable(parent, next(self.copies))
                    relevant.append(parent)
        passed = {**values, **set_to}
        factors = (_Conditional(values[v], tuple(passed[p] for p in self.parents[v])) for v in relevant)
        return self.summed(set(unseen.values()), dict.fromkeys(factors, 1))

    def summed(self, bound: set[Variable], powers: _Powers) -> _Powers:
        while block := next((f for f, k in powers.items() if isinstance(f, _Block) and k > 0 and f.free & bound), None):
            spend(len(powers) + len(block.powers))
            names = {v: Variable(v.vertex, next(self.copies)) for v in sorted(block.bound)}
            bound = bound | set(names.values())
            powers = _times(powers.items(), [(block, -1)], sorted(_renamed(block.powers, names), key=repr))
        spend(len(powers) * (50 + len(bound)) // 50)
        for variable in sorted(bound, key=lambda v: (self.rank[v.vertex], v)):
            users = [(factor, power) for factor, power in powers.items() if variable in factor.free]
            match users:
                case [(_Conditional(own), 1)] if own == variable:
                    powers, bound = _over(powers, dict(users)), bound - {variable}
        links: nx.Graph[Variable | _Factor] = nx.Graph((v, factor) for factor in powers for v in factor.free & bound)
        links.add_nodes_from(bound)
        outside = [(factor, power) for factor, power in powers.items() if factor not in links]
        parts = [
            (part & bound, {f: k for f, k in powers.items() if f in part}) for part in nx.connected_components(links)
        ]
        return _times(outside, ((_block(sorted(variables), inside), 1) for variables, inside in parts))  # type: ignore[arg-type]


def _block(bound: list[Variable], powers: _Powers) -> _Block:
    height = 1 + max((factor.height for factor in powers), default=0)
    # Negative copies are used by no formula, and each height has its own residue.
    names = {
        v: Variable(v.vertex, -height - 1_000_000 * [u for u in bound if u.vertex == v.vertex].index(v)) for v in bound
    }
    return _Block(frozenset(names.values()), frozenset(_renamed(powers.items(), names)), height)


def derivable(graph: MixedGraph, identity: Identity) -> bool:
    """True is a proof. A kernel `fix=M` is read as the intervention on M, which it equals when M is fixable."""
    if identity.left == identity.right:
        return True
    algebra = _Algebra(graph)
    try:
        return algebra.simplified(identity.left) == algebra.simplified(identity.right)
    except _Inexpressible:
        return False
