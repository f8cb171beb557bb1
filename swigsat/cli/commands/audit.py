"""Run a Python function on every small graph, and report the smallest input on which it is wrong."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.enumeration import progress
from swigsat.cli.output import Output
from swigsat.common.verdicts import EXIT_STATUS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("function", metavar="MODULE:FUNCTION", help="or PATH.py:FUNCTION; it is imported and run")
    parser.add_argument("--against", required=True, metavar="NAME", help="a standard definition, or one in FILE")
    parser.add_argument("--file", metavar="FILE", help="a claims file with definitions of your own")
    parser.add_argument(
        "--assuming", metavar="NAME", help="try the inputs that meet it (default, for a standard one: disjoint sets)"
    )
    parser.add_argument("--max-n", type=int, metavar="N", help="go to N vertices (default: while the inputs are few)")
    parser.add_argument("--dags", action="store_true", help="no hidden common causes")
    parser.add_argument("--labelled", "--labeled", action="store_true", help="try every naming of the vertices")
    parser.add_argument("--timeout", type=float, default=10, metavar="S", help="a longer call hangs (default: 10)")


def run(args: Namespace, out: Output) -> int:
    from swigsat.audit.api import audit_function

    choices = {name: getattr(args, name) for name in ("file", "assuming", "max_n", "dags", "labelled", "timeout")}
    result = audit_function(args.function, args.against, **choices, status=progress(out))
    out.result(str(result), result.as_json())
    return EXIT_STATUS[result.verdict]
