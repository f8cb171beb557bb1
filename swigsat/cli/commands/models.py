"""Compare FFRCISTG and NPSEM-IE for a graph: assumptions, dimensions and differences."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_graph, graph_of
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    parser.add_argument("--states", type=int, default=2, metavar="K", help="states of each vertex (default: 2)")
    parser.add_argument("--size", type=int, default=3, metavar="N", help="counterfactuals in a statement (default: 3)")
    parser.add_argument("--limit", type=int, default=20, metavar="K", help="list at most K statements (default: 20)")


def run(args: Namespace, out: Output) -> int:
    from swigsat.counterfactuals.models import models

    comparison = models(graph_of(args, out), states=args.states, size=args.size, limit=args.limit)
    out.result(str(comparison), comparison.as_json())
    return 0
