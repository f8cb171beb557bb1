"""Check your own table of counterfactuals: its models, factorization and modularity."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_graph, graph_of
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    parser.add_argument("file", metavar="FILE", help="a CSV file with columns such as p, A, Y(A=0), Y(A=1)")
    parser.add_argument("statements", metavar="STATEMENT", nargs="*", default=[], help="to judge in this table")
    parser.add_argument("--do", action="append", metavar="A", help="a treatment; repeat for more (default: every set)")


def run(args: Namespace, out: Output) -> int:
    from swigsat.counterfactuals.tables import check_table

    report = check_table(graph_of(args, out), args.file, *args.statements, do=args.do)
    for warning in report.warnings:
        out.warn(f"swigsat: warning: {warning}")
    out.result(str(report), report.as_json())
    return 0
