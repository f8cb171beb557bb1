"""Parse the command line, run one command, and turn its errors into messages and exit statuses."""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from swigsat.cli import commands
from swigsat.cli.arguments import prepare_outputs
from swigsat.cli.output import Output
from swigsat.common.errors import Exhausted, InputError, InternalError, nearest
from swigsat.common.verdicts import BAD_INPUT, EXIT_STATUS, INTERNAL_ERROR

_BROKEN_PIPE = 141  # as a shell reports it


def command_parsers() -> dict[str, argparse.ArgumentParser]:
    parsers = {}
    for name in (module.name for module in pkgutil.iter_modules(commands.__path__)):
        command = import_module(f"{commands.__name__}.{name}")
        parsers[name] = parser = argparse.ArgumentParser(f"swigsat {name}", description=command.__doc__)
        command.configure(parser)
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")
        parser.set_defaults(run=command.run)
    return parsers


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parsers = command_parsers()
    if argv and argv[0] in parsers:
        return parsers[argv[0]].parse_intermixed_args(argv[1:])
    summaries = [f"  {name:<12}{str(parser.description).splitlines()[0]}" for name, parser in parsers.items()]
    overview = argparse.ArgumentParser(
        "swigsat",
        usage="swigsat COMMAND [--help] ...",
        description="\n".join(["A verifier for graphical causal criteria.", "", "commands:", *summaries]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    overview.add_argument("--version", action="store_true", help="print the version")
    if overview.parse_known_args(argv[:1] or ["--help"])[0].version:
        from importlib.metadata import version

        print(f"swigsat {version('swigsat')}")
        overview.exit()
    overview.error(f"there is no command {argv[0]!r}{nearest(argv[0], parsers)}")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    args = _parse(sys.argv[1:] if argv is None else argv)
    out = Output(args.json)
    try:
        prepare_outputs(args)
        status: int = args.run(args, out)
    except InputError as error:
        out.warn(f"swigsat: {error}")
        return BAD_INPUT
    except (Exhausted, KeyboardInterrupt, MemoryError) as stop:
        reason = {KeyboardInterrupt: "interrupted", MemoryError: "out of memory"}.get(type(stop), stop)
        out.warn(f"swigsat: stopped without an answer: {reason}")
        return EXIT_STATUS["unknown"]
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return _BROKEN_PIPE
    except Exception as error:  # Python's own exit status for this is 1, which would read as `refuted`
        if os.environ.get("SWIGSAT_TRACEBACK"):
            raise
        detail = error if isinstance(error, InternalError) else repr(error)
        out.warn(f"swigsat: internal error, so there is no verdict: {detail}\nSet SWIGSAT_TRACEBACK=1 to see where.")
        return INTERNAL_ERROR
    out.clear()
    return status
