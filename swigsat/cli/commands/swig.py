"""Split treatments to make a SWIG, with its factorization, modularity and g-formulas.

Each vertex gets its minimal label. `--do A=1` gives a treatment a value.
"""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_do, add_graph, graph_of
from swigsat.cli.commands.graph import add_outputs
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    add_do(parser)
    add_outputs(parser)
    parser.add_argument("--latex", action="store_true", help="print the equations as LaTeX")


def run(args: Namespace, out: Output) -> int:
    from swigsat.swigs.splitting import swig

    result = swig(graph_of(args, out), args.do)
    for path in args.output:
        result.save(path)
    out.result(result.latex() if args.latex else str(result), result.as_json())
    return 0
