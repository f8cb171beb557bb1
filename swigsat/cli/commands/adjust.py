"""List the minimal adjustment sets, or check a given set.

Vertices marked adjusted are in every set, those marked selected are conditioned on, and latent ones are never used.
"""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_timeout, graph_of
from swigsat.cli.effects import add_effect
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_effect(parser)
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--limit", type=int, default=100, metavar="K", help="list at most K sets (default: 100)")
    task.add_argument("--given", action="append", metavar="Z1,Z2", help='check this set; "" is the empty set')
    add_timeout(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.queries.adjustment import adjust, check_adjustment

    effect = graph_of(args, out), args.do, args.outcome
    result = (
        adjust(*effect, limit=args.limit, timeout=args.timeout)
        if args.given is None
        else check_adjustment(*effect, given=args.given)
    )
    out.result(str(result), result.as_json())
    return 0
