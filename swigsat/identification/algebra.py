"""Sums, products and ratios of observed probabilities, simplified as they are built.

A name means the value of the innermost sum over it, so an expression is a function of plain vertex names and
nothing is ever renamed. Primes are added only for display. Every rule keeps the value in all positive models.
"""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from swigsat.common.budget import spend
from swigsat.common.formulas import Formula, P, Ratio, Sum, Variable, Variables, product
from swigsat.reference.graph import Graph
from swigsat.reference.kernels import Names, Walks, district, parents


class Term(NamedTuple):
    """p(head | the rest of `free`)."""

    head: str
    free: Names
    size: int = 1


class Block(NamedTuple):
    """A sum that no rule removes."""

    bound: Names
    powers: frozenset[tuple["Term | Block", int]]
    free: Names
    size: int  # the number of terms in it, as written


Factor = Term | Block
Expression = dict[Factor, int]  # a product of powers


def free(expression: Expression) -> Names:
    return frozenset[str]().union(*(factor.free for factor in expression))


def size(expression: Expression) -> int:
    return sum(factor.size * abs(power) for factor, power in expression.items())


def times(first: Expression, second: Expression, sign: int = 1) -> Expression:
    result = dict(first)
    for factor, power in second.items():
        if total := result.get(factor, 0) + sign * power:
            result[factor] = total
        else:
            del result[factor]
    return result


def over(top: Expression, bottom: Expression) -> Expression:
    return times(top, bottom, -1)


class Algebra:
    """The rules for the ancestors of some vertices of a graph."""

    def __init__(self, G: Graph, of: Set[str]) -> None:
        self.G, self.walks = G, Walks(G, of)
        self.rank = {v: place for place, v in enumerate(self.walks.order)}

    def ordered(self, S: Iterable[str]) -> list[str]:
        return sorted(S, key=self.rank.__getitem__)

    def blanket(self, v: str, among: Names) -> Names:
        spend(1 + self.rank[v] // 20)
        return self.walks.blanket({v}, among) if among else among

    def conditional(self, S: Names, given: Names) -> Expression:
        """p(S | given), by the chain rule, with each term given only what it depends on."""
        terms: Expression = {}
        for v in self.ordered(S):
            terms[Term(v, self.blanket(v, given) | {v})] = 1
            given |= {v}
        return terms

    def district_kernel(self, D: Names) -> Expression:
        """The kernel of a district of an ancestral set: each vertex given its Markov blanket among the earlier ones."""
        terms: Expression = {}
        earlier = set()
        for v in self.ordered(D):
            earlier.add(v)
            joined = district(self.G, {v}, earlier)
            terms[Term(v, joined | parents(self.G, joined))] = 1
        return terms

    def summed(self, bound: Iterable[str], expression: Expression) -> Expression:
        for v in reversed(self.ordered(bound)):
            spend(1 + len(expression) // 10)
            inside = {factor: power for factor, power in expression.items() if v in factor.free}
            expression = times(over(expression, inside), self._sum_over(v, inside))
        return expression

    def _sum_over(self, v: str, inside: Expression) -> Expression:
        bound = {v}
        for block in sorted((f for f, power in inside.items() if isinstance(f, Block) and power == 1), key=self.place):
            # Two sums merge unless that would capture a name.
            if bound.isdisjoint(block.bound) and all(block.bound.isdisjoint(other.free) for other in inside):
                bound |= block.bound
                inside = times(over(inside, {block: 1}), dict(block.powers))
        pending, changed = {v}, False
        while pending:
            u = max(pending, key=self.rank.__getitem__)
            pending.remove(u)
            users = {factor: power for factor, power in inside.items() if u in factor.free}
            if (margin := self._margin(u, users)) is not None:
                inside, changed = times(over(inside, users), margin), True
                bound.remove(u)
                pending |= bound & free(users)
        return _blocks(bound, inside) if changed else {_block(bound, inside): 1}

    def _margin(self, v: str, users: Expression) -> Expression | None:
        """The sum over v as a product of terms, if Bayes' rule can move v to the end of the chain.

        p(v | Z) p(t | v, C) is p(t | Z, C) p(v | Z, C, t) when v ⊥ C | Z and t ⊥ Z | v, C. The last p(v | …) sums to 1.
        """
        terms = [factor for factor, power in users.items() if isinstance(factor, Term) and power == 1]
        if len(terms) < len(users) or sum(term.head == v for term in terms) != 1:
            return None
        own, *others = sorted(terms, key=lambda term: (term.head != v, self.rank[term.head], self.place(term)))
        known, wider = own.free - {v}, []
        for term in others:
            given = term.free - {term.head, v}
            both = known | given
            if term.head in known or (both != known and not self.blanket(v, both) <= known):
                return None
            if both != given and not self.blanket(term.head, both | {v}) <= term.free:
                return None
            wider.append((term.head, both))
            known = both | {term.head}
        return {Term(head, self.blanket(head, given) | {head}): 1 for head, given in wider}

    def place(self, factor: Factor) -> tuple[object, ...]:
        """An order that is the same in every run: terms, latest first, and then sums."""
        if isinstance(factor, Term):
            return 0, -self.rank[factor.head], sorted(factor.free)
        return 1, factor.size, sorted(factor.bound), sorted((self.place(f), power) for f, power in factor.powers)

    def formula(self, expression: Expression, taken: Names = frozenset(), do: Variables = frozenset()) -> Formula:
        """As people write it. A sum over a name that is free, `taken`, or bound further out gets a prime."""

        def written(powers: Iterable[tuple[Factor, int]], names: Mapping[str, Variable]) -> Formula:
            listed = sorted(powers, key=lambda pair: self.place(pair[0]))
            top, bottom = (side([f for f, power in listed for _ in range(sign * power)], names) for sign in (1, -1))
            return Ratio(top, bottom) if any(power < 0 for _, power in listed) else top

        def side(factors: list[Factor], names: Mapping[str, Variable]) -> Formula:
            parts: list[Formula] = []
            joints: list[tuple[set[str], Names]] = []
            for factor in factors:
                if isinstance(factor, Block):
                    fresh = {v: Variable(v, names[v].copy + 1 if v in names else 0) for v in factor.bound}
                    parts.append(Sum(frozenset(fresh.values()), written(factor.powers, {**names, **fresh})))
                    continue
                # p(y | a, w) p(a | w) is p(y, a | w).
                at = next((i for i, (_, given) in enumerate(joints) if given == factor.free), len(joints))
                heads = joints[at][0] if at < len(joints) else set()
                joints[at : at + 1] = [(heads | {factor.head}, factor.free - {factor.head})]
            terms = [P(*(frozenset(map(names.__getitem__, S)) for S in joint), do=do) for joint in joints]  # type: ignore[misc]
            return product([*terms, *parts])

        return written(expression.items(), {v: Variable(v) for v in free(expression) | taken})


def _block(bound: Set[str], inside: Expression) -> Block:
    return Block(frozenset(bound), frozenset(inside.items()), free(inside) - bound, size(inside))


def _blocks(bound: Set[str], inside: Expression) -> Expression:
    """The sum as a product of sums that share no bound variable, and of the factors that mention none."""
    left, result = set(bound), dict(inside)
    while left:
        names, group = {left.pop()}, Expression()
        while joining := {f: power for f, power in inside.items() if f not in group and not names.isdisjoint(f.free)}:
            group |= joining
            names |= free(joining) & left
        left -= names
        result = times(over(result, group), {_block(names, group): 1})
    return result
