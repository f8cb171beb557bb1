"""List the core counterfactuals when only some vertices can be set, and derive the others from them."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_graph, graph_of
from swigsat.cli.interventions import add_intervenable
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    add_intervenable(parser, "the marked exposures")
    parser.add_argument("--do", action="append", default=[], metavar="B", help="set B; repeat for more")


def run(args: Namespace, out: Output) -> int:
    from swigsat.identification.restriction import core

    result = core(graph_of(args, out), args.intervenable, args.do)
    out.result(str(result), result.as_json())
    return 0
