"""Naming vertices from Python."""

import networkx as nx

from swigsat.queries.adjustment import adjust


def test_a_networkx_node_that_is_a_number_can_be_named_as_it_is():
    assert [list(found) for found in adjust(nx.DiGraph([(0, 1), (0, 2), (1, 2)]), 1, 2).sets] == [["0"]]
