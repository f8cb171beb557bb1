"""networkx's d-separation, which passes. A ↔ edge arrives as a latent parent, so this is m-separation too."""

import networkx as nx

from swigsat import assert_agrees


def ancestors(G, S):
    """networkx leaves a vertex out of its own ancestors, and knows nothing of latent vertices."""
    return {u for v in S for u in nx.ancestors(G, v) | {v} if not G.nodes[u].get("latent")}


def test_d_separation():
    assert_agrees(nx.is_d_separator, "dsep", max_n=3)


def test_ancestors():
    assert_agrees(ancestors, "an", max_n=3)
