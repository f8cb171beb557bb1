"""Decide whether a graph implies an independence, between variables or counterfactuals."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_certify, add_graph, graph_of
from swigsat.cli.output import Output
from swigsat.common.verdicts import EXIT_STATUS


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    parser.add_argument("statements", metavar="STATEMENT", nargs="+", help='such as "Y(A=1) _||_ A | Z, W=0"')
    parser.add_argument(
        "--model", type=str.lower, choices=["ffrcistg", "npsem-ie"], default="ffrcistg", help="default: ffrcistg"
    )
    parser.add_argument("--states", type=int, metavar="K", help="without a proof, test K states (default: 2 and 3)")
    parser.add_argument("--no-compare", action="store_true", help="do not ask the other model too")
    parser.add_argument("--witness", action="store_true", help="refute with a distribution even if a path is open")
    parser.add_argument("--timeout", type=float, metavar="S", help="give up on a statement after S seconds")
    add_certify(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.counterfactuals.ask import Options, answers

    options = Options(args.model, args.states, not args.no_compare, args.witness, args.timeout, args.certify)
    status = 0
    for answer in answers(graph_of(args, out), args.statements, options):
        out.result("" if args.json else str(answer), answer.as_json() if args.json else {})
        status = max(status, EXIT_STATUS[answer.verdict])
    return status
