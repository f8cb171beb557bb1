"""Check certificates, without any solver."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.output import Output
from swigsat.common.verdicts import EXIT_STATUS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a certificate, or a folder of them")
    parser.add_argument(
        "--timeout", type=float, metavar="S", help="give up on a certificate after S seconds (default: 600)"
    )


def run(args: Namespace, out: Output) -> int:
    from swigsat.checker.verify import DEFAULT_TIMEOUT, certificate_files, verify_file

    status = 0
    for path in certificate_files(args.paths):
        out.status(f"checking {path}")
        checked = verify_file(path, DEFAULT_TIMEOUT if args.timeout is None else args.timeout)
        out.result(str(checked), {**vars(checked), "path": str(path)})
        status = max(status, int(not checked.valid) if checked.finished else EXIT_STATUS["unknown"])
    return status
