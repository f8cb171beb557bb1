"""Count the graphs of one size, with values for the parameters, that meet a definition."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.enumeration import add_definition, add_keep, add_running, add_size, running
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    for add in (add_definition, add_size, add_keep, add_running):
        add(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.enumeration.api import count

    result = count(args.file, args.name, n=args.n, unlabelled=args.unlabelled, keep=args.keep, **running(args, out))
    out.result(str(result), result.as_json())
    return 0
