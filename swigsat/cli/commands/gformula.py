"""Find an ordering and the fewest covariates under which the g-formula gives an effect.

Every topological ordering is searched, temporal or not. If none works, it says why, and whether the effect is
identified in another way.
"""

from argparse import ArgumentParser, Namespace
from itertools import chain, islice, pairwise

from swigsat.cli.arguments import graph_of
from swigsat.cli.effects import add_effect, add_search
from swigsat.cli.output import Output
from swigsat.common.errors import InputError


def configure(parser: ArgumentParser) -> None:
    add_effect(parser)
    parser.add_argument("--all", action="store_true", help="list every ordering that works, fewest covariates first")
    parser.add_argument("--limit", type=int, metavar="K", help="with --all, list at most K (default: 100)")
    add_search(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.queries.effect import DEFAULT_LIMIT, checked_limit, counted, within
    from swigsat.queries.g_formula import gformula, gformulas

    if args.all and (args.order or args.certify):
        raise InputError("--all goes with neither --order nor --certify; certify one ordering by naming it in --order")
    if args.limit is not None and not args.all:
        raise InputError("--limit goes with --all")
    effect, listed, complete = (graph_of(args, out), args.do, args.outcome), 0, True
    with within(args.timeout):
        if args.all:
            found = pairwise(chain(gformulas(*effect, time_order=args.time_order), [None]))
            for result, following in islice(found, checked_limit(args.limit) or DEFAULT_LIMIT):
                assert result
                listed, complete = listed + 1, following is None
                out.result(result.text(args.latex), {**result.as_json(), "complete": complete})
        if not listed:
            result = gformula(*effect, order=args.order, time_order=args.time_order, certify=args.certify)
            out.result(result.text(args.latex), result.as_json() | ({"complete": True} if args.all else {}))
        elif not args.json:
            out.result(
                counted(listed, "ordering") + (" in all" if complete else "; there are more, so raise --limit"), {}
            )
    return 0
