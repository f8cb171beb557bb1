"""Read a graph, show what was read, and convert or draw it.

GRAPH may be dagitty (current or legacy), DOT, GML, Tetrad text, a bnlearn model string, or a CSV edge list or
adjacency matrix. Its content decides which.
"""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_graph, graph_of
from swigsat.cli.output import Output


def add_outputs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="OUT",
        help="write dagitty (.txt), .dot or .gml, or draw to .svg, .tikz or .tex; repeat for more",
    )


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    add_outputs(parser)


def run(args: Namespace, out: Output) -> int:
    graph = graph_of(args, out)
    for path in args.output:
        graph.save(path)
    out.result(str(graph), graph.as_json())
    return 0
