"""Arguments that several commands share."""

import warnings
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from swigsat.cli.output import Output
from swigsat.graphs import GraphWarning

if TYPE_CHECKING:
    from swigsat.graphs.model import CausalGraph


def add_graph(parser: ArgumentParser) -> None:
    parser.add_argument("graph", metavar="GRAPH", help='a graph file, or text such as "A->M; M->Y; A<->Y"')


def add_do(parser: ArgumentParser) -> None:
    parser.add_argument("--do", action="append", metavar="A", help="a treatment; repeat for more (default: as marked)")


def add_outcome(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--outcome", action="append", metavar="Y", help="an outcome; repeat for more (default: as marked)"
    )


def add_certify(parser: ArgumentParser) -> None:
    parser.add_argument("--certify", metavar="DIR", help="write a certificate for each answer into DIR")


def graph_of(args: Namespace, out: Output) -> "CausalGraph":
    from swigsat.graphs.load import load_graph

    with warnings.catch_warnings(action="ignore", category=GraphWarning):
        graph = load_graph(args.graph)
    for warning in graph.warnings:
        out.warn(f"swigsat: warning: {warning}")
    return graph
