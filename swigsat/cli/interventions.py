"""The argument that the commands about restricted interventions share."""

from argparse import ArgumentParser


def add_intervenable(parser: ArgumentParser, default: str = "all") -> None:
    described = f"a vertex that can be set; repeat for more (default: {default})"
    parser.add_argument("--intervenable", action="append", metavar="A", help=described)
