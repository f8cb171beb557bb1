"""Arguments that the commands about one effect share."""

from argparse import ArgumentParser

from swigsat.cli.arguments import add_certify, add_do, add_graph, add_outcome, add_timeout


def add_effect(parser: ArgumentParser) -> None:
    add_graph(parser)
    add_do(parser)
    add_outcome(parser)


def add_order(parser: ArgumentParser, required: bool = False) -> None:
    meaning = "check this ordering of the treatments and covariates; outcomes that it leaves out come last"
    parser.add_argument("--order", action="append", metavar="V1,V2", required=required, help=meaning)


def add_search(parser: ArgumentParser) -> None:
    add_order(parser)
    parser.add_argument(
        "--time-order", action="append", metavar="V1,V2", help="search only orderings that keep these in this order"
    )
    parser.add_argument("--latex", action="store_true", help="print formulas as LaTeX")
    add_timeout(parser)
    add_certify(parser)
