"""Find the smallest counterexample to each claim, or prove it for every graph."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_certify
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


def run(args: Namespace, out: Output) -> int:
    from swigsat.claims.api import selected
    from swigsat.claims.investigation import Interrupted, Investigation, Listener, Options
    from swigsat.kernel.program import Program

    options = Options(args.max_n, args.timeout, args.solver, args.certify)
    status = 0
    for statement in selected(Program.read(args.file), args.names):
        try:
            result = Investigation(statement, options, Listener(out.status, out.warn)).run()
        except Interrupted as stop:
            out.result(str(stop.result), stop.result.as_json())
            return EXIT_STATUS["unknown"]
        out.result(str(result), result.as_json())
        status = max(status, EXIT_STATUS[result.verdict])
    return status
