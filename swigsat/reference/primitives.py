"""The primitives that need only their arguments. The interpreter has those that need the claim's graph."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import combinations, permutations
from typing import NamedTuple

from swigsat.common.formulas import Formula, Variable, Variables, product, summed
from swigsat.reference.graph import Fixed, Graph, Node, Nodes, Order


def vertices(G: Graph) -> frozenset[str]:
    return G.vertices


def nodes(G: Graph) -> Nodes:
    return G.nodes


def _adjacent(adjacency: Mapping[Node, Iterable[Node]], S: Nodes) -> Nodes:
    return frozenset(u for v in S for u in adjacency.get(v, ()))


def pa(G: Graph, S: Nodes) -> Nodes:
    return _adjacent(G.directed.pred, S)


def ch(G: Graph, S: Nodes) -> Nodes:
    return _adjacent(G.directed.succ, S)


def sib(G: Graph, S: Nodes) -> Nodes:
    return _adjacent(G.bidirected.adj, S)


def with_sib(G: Graph, S: Nodes) -> Nodes:
    return sib(G, S) | S


def fixed(A: Nodes) -> Nodes:
    return frozenset(a if isinstance(a, Fixed) else Fixed(a) for a in A)


def graph(V: Nodes, directed: Callable[[Nodes, Nodes], object], bidirected: Callable[[Nodes, Nodes], object]) -> Graph:
    listed = sorted(V, key=str)
    pairs = list(permutations(listed, 2))
    arrows, arcs = ([(u, v) for u, v in pairs if has(frozenset([u]), frozenset([v]))] for has in (directed, bidirected))
    return Graph(listed, arrows, arcs)


def disjoint(*sets: Nodes) -> bool:
    return sum(map(len, sets)) == len(frozenset[Node]().union(*sets))


def before(order: Order, v: Nodes) -> Nodes:
    return frozenset(u for position, w in enumerate(order) if w in v for u in order[:position])


def subsets(S: Nodes) -> "Loop":
    listed = sorted(S, key=str)
    return Loop(lambda: (frozenset(part) for size in range(len(S) + 1) for part in combinations(listed, size)))


class Loop:
    """Values to loop over, any number of times."""

    def __init__(self, values: Callable[[], Iterator[Nodes | Order]]) -> None:
        self.values = values


def other(S: Nodes) -> Variables:
    return frozenset(Variable(v, 1) for v in S if isinstance(v, str))


def as_variables(S: Set[Node | Variable]) -> Variables:
    return frozenset(v if isinstance(v, Variable) else Variable(v) for v in S if not isinstance(v, Fixed))


class InWorld(NamedTuple):
    """A vertex when some others are set to their first values, and some to their second."""

    vertex: str
    first: frozenset[str] = frozenset()
    second: frozenset[str] = frozenset()


def at(S: Nodes, A: Set[Node | Variable]) -> frozenset[InWorld]:
    first, second = (frozenset(v.vertex for v in as_variables(A) if v.copy == copy) for copy in (0, 1))
    return frozenset(InWorld(v, first, second) for v in S if isinstance(v, str))


def as_counterfactuals(S: Iterable[Node | InWorld]) -> list[InWorld]:
    return [v if isinstance(v, InWorld) else InWorld(v) for v in S if not isinstance(v, Fixed)]


# In a probability expression, None is a kernel whose set cannot be fixed.


def Sum(S: Set[Node | Variable], e: Formula | None) -> Formula | None:
    return e and summed(as_variables(S), e)


def Product(factors: Iterable[Formula | None]) -> Formula | None:
    listed = list(factors)
    return None if None in listed else product(filter(None, listed))
