"""Find the smallest counterexample to each claim, or prove it for every graph."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from swigsat.cli.arguments import add_certify, add_max_n, graph_of
from swigsat.cli.output import Output
from swigsat.common.errors import InputError
from swigsat.common.verdicts import EXIT_STATUS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a claims file")
    parser.add_argument("names", metavar="NAME", nargs="*", default=[], help="the claims to check (default: all)")
    add_max_n(parser)
    parser.add_argument("--timeout", type=float, metavar="S", help="give up on a claim after S seconds")
    parser.add_argument("--solver", choices=["cadical", "z3"], default="cadical", help="for the search size by size")
    add_certify(parser)
    parser.add_argument("--graph", metavar="GRAPH", help="try the claims on this one graph, a file or text")
    parser.add_argument("--report", metavar="FILE.html", help="write one page with the verdicts, pictures and numbers")
    parser.add_argument("--draw", metavar="DIR", help="draw each counterexample into DIR, as SVG and TikZ")


def run(args: Namespace, out: Output) -> int:
    from swigsat.claims.api import selected
    from swigsat.claims.inquiry import Listener, Options
    from swigsat.claims.workers import results_in_order
    from swigsat.kernel.program import Program

    if args.report and not args.report.lower().endswith((".html", ".htm")):
        raise InputError(f"{args.report}: the name of a report must end in .html")
    graph = None if args.graph is None else graph_of(args, out)
    options = Options(args.max_n, args.timeout, args.solver, args.certify, graph)
    statements = selected(Program.read(args.file), args.names)
    results, status = [], 0
    try:
        for result in results_in_order(statements, options, Listener(out.status, out.warn)):
            results.append(result)
            out.result(str(result), result.as_json())
            for suffix in (".svg", ".tikz") if args.draw and result.counterexample else ():
                result.picture().save(Path(args.draw) / f"{result.claim}{suffix}")
    except KeyboardInterrupt:
        status = EXIT_STATUS["unknown"]
    if args.report:
        from swigsat.claims.report import write_report

        write_report(results, args.report, title=Path(args.file).name)
    return max([status, *(EXIT_STATUS[result.verdict] for result in results)])
