"""Operations that make one graph from another, by editing lists of edges."""

from itertools import combinations, product

from swigsat.reference.graph import Fixed, Graph, Nodes


def cut(G: Graph, S: Nodes, T: Nodes) -> Graph:
    return Graph(G.directed, ((u, v) for u, v in G.directed.edges if u not in S or v not in T), G.bidirected.edges)


def cut_out(G: Graph, S: Nodes) -> Graph:
    return cut(G, S, G.nodes)


def cut_in(G: Graph, S: Nodes) -> Graph:
    return Graph(G.directed, cut(G, G.nodes, S).directed.edges, G.bidirected.subgraph(G.nodes - S).edges)


def induced(G: Graph, S: Nodes) -> Graph:
    return G.keeping(G.nodes - (G.vertices - S))


def project(G: Graph, H: Nodes) -> Graph:
    """Hide one vertex at a time, joining its neighbours wherever it is not a collider between them."""
    directed, bidirected = G.directed.copy(), G.bidirected.copy()
    for hidden in sorted(v for v in G.vertices if v in H):
        parents, children, siblings = list(directed.pred[hidden]), list(directed[hidden]), list(bidirected[hidden])
        directed.add_edges_from(product(parents, children))
        bidirected.add_edges_from([*combinations(children, 2), *product(siblings, children)])
        directed.remove_node(hidden)
        bidirected.remove_node(hidden)
    return Graph(directed, directed.edges, bidirected.edges)


def swig(G: Graph, A: Nodes) -> Graph:
    halves = {a: Fixed(a) for a in G.directed if a in A and isinstance(a, str)}
    arrows = ((halves.get(u, u) if isinstance(u, str) else u, v) for u, v in G.directed.edges)
    return Graph([*G.directed, *halves.values()], arrows, G.bidirected.edges)


def fix(G: Graph, S: Nodes) -> Graph:
    split = swig(G, S)
    return split.keeping(split.nodes - (G.vertices & S))
