"""Make the intention-to-treat graph, in which each treatment has an intention and a regime indicator."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_graph, graph_of
from swigsat.cli.commands.graph import add_outputs
from swigsat.cli.interventions import add_intervenable
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    add_intervenable(parser, "the marked exposures")
    parser.add_argument(
        "--do", action="append", default=[], metavar="B", help="show the regime that sets B; repeat for more"
    )
    add_outputs(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.identification.itt import itt

    result = itt(graph_of(args, out), args.intervenable, args.do)
    for path in args.output:
        result.save(path)
    out.result(str(result), result.as_json())
    return 0
