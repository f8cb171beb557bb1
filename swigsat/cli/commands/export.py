"""Write clauses for other solvers and proof checkers, as DIMACS and SMT-LIB.

For a claim and a size, the clauses have a solution exactly when there is a counterexample of that size. For a
certificate, each of its obligations is written with its proof, as LRAT and DRUP.
"""

from argparse import ArgumentParser, Namespace

from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a claims file, or a certificate from `check`")
    parser.add_argument("name", metavar="NAME", nargs="?", help="the claim, for a claims file")
    parser.add_argument("--n", type=int, metavar="N", help="the number of vertices, for a claims file")
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder to write into")


def run(args: Namespace, out: Output) -> int:
    from swigsat.claims.exports import export_certificate, export_claim
    from swigsat.common.errors import InputError

    if (args.name is None) != (args.n is None) or (args.name is None and args.file.endswith(".py")):
        raise InputError("give a claims file with a NAME and --n, or a certificate with neither")
    paths = (
        export_claim(args.file, args.name, args.n, args.output)
        if args.name
        else export_certificate(args.file, args.output)
    )
    for path in paths:
        out.result(str(path), {"path": str(path)})
    return 0
