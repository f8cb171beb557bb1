"""Arguments that the commands over all small graphs share."""

import re
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from swigsat.cli.output import Output

if TYPE_CHECKING:
    from swigsat.enumeration.api import Running

_LOG_SECONDS = 30


def _part(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)):
        raise ArgumentTypeError(f"write it as I/K, such as 2/8, not {text!r}")
    return int(match[1]), int(match[2])


def add_definition(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a claims file")
    parser.add_argument("name", metavar="NAME", help="a def with typed parameters, or a claim for its counterexamples")


def add_solver(parser: ArgumentParser) -> None:
    parser.add_argument("--solver", choices=["cadical", "z3"], default="cadical", help="(default: cadical)")


def add_size(parser: ArgumentParser) -> None:
    parser.add_argument("--n", type=int, required=True, metavar="N", help="the number of vertices")
    parser.add_argument("--unlabelled", "--unlabeled", action="store_true", help="up to renaming the vertices")


def add_keep(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    for keep, rival in (("minimal", "subgraph"), ("maximal", "supergraph")):
        text = f"only those with no other example, of the same vertices and values, as a {rival}"
        group.add_argument(f"--{keep}", dest="keep", action="store_const", const=keep, help=text)
    parser.set_defaults(keep="all")


def add_running(parser: ArgumentParser, parts: bool = True) -> None:
    parser.add_argument(
        "--method",
        choices=["auto", "bits", "solver"],
        default="auto",
        help="bit-parallel, or by solver (default: auto)",
    )
    add_solver(parser)
    parser.add_argument("--workers", type=int, metavar="K", help="threads (default: one for each core)")
    parser.add_argument("--checkpoint", metavar="PATH", help="keep the progress there, and resume from it")
    if parts:
        parser.add_argument("--shard", type=_part, metavar="I/K", help="do only part I of K; the parts add up")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run the shards on the Dask cluster at that address")


def progress(out: Output) -> Callable[[str], None]:
    """On a terminal, one line that keeps changing. In a log, a line now and then."""
    logged = time.monotonic()

    def log(text: str) -> None:
        nonlocal logged
        if time.monotonic() - logged > _LOG_SECONDS:
            logged = time.monotonic()
            out.warn(f"swigsat: {text}")

    return out.status if sys.stderr.isatty() else log


def running(args: Namespace, out: Output) -> "Running":
    return {
        "method": args.method,
        "solver": args.solver,
        "workers": args.workers,
        "scheduler": args.scheduler,
        "checkpoint": args.checkpoint,
        "shard": getattr(args, "shard", None),
        "status": progress(out),
    }
