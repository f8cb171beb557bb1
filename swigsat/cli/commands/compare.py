"""Count the cases that meet each combination of several criteria, with the smallest example of each."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.enumeration import add_running, add_size, running
from swigsat.cli.output import Output
from swigsat.common.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a claims file")
    parser.add_argument("names", metavar="NAME", nargs="+", help="defs with the same typed parameters")
    parser.add_argument("--within", metavar="NAME", help="keep to the cases that meet this def")
    add_size(parser)
    parser.add_argument("--table", metavar="OUT", help="write the table there too")
    parser.add_argument("--csv", metavar="OUT", help="write the table as CSV")
    parser.add_argument("--plot", metavar="OUT.svg", help="draw the counts at size N")
    add_running(parser, parts=False)


def run(args: Namespace, out: Output) -> int:
    from swigsat.common.files import write_whole
    from swigsat.enumeration.comparison import compare

    if args.plot is not None and not args.plot.lower().endswith(".svg"):
        raise InputError(f"{args.plot}: the plot is SVG, so its name must end in .svg")
    asked = {"file": args.file, "within": args.within, "n": args.n, "unlabelled": args.unlabelled}
    result = compare(*args.names, **asked, **running(args, out))
    table = str(result)
    for fields in result.as_json() if args.json else [{}]:
        out.result(table, fields)
    if args.table is not None:
        write_whole(args.table, f"{table}\n")
    if args.csv is not None:
        write_whole(args.csv, result.as_csv())
    if args.plot is not None:
        write_whole(args.plot, result.as_svg())
    return 0
