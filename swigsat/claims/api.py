"""Check claims from Python."""

from collections.abc import Callable, Sequence

from swigsat.claims.functions import program_of
from swigsat.claims.investigation import Investigation, Listener, Options
from swigsat.claims.result import Result
from swigsat.common.errors import InputError, nearest
from swigsat.common.files import PathLike
from swigsat.engines.solvers import SolverName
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


def _check(program: Program, names: Sequence[str], options: Options) -> list[Result]:
    return [Investigation(statement, options, Listener()).run() for statement in selected(program, names)]


def check(
    claim: Callable[..., object],
    *,
    max_n: int | None = None,
    timeout: float | None = None,
    solver: SolverName = "cadical",
    certify: PathLike | None = None,
) -> Result:
    """Find the smallest counterexample to a `@claim` function, or prove it. The function is read, never called.

    `max_n` is the largest size to search; without it the search takes about ten seconds at most. `timeout` is in
    seconds. `certify` is a folder for the certificate. The result is true when the claim held.
    """
    return _check(program_of(claim), [claim.__name__], Options(max_n, timeout, solver, certify))[0]


def check_file(
    path: PathLike,
    *names: str,
    max_n: int | None = None,
    timeout: float | None = None,
    solver: SolverName = "cadical",
    certify: PathLike | None = None,
) -> list[Result]:
    """`check` for the named claims of a file, or all of them. The timeout is for each claim."""
    return _check(Program.read(path), names, Options(max_n, timeout, solver, certify))


def check_text(
    text: str,
    *names: str,
    max_n: int | None = None,
    timeout: float | None = None,
    solver: SolverName = "cadical",
    certify: PathLike | None = None,
) -> list[Result]:
    """`check_file` for the text of a claims file."""
    program = Program.parse(Source(text.replace("\r\n", "\n"), "<text>"))
    return _check(program, names, Options(max_n, timeout, solver, certify))
