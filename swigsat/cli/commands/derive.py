"""Check your own step, derivation or formula, in the generalized po-calculus."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_certify, add_graph, graph_of
from swigsat.cli.interventions import add_intervenable
from swigsat.cli.output import Output
from swigsat.common.errors import InputError
from swigsat.common.verdicts import EXIT_STATUS


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    parser.add_argument(
        "steps", metavar="STEP", nargs="*", default=[], help='an equation, such as "p(Y | do(A)) = p(Y | A)"'
    )
    parser.add_argument("--file", metavar="FILE", help="read the steps from FILE, one on each line")
    add_intervenable(parser)
    add_certify(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.common.files import read_text
    from swigsat.identification.derivations import derive
    from swigsat.reference.notation import MAX_LENGTH

    if bool(args.steps) == bool(args.file):
        raise InputError("give the steps either as arguments or with --file")
    steps, source = (read_text(args.file, MAX_LENGTH), args.file) if args.file else (args.steps, "the steps")
    result = derive(graph_of(args, out), steps, intervenable=args.intervenable, certify=args.certify, source=source)
    out.result(str(result), result.as_json())
    return EXIT_STATUS[result.verdict]
