"""Check claims from Python."""

from collections.abc import Callable, Sequence
from typing import TypedDict, Unpack

from swigsat.claims.functions import program_of
from swigsat.claims.inquiry import Inquiry, Listener, Options
from swigsat.claims.investigation import Investigation
from swigsat.claims.one_graph import OneGraph
from swigsat.claims.result import Result
from swigsat.common.errors import InputError, nearest
from swigsat.common.files import PathLike
from swigsat.engines.solvers import SolverName
from swigsat.graphs.load import GraphLike, load_graph
from swigsat.kernel.program import Program
from swigsat.kernel.statement import Statement, normalize
from swigsat.kernel.syntax import Source


def selected(program: Program, names: Sequence[str]) -> list[Statement]:
    """The named claims, or all. Every one is type-checked before any is searched."""
    for name in names:
        if name not in program.claims:
            hint = "; it lacks @claim" if name in program.definitions else nearest(name, program.claims)
            raise InputError(f"{program.source.name}: there is no claim {name!r}{hint}")
    if not program.claims:
        raise InputError(f"{program.source.name}: there is no claim in it; a claim is a def marked @claim")
    return [normalize(program, name) for name in names or program.claims]


def inquiry(statement: Statement, options: Options, listener: Listener) -> Inquiry:
    return (OneGraph if options.graph else Investigation)(statement, options, listener)


class Settings(TypedDict, total=False):
    max_n: int | None
    timeout: float | None
    solver: SolverName
    certify: PathLike | None


def _check(program: Program, names: Sequence[str], graph: GraphLike | None, settings: Settings) -> list[Result]:
    options = Options(**settings, graph=None if graph is None else load_graph(graph))
    return [inquiry(statement, options, Listener()).run() for statement in selected(program, names)]


def check(claim: Callable[..., object], *, graph: GraphLike | None = None, **settings: Unpack[Settings]) -> Result:
    """Find the smallest counterexample to a `@claim` function, or prove it. The function is read, never called.

    The result is true when the claim held. With `graph`, the claim is tried on that one graph. The settings are
    `max_n`, the largest size to search (default: about ten seconds' worth); `timeout`, in seconds; `solver`,
    "cadical" or "z3"; and `certify`, a folder for the certificate.
    """
    return _check(program_of(claim), [claim.__name__], graph, settings)[0]


def check_file(
    path: PathLike, *names: str, graph: GraphLike | None = None, **settings: Unpack[Settings]
) -> list[Result]:
    """`check` for the named claims of a file, or all of them. The timeout is for each claim."""
    return _check(Program.read(path), names, graph, settings)


def check_text(text: str, *names: str, graph: GraphLike | None = None, **settings: Unpack[Settings]) -> list[Result]:
    """`check_file` for the text of a claims file."""
    return _check(Program.parse(Source(text.replace("\r\n", "\n"), "<text>")), names, graph, settings)
