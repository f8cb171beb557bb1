"""y0's m-separation. Version 0.2.11 overlooks a collider at the end of a ↔ edge."""

from y0.algorithm.conditional_independencies import are_d_separated
from y0.dsl import Variable
from y0.graph import NxMixedGraph


def separated(G, X, Y, Z):
    latent = {v for v, hidden in G.nodes(data="latent") if hidden}
    graph = NxMixedGraph.from_str_edges(
        nodes=[v for v in G if v not in latent],
        directed=[(u, v) for u, v in G.edges if u not in latent],
        undirected=[tuple(G.successors(u)) for u in sorted(latent)],
    )
    given = [Variable(z) for z in sorted(Z)]
    return all(are_d_separated(graph, Variable(x), Variable(y), conditions=given).separated for x in X for y in Y)
