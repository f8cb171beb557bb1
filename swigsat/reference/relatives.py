"""Ancestors, descendants and districts, by graph search."""

from collections.abc import Callable, Iterable

from swigsat.reference.graph import Graph, Node, Nodes


def closure(G: Graph, S: Nodes, neighbours: Callable[[Node], Iterable[Node]], within: Nodes | None = None) -> Nodes:
    """S and all that its neighbours lead to, without leaving `within`."""
    found, pending = set(S), [v for v in S if v in G.nodes]
    while pending:
        for u in neighbours(pending.pop()):
            if u not in found and (within is None or u in within):
                found.add(u)
                pending.append(u)
    return frozenset(found)


def an(G: Graph, S: Nodes) -> Nodes:
    return closure(G, S, G.directed.predecessors)


def de(G: Graph, S: Nodes) -> Nodes:
    return closure(G, S, G.directed.successors)


def dis(G: Graph, S: Nodes) -> Nodes:
    return closure(G, S, G.bidirected.neighbors)
