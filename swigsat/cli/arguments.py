"""Arguments that several commands share."""

import os
import warnings
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from swigsat.cli.output import Output
from swigsat.common.errors import InputError
from swigsat.common.files import make_folder
from swigsat.graphs import GraphWarning

if TYPE_CHECKING:
    from swigsat.graphs.model import CausalGraph


def add_graph(parser: ArgumentParser) -> None:
    parser.add_argument("graph", metavar="GRAPH", help='a graph file, or text such as "A->M; M->Y; A<->Y"')
    parser.add_argument("--latent", action="append", default=[], metavar="H", help="mark these as unmeasured")


def add_do(parser: ArgumentParser) -> None:
    parser.add_argument("--do", action="append", metavar="A", help="a treatment; repeat for more (default: as marked)")


def add_outcome(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--outcome", action="append", metavar="Y", help="an outcome; repeat for more (default: as marked)"
    )


def add_max_n(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-n", type=int, metavar="N", help="search to N vertices (default: about ten seconds' worth)"
    )


def add_timeout(parser: ArgumentParser) -> None:
    parser.add_argument("--timeout", type=float, metavar="S", help="give up after S seconds")


def add_certify(parser: ArgumentParser) -> None:
    parser.add_argument("--certify", metavar="DIR", help="write a certificate for each answer into DIR")


def graph_of(args: Namespace, out: Output) -> "CausalGraph":
    from swigsat.graphs.load import load_graph

    with warnings.catch_warnings(action="ignore", category=GraphWarning):
        graph = load_graph(args.graph)
    for warning in graph.warnings:
        out.warn(f"swigsat: warning: {warning}")
    latent = graph.named(getattr(args, "latent", []))
    return replace(graph, latent=tuple(dict.fromkeys(graph.latent + latent))) if latent else graph


def prepare_outputs(args: Namespace) -> None:
    """Before any work: refuse to write over an input, and make the folders that the outputs go in."""

    def paths(*names: str) -> list[str]:
        given = (getattr(args, name, None) or [] for name in names)
        return [path for value in given for path in ([value] if isinstance(value, str) else value)]

    inputs = list(filter(os.path.exists, paths("file", "graph")))
    for output in paths("output", "report", "table", "csv", "plot", "checkpoint"):
        if os.path.exists(output) and any(os.path.samefile(output, source) for source in inputs):
            raise InputError(f"{output} is an input of this command; name another file to write")
        make_folder(Path(output).parent)
    for folder in paths("certify", "draw"):
        make_folder(Path(folder))
