"""Reachability and identification by actually fixing vertices, one at a time."""

import networkx as nx

from swigsat.common.budget import check_time
from swigsat.reference.graph import Graph, Nodes
from swigsat.reference.relatives import an, closure, de, dis
from swigsat.reference.surgery import induced, swig


def fixable(G: Graph, v: Nodes) -> bool:
    return dis(G, v) & de(G, v) == v


def fixing_sequence(G: Graph, M: Nodes) -> list[str]:
    """As much of M as can be fixed, in a valid order."""
    # A fixed vertex keeps only its outgoing arrows, so it joins no district and no directed path passes it.
    left, sequence = set(G.nodes), []
    waiting = sorted(v for v in G.vertices if v in M)
    while True:
        check_time()
        stuck = []
        for v in waiting:
            district = closure(G, {v}, G.bidirected.neighbors, within=left)
            if len(district) == 1 or district & closure(G, {v}, G.directed.successors, within=left) == {v}:
                left.remove(v)
                sequence.append(v)
            else:
                stuck.append(v)
        if stuck == waiting:
            return sequence
        waiting = stuck


def reachable(G: Graph, S: Nodes) -> bool:
    return len(fixing_sequence(G, G.vertices - S)) == len(G.vertices - S)


def intrinsic(G: Graph, S: Nodes) -> bool:
    together = induced(G, S).bidirected.copy()
    together.add_nodes_from(S)
    return reachable(G, S) and any(set(S) <= district for district in nx.connected_components(together) if S)


def identified(G: Graph, A: Nodes, Y: Nodes) -> bool:
    relevant = induced(G, an(swig(G, A), Y - A))
    return all(reachable(G, D) for D in nx.connected_components(relevant.bidirected) if D & G.vertices)
