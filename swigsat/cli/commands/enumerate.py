"""List the graphs of one size, with values for the parameters, that meet a definition."""

import sys
from argparse import ArgumentParser, Namespace

from swigsat.cli.enumeration import add_definition, add_keep, add_running, add_size, running
from swigsat.cli.output import Output
from swigsat.common.errors import InputError


def configure(parser: ArgumentParser) -> None:
    for add in (add_definition, add_size, add_keep, add_running):
        add(parser)
    parser.add_argument("-o", "--output", metavar="OUT", help="write the examples to OUT, and print their number")


def run(args: Namespace, out: Output) -> int:
    from swigsat.enumeration.api import job_of, write_examples
    from swigsat.enumeration.job import Settings, tested_note
    from swigsat.enumeration.listing import Listing

    if args.output is not None:
        asked = {"n": args.n, "unlabelled": args.unlabelled, "keep": args.keep, "as_json": args.json}
        result = write_examples(args.file, args.name, output=args.output, **asked, **running(args, out))
        out.result(str(result), result.as_json())
        return 0
    if args.checkpoint is not None:
        raise InputError("a listing can be resumed only if it goes to a file; add -o OUT")
    listing = Listing(job_of(args.file, args.name, args.n, args.unlabelled), args.keep, Settings(**running(args, out)))
    if listing.tested:
        out.warn(f"swigsat: {args.name}: {tested_note(args.n)}")
    for example in listing.examples():
        out.clear()
        sys.stdout.write(listing.line(example, args.json))  # `out.result` would flush each of millions of lines
    sys.stdout.flush()
    return 0
