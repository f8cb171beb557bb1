"""Copy the bundled examples into a folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from swigsat.cli.output import Output
from swigsat.common.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where to put them; a file that differs is never replaced")


def run(args: Namespace, out: Output) -> int:
    from swigsat.common.files import bundled, write_whole

    examples = bundled("examples")
    sources = sorted(path for path in examples.rglob("*.*") if "__pycache__" not in path.parts)
    copies = {Path(args.folder) / source.relative_to(examples): source.read_bytes() for source in sources}
    for target, content in copies.items():
        if target.exists() and not (target.is_file() and target.read_bytes() == content):
            raise InputError(f"{target} is already there and differs; name another folder")
    for target, content in copies.items():
        out.result(str(write_whole(target, content)), {"path": str(target)})
    return 0
