"""Find a smallest graph, with values for the parameters, that meets a definition. Exits 3 if none is found."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_max_n, add_timeout
from swigsat.cli.enumeration import add_definition, add_solver
from swigsat.cli.output import Output
from swigsat.common.verdicts import EXIT_STATUS


def configure(parser: ArgumentParser) -> None:
    add_definition(parser)
    add_max_n(parser)
    add_timeout(parser)
    add_solver(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.enumeration.finding import find

    found = find(args.file, args.name, max_n=args.max_n, timeout=args.timeout, solver=args.solver, status=out.status)
    out.result(str(found), found.as_json())
    return 0 if found else EXIT_STATUS["unknown"]
