"""Read a graph, show what was read, and convert or draw it.

GRAPH may be dagitty (current or legacy), DOT, GML, Tetrad text, a bnlearn model string, or a CSV edge list or
adjacency matrix. Its content decides which.
"""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_graph, graph_of
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)


def run(args: Namespace, out: Output) -> int:
    graph = graph_of(args, out)
    out.result(str(graph), graph.as_json())
    return 0
