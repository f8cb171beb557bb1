"""Project a graph or its SWIG, and fix vertices: a valid sequence and the kernel, or the reason that there is none."""

from argparse import ArgumentParser, Namespace

from swigsat.cli.arguments import add_graph, graph_of
from swigsat.cli.interventions import add_intervenable
from swigsat.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    add_graph(parser)
    parser.add_argument("vertices", metavar="M", nargs="*", default=[], help="the vertices to fix, in any order")
    parser.add_argument("--do", action="append", default=[], metavar="A", help="split A first; repeat for more")
    parser.add_argument("--hide", action="append", default=[], metavar="H", help="project H out; repeat for more")
    add_intervenable(parser)


def run(args: Namespace, out: Output) -> int:
    from swigsat.identification.fixing import fix

    result = fix(graph_of(args, out), args.vertices, do=args.do, hide=args.hide, intervenable=args.intervenable)
    out.result(str(result), result.as_json())
    return 0
