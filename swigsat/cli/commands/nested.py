"""List a graph's districts, reachable and intrinsic sets, and Verma constraints."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_graph, graph_of
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    parser.add_argument("--limit", type=int, metavar="K", help="stop each list after K (default: 100)")


def run(args: Namespace, out: Output) -> int:
    from swigsat.identification.nested import DEFAULT_LIMIT, nested

    result = nested(graph_of(args, out), DEFAULT_LIMIT if args.limit is None else args.limit)
    out.result(str(result), result.as_json())
    return 0
