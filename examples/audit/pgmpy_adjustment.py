"""pgmpy's test of an adjustment set. Version 1.1.2 accepts a mediator."""

from pgmpy.base import DAG
from pgmpy.inference import CausalInference


def is_adjustment_set(G, a, y, Z):
    dag = DAG(G.edges, latents={v for v, hidden in G.nodes(data="latent") if hidden})
    dag.add_nodes_from(G)
    return CausalInference(dag).is_valid_adjustment_set([a], [y], sorted(Z))
