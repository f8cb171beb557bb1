"""Find the smallest counterexample to each claim, or prove it for every graph."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_certify, graph_of
from swigsat.cli.output import Output
from swigsat.common.verdicts import EXIT_STATUS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a claims file")
    parser.add_argument("names", metavar="NAME", nargs="*", default=[], help="the claims to check (default: all)")
    parser.add_argument(
        "--max-n", type=int, metavar="N", help="search to N vertices (default: about ten seconds' worth)"
    )
    parser.add_argument("--timeout", type=float, metavar="S", help="give up on a claim after S seconds")
    parser.add_argument("--solver", choices=["cadical", "z3"], default="cadical", help="for the search size by size")
    add_certify(parser)
    parser.add_argument("--graph", metavar="GRAPH", help="try the claims on this one graph, a file or text")


def run(args: Namespace, out: Output) -> int:
    from swigsat.claims.api import selected
    from swigsat.claims.inquiry import Listener, Options
    from swigsat.claims.workers import results_in_order
    from swigsat.kernel.program import Program

    graph = None if args.graph is None else graph_of(args, out)
    options = Options(args.max_n, args.timeout, args.solver, args.certify, graph)
    statements = selected(Program.read(args.file), args.names)
    results = []
    try:
        for result in results_in_order(statements, options, Listener(out.status, out.warn)):
            results.append(result)
            out.result(str(result), result.as_json())
    except KeyboardInterrupt:
        return EXIT_STATUS["unknown"]
    return max(EXIT_STATUS[result.verdict] for result in results)
