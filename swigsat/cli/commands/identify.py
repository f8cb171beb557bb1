"""Find the formula for a causal effect, or a hedge and two models which show that there is none."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_certify, add_do, add_graph, add_outcome, graph_of
from swigsat.cli.interventions import add_intervenable
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    add_do(parser)
    add_outcome(parser)
    parser.add_argument("--given", action="append", default=[], metavar="W", help="condition on W; repeat for more")
    add_intervenable(parser)
    parser.add_argument("--explain", action="store_true", help="show the derivation, or the two models")
    parser.add_argument("--latex", action="store_true", help="write the formula in LaTeX")
    add_certify(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.identification.api import identify

    options = {"intervenable": args.intervenable, "explain": args.explain, "certify": args.certify}
    answer = identify(graph_of(args, out), args.do, args.outcome, args.given, **options)
    out.result(answer.shown(args.latex, models=args.explain), answer.as_json())
    return 0
