"""Check certificates, without any solver."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a certificate, or a folder of them")
    parser.add_argument(
        "--timeout", type=float, metavar="S", help="give up on a certificate after S seconds (default: 600)"
    )


def run(args: Namespace, out: Output) -> int:
    from swigsat.checker.verify import DEFAULT_TIMEOUT, certificate_files, verify_file

    all_valid = True
    for path in certificate_files(args.paths):
        out.status(f"checking {path}")
        checked = verify_file(path, args.timeout or DEFAULT_TIMEOUT)
        all_valid &= checked.valid
        heading = f"valid: {checked.claim}: {checked.verdict}" if checked.valid else f"NOT VALID: {checked.reason}"
        text = "\n  note: ".join([f"{path}: {heading}", *checked.notes])
        out.result(text, {**vars(checked), "path": str(path)})
    return 0 if all_valid else 1
