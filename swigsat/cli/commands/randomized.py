"""Say which of FRCISTG, RCISTG and RCISTG:Y a graph gives under an ordering.

Vertices that the ordering leaves out count as unmeasured.
"""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import graph_of
from swigsat.cli.effects import add_effect, add_order
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_effect(parser)
    add_order(parser, required=True)


def run(args: Namespace, out: Output) -> int:
    from swigsat.queries.randomization import randomized

    result = randomized(graph_of(args, out), args.do, args.outcome, order=args.order)
    out.result(str(result), result.as_json())
    return 0
